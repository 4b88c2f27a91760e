import type { ItemEvent } from "./events.js";
import type { AskStrategy, RerankOptions } from "./rerank.js";
export type Scalar = string | number | boolean;
export interface Bounds {
    lt?: number | string;
    lte?: number | string;
    gt?: number | string;
    gte?: number | string;
}
/** Every field must hold. An attribute takes a value, a list of which one must match, or bounds. */
export interface Filter {
    and?: readonly Filter[];
    or?: readonly Filter[];
    not?: Filter;
    tags?: string | readonly string[];
    [attribute: string]: Scalar | readonly Scalar[] | Bounds | Filter | readonly Filter[] | undefined;
}
export interface Query extends RerankOptions {
    /** The item in view. It leads the history and is never a result. */
    item?: string;
    /** Oldest first. If given, it is used instead of the stored history. */
    history?: readonly (string | ItemEvent)[];
    /** 10 when left out. */
    count?: number;
    /** Whether items of the history may come back. `"exclude"` when left out. */
    seen?: "include" | "exclude";
    /** Only these ids may be results. */
    allow?: readonly string[];
    /** These ids are never results. An unknown id is reported, or refused if it looks misspelt. */
    deny?: readonly string[];
    /** Like `deny`, for ids that need not be items, such as those of a cart. */
    skip?: readonly string[];
    filter?: Filter;
    /** A page whose language, region and version the results have. When left out, the item in view or last opened. */
    edition?: string;
    /** The language of the results, such as `"de"` or `"en-GB"`. `"any"` allows all editions. */
    lang?: string;
    /** From 0 to 1: what is left of an item's weight after each later item. The model's own when left out. */
    decay?: number;
    /** The days after which an event counts half. 90 when left out; `Infinity` turns it off. */
    halfLife?: number;
    /** The tie that the results are to have with the history. */
    relation?: "next" | "together" | "content" | "related";
    /** Whether other items fill up a short list. When left out, they do unless `relation` is set and is not `"next"`. */
    fill?: boolean;
    /** The most reasons to give for a result. 3 when left out. */
    reasons?: number;
    /** When it is asked, for availability dates, context and reminders. Now, when left out. */
    time?: number | string | Date;
    /** The minutes by which the visitor's clock is ahead of UTC. This device's, when left out. */
    utcOffset?: number;
    /** `false` leaves out the options that the build gave for every list. Denied items stay out. */
    defaults?: boolean;
}
export interface AskOptions extends Pick<Query, "history" | "count" | "allow" | "filter" | "edition" | "lang" | "seed"> {
    /** `"tree"` when left out. */
    strategy?: AskStrategy;
    /** The items that the visitor was asked about and did not know. */
    skipped?: readonly string[];
}
