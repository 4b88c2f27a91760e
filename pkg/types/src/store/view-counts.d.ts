import type { OwnEvent } from "../types.js";
import { type Strength } from "./shorten.js";
export declare const countOf: (event: {
    count?: number;
}) => number;
/** `view`, with the value and the reading time of `other` if that is stronger. */
export declare function raisedTo(view: OwnEvent, other: OwnEvent | undefined, strengthOf: Strength): OwnEvent;
/**
 * Makes each item's chosen views one event, in the place of the last and with the weight of the strongest.
 * `events` are oldest first.
 */
export declare function collapseViews(events: OwnEvent[], isChosen: (view: OwnEvent) => unknown, strengthOf: Strength): OwnEvent[];
/** `events` with the views beyond the limit collapsed. No other type is touched. */
export declare function limitViews(events: OwnEvent[], strengthOf: Strength): OwnEvent[];
