// Shortens a long history, so that a query's time grows with the number of items and not of events.

import type { ItemEvent } from "../types.js";

/** A history up to this long is left as it is. */
export const SHORT = 2000;
/** This many of the newest events are always kept, since their order and repeats matter. */
const NEWEST = 500;
/** The most events that the engine takes. */
const MAX_LENGTH = 200_000;

type Weighed = Pick<ItemEvent, "type" | "value" | "reading">;

/** How much an event's amount or reading time speaks for its item, as the engine reckons it. */
export type Strength = (event: Weighed) => number;

/** Most events have no amount and no reading time, and are told to be equal without a call of the engine. */
export const isStronger = (event: Weighed, other: Weighed, strengthOf: Strength) =>
  (event.value !== other.value || event.reading !== other.reading) && strengthOf(event) > strengthOf(other);

const secondsOf: Strength = ({ reading }) => reading?.seconds ?? 0;

/** A caller's history may hold anything. The engine reports what is wrong with it. */
type Entry = string | Partial<ItemEvent> | null;

const eventOf = (entry: Entry): Partial<ItemEvent> =>
  typeof entry === "string" ? { item: entry } : (entry ?? {});

/**
 * The newest events of `history` and, of the older ones, each item's latest and strongest of each type, in their
 * order. Where no engine is there to give `strengthOf`, that is done for each value and each length of the page, since
 * among those the longest reading is the strongest.
 */
export function shorten<T extends Entry>(history: readonly T[], strengthOf?: Strength): readonly T[] {
  if (history.length <= SHORT) return history;
  const older = history.slice(0, -NEWEST).map(eventOf);
  const [latest, strongest] = [new Map<string, number>(), new Map<string, number>()];
  for (const [index, event] of older.entries()) {
    const { type, item, value, reading } = event;
    const key = `${type ?? "view"}\0${item}\0${strengthOf ? "" : [value, reading && (reading.words ?? 0)]}`;
    const best = older[strongest.get(key) ?? index] ?? event;
    if (!isStronger(best, event, strengthOf ?? secondsOf)) strongest.set(key, index);
    latest.set(key, index);
  }
  const chosen = new Set([...latest.values(), ...strongest.values()]);
  const kept = history.filter((_, index) => index >= older.length || chosen.has(index));
  // If that is still too long, the oldest views go first.
  let excess = kept.length - MAX_LENGTH;
  return kept
    .filter((entry) => (eventOf(entry).type ?? "view") !== "view" || excess-- <= 0)
    .slice(-MAX_LENGTH);
}
