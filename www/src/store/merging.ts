// Adds imported events to stored ones, without those that are there already.

import type { OwnEvent, StoredEvent } from "../types.js";
import { byTime } from "./records.js";
import type { Strength } from "./shorten.js";
import { collapseViews, raisedTo } from "./view-counts.js";

/** Equal for two events that are duplicates. The reading time is no part of it, since that grows in a stored view. */
export const keyOf = (event: StoredEvent) =>
  JSON.stringify([event.item, event.user, event.session, event.type, event.value, event.time, event.context]);

/** `stored`, then what `incoming` adds. If it has an event twice and only one is stored, it adds the second. */
export function merged<T extends StoredEvent>(stored: T[], incoming: T[]): T[] {
  if (!stored.length) return incoming;
  const copies = new Map<string, number>();
  for (const known of stored.map(keyOf)) copies.set(known, (copies.get(known) ?? 0) + 1);
  const isNew = (event: T) => {
    const known = keyOf(event);
    const left = copies.get(known) ?? 0;
    if (left) copies.set(known, left - 1);
    return !left;
  };
  return stored.concat(incoming.filter(isNew));
}

/**
 * `merged` for the visitor's own events, oldest first. One side may have collapsed views that the other
 * has singly, so both are collapsed up to the same time, and the larger count is kept. Of two copies of a view,
 * the one that is kept takes the weight of the stronger.
 */
export function mergedOwn(stored: OwnEvent[], incoming: OwnEvent[], strengthOf: Strength): OwnEvent[] {
  const isCollapsed = (event: OwnEvent) => event.count;
  const collapsedUntil = new Map(
    byTime(stored.concat(incoming).filter(isCollapsed)).map((view) => [view.item, view.time]),
  );
  const align = (events: OwnEvent[]) =>
    collapseViews(
      byTime(events),
      ({ item, time }) => time <= (collapsedUntil.get(item) ?? -Infinity),
      strengthOf,
    );
  const [ours, theirs] = [align(stored), align(incoming)];
  const byCount = theirs
    .concat(ours)
    .filter(isCollapsed)
    .sort((a, b) => (a.count ?? 0) - (b.count ?? 0));
  const largest = new Map(byCount.map((view) => [view.item, view]));
  const isKept = (event: OwnEvent) => !event.count || largest.get(event.item) === event;
  /** Names the views whose copies can differ in weight. */
  const copyKey = (event: OwnEvent) => (event.count ? event.item : event.reading && keyOf(event));
  const strongest = new Map<string | undefined, OwnEvent>();
  for (const event of ours.concat(theirs)) {
    const key = copyKey(event);
    if (key) strongest.set(key, raisedTo(event, strongest.get(key), strengthOf));
  }
  return byTime(merged(ours.filter(isKept), theirs.filter(isKept))).map((event) =>
    raisedTo(event, strongest.get(copyKey(event)), strengthOf),
  );
}
