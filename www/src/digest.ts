// Bounds the history that the engine gets, so that a query takes the same time after years of use.

import type { ItemEvent } from "./types.js";

const MAX_LENGTH = 2000;
/** This many of the newest events are always kept, since their order and repeats matter. */
const NEWEST = 500;

/** A caller's history may hold anything, which the engine then names. */
type Entry = string | Partial<ItemEvent> | null;

const itemOf = (entry: Entry) => (typeof entry === "string" ? entry : entry?.item);
const typeOf = (entry: Entry) => (entry as ItemEvent | null)?.type ?? "view";

/**
 * At most `MAX_LENGTH` of `history`, in its order. Of the older events, an item's latest of each type
 * counts: first for disliked items, then for those with more than views, then for the rest.
 */
export function digest<T extends Entry>(history: readonly T[]): readonly T[] {
  if (history.length <= MAX_LENGTH) return history;
  const latest = new Map<string, [number, T]>();
  const ranks = new Map<string | undefined, number>();
  history.slice(0, -NEWEST).forEach((entry, index) => {
    const [item, type] = [itemOf(entry), typeOf(entry)];
    latest.set(`${type}\0${item}`, [index, entry]);
    ranks.set(item, Math.max(ranks.get(item) ?? 0, type === "dislike" ? 2 : type === "view" ? 0 : 1));
  });
  const rankOf = (entry: T) => ranks.get(itemOf(entry)) ?? 0;
  return [...latest.values()]
    .sort((a, b) => rankOf(a[1]) - rankOf(b[1]) || a[0] - b[0])
    .slice(NEWEST - MAX_LENGTH)
    .sort((a, b) => a[0] - b[0])
    .map(([, entry]) => entry)
    .concat(history.slice(-NEWEST));
}
