// The items that the lists of the page's own scripts show.

import { page } from "./page-state.js";

/** A list that is not displayed takes nothing, and one that has left the document is forgotten. */
export function claimedBesides(own?: Element): string[] {
  const { claims } = page();
  return [...(claims ?? [])].flatMap(([list, ids]) => {
    if (!list.isConnected) claims?.delete(list);
    return list !== own && list.getClientRects().length ? ids : [];
  });
}
