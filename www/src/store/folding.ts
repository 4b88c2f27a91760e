// Keeps a history small by folding an item's old views into one event with a count.

import type { OwnEvent } from "../types.js";

/** How many views are kept one by one. */
const MAX_VIEWS = 10_000;

export const countOf = (event: { count?: number }) => event.count ?? 1;

/** Makes each item's chosen views one, in the place of the last. `events` are oldest first. */
export function fold(events: OwnEvent[], isChosen: (view: OwnEvent) => unknown): OwnEvent[] {
  const result = new Map<string | OwnEvent, OwnEvent>();
  for (const event of events) {
    if (event.type !== "view" || !isChosen(event)) {
      result.set(event, event);
      continue;
    }
    const earlier = result.get(event.item);
    const folded = { ...event, count: countOf(event) + (earlier?.count ?? 0) };
    // The engine goes by an item's strongest view.
    if (earlier && (earlier.value ?? 1) > (event.value ?? 1)) folded.value = earlier.value ?? 1;
    result.delete(event.item);
    result.set(event.item, folded);
  }
  return [...result.values()];
}

/** `events` with the views past the cap folded. No other type is touched. */
export function capped(events: OwnEvent[]): OwnEvent[] {
  let excess = events.filter(({ type, count }) => type === "view" && !count).length - MAX_VIEWS;
  return fold(events, ({ count }) => count || excess-- > 0);
}
