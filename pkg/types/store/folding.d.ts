import type { OwnEvent } from "../types.js";
export declare const countOf: (event: {
    count?: number;
}) => number;
/** Makes each item's chosen views one, in the place of the last. `events` are oldest first. */
export declare function fold(events: OwnEvent[], isChosen: (view: OwnEvent) => unknown): OwnEvent[];
/** `events` with the views past the cap folded. No other type is touched. */
export declare function capped(events: OwnEvent[]): OwnEvent[];
