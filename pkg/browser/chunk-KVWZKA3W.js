import {
  page
} from "./chunk-AGR7BFPG.js";

// www/src/claims.ts
function claimedBesides(own) {
  const { claims } = page();
  return [...claims ?? []].flatMap(([list, ids]) => {
    if (!list.isConnected) claims?.delete(list);
    return list !== own && list.getClientRects().length ? ids : [];
  });
}

export {
  claimedBesides
};
