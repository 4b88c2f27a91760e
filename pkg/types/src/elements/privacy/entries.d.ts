import type { Export, Recommender, StoredEvent } from "../../types.js";
export interface Entry {
    id: string;
    title: string;
    url?: string | null;
    /** The latest event or impression. */
    time: number;
    /** The events of each type that is no opinion. */
    counts: Map<string, number>;
    /** The longest reading time among its views, in seconds, if any was timed. */
    seconds?: number;
    /** Whether a list of this page has it in view, so that its reading time is still growing. */
    isOpen?: boolean;
    opinion?: StoredEvent;
    /** The values that its events have for each dimension of context. */
    conditions: Map<string, Set<string>>;
    impressions: number;
}
/** The latest first, and those that were only suggested after the rest. */
export declare function entriesOf({ events, impressions }: Export): Entry[];
/** Marks the entries that the page's lists have in view. Without `rec`, an item is known only as the page spells it. */
export declare function markOpen(rec: Recommender | undefined, entries: Entry[]): Promise<void>;
/** Gives the entries their titles. One query does for all, where a look-up each would take seconds. */
export declare function addTitles(rec: Recommender, entries: Entry[]): Promise<void>;
