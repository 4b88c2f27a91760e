// Tells which calls need the whole model. It goes by the page's markup and code alone, and never by the
// stored history, since the host sees the request.

import type { Query } from "../types.js";

/** The query fields that shards answer as one file does. The package's build reads them from the engine. */
declare const SHARDED_FIELDS: string[];

/** A row has too few neighbours for a longer list. */
const MAX_COUNT = 30;
/** An element asks for three times as many results as it shows. */
const MAX_SHOWN = MAX_COUNT / 3;

/** These elements read attributes, or items other than the page's own. */
const NEEDS_WHOLE = "hush-onboard,hush-privacy,[cart],[filter],[query],[images],[template],[kind=shelves]";

export function queryNeedsWhole(query: Query | undefined, isPageItem: (id: string) => boolean): boolean {
  return Object.entries(query ?? {}).some(([name, value]) => {
    if (value === undefined || value === null || name === "defaults" || SHARDED_FIELDS.includes(name))
      return false;
    if (name === "count") return value > MAX_COUNT;
    return name !== "item" || (typeof value === "string" && !isPageItem(value));
  });
}

export const elementNeedsWhole = (element: Element, isPageItem: (id: string) => boolean): boolean =>
  // Its row must be at hand when the visitor rates, and perhaps leaves at once.
  (element.matches("hush-rate[item]") && !isPageItem(`${element.getAttribute("item")}`)) ||
  element.matches(NEEDS_WHOLE) ||
  element.querySelector("template") !== null ||
  Number(element.getAttribute("count")) > MAX_SHOWN ||
  element.getAttributeNames().some((name) => /^(only|not|min|max)-/.test(name));
