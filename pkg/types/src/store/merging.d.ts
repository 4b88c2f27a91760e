import type { OwnEvent, StoredEvent } from "../types.js";
import type { Strength } from "./shorten.js";
/** Equal for two events that are duplicates. The reading time is no part of it, since that grows in a stored view. */
export declare const keyOf: (event: StoredEvent) => string;
/** `stored`, then what `incoming` adds. If it has an event twice and only one is stored, it adds the second. */
export declare function merged<T extends StoredEvent>(stored: T[], incoming: T[]): T[];
/**
 * `merged` for the visitor's own events, oldest first. One side may have collapsed views that the other
 * has singly, so both are collapsed up to the same time, and the larger count is kept. Of two copies of a view,
 * the one that is kept takes the weight of the stronger.
 */
export declare function mergedOwn(stored: OwnEvent[], incoming: OwnEvent[], strengthOf: Strength): OwnEvent[];
