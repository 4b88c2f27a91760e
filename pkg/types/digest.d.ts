import type { ItemEvent } from "./types.js";
/** A caller's history may hold anything, which the engine then names. */
type Entry = string | Partial<ItemEvent> | null;
/**
 * At most `MAX_LENGTH` of `history`, in its order. Of the older events, an item's latest of each type
 * counts: first for disliked items, then for those with more than views, then for the rest.
 */
export declare function digest<T extends Entry>(history: readonly T[]): readonly T[];
export {};
