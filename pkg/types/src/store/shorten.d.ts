import type { ItemEvent } from "../types.js";
/** A history up to this long is left as it is. */
export declare const SHORT = 2000;
type Weighed = Pick<ItemEvent, "type" | "value" | "reading">;
/** How much an event's amount or reading time speaks for its item, as the engine reckons it. */
export type Strength = (event: Weighed) => number;
/** Most events have no amount and no reading time, and are told to be equal without a call of the engine. */
export declare const isStronger: (event: Weighed, other: Weighed, strengthOf: Strength) => boolean;
/** A caller's history may hold anything. The engine reports what is wrong with it. */
type Entry = string | Partial<ItemEvent> | null;
/**
 * The newest events of `history` and, of the older ones, each item's latest and strongest of each type, in their
 * order. Where no engine is there to give `strengthOf`, that is done for each value and each length of the page, since
 * among those the longest reading is the strongest.
 */
export declare function shorten<T extends Entry>(history: readonly T[], strengthOf?: Strength): readonly T[];
export {};
