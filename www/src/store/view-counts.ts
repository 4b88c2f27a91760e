// Bounds a history's size by collapsing an item's old views into one event with a count.

import type { OwnEvent } from "../types.js";
import { isStronger, type Strength } from "./shorten.js";

/** How many views are kept one by one. */
const MAX_VIEWS = 10_000;

export const countOf = (event: { count?: number }) => event.count ?? 1;

/** `view`, with the value and the reading time of `other` if that is stronger. */
export function raisedTo(view: OwnEvent, other: OwnEvent | undefined, strengthOf: Strength): OwnEvent {
  if (!other || !isStronger(other, view, strengthOf)) return view;
  const { value, reading } = other;
  const raised = { ...view, value, reading };
  if (value === undefined) delete raised.value;
  if (!reading) delete raised.reading;
  return raised;
}

/**
 * Makes each item's chosen views one event, in the place of the last and with the weight of the strongest.
 * `events` are oldest first.
 */
export function collapseViews(
  events: OwnEvent[],
  isChosen: (view: OwnEvent) => unknown,
  strengthOf: Strength,
): OwnEvent[] {
  const result = new Map<string | OwnEvent, OwnEvent>();
  for (const event of events) {
    if (event.type !== "view" || !isChosen(event)) {
      result.set(event, event);
      continue;
    }
    const earlier = result.get(event.item);
    const collapsed = { ...event, count: countOf(event) + (earlier?.count ?? 0) };
    result.delete(event.item);
    result.set(event.item, raisedTo(collapsed, earlier, strengthOf));
  }
  return [...result.values()];
}

/** `events` with the views beyond the limit collapsed. No other type is touched. */
export function limitViews(events: OwnEvent[], strengthOf: Strength): OwnEvent[] {
  let excess = events.filter(({ type, count }) => type === "view" && !count).length - MAX_VIEWS;
  return collapseViews(events, ({ count }) => count || excess-- > 0, strengthOf);
}
