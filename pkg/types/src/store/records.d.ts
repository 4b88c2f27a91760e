import type { Impression, NamedProfile, OwnEvent, StoredEvent, Tally } from "../types.js";
/** Long lists, which are kept in batches. */
export interface Lists {
    /** The visitor's events that have left `recent`, oldest first. */
    own: OwnEvent;
    /** Other people's events. */
    imported: StoredEvent;
}
export interface KeptRow {
    item: string;
    /** In base64. */
    row: string;
}
/** Rows of a sharded model, newest first. */
export interface Rows {
    /** The set sketch of the catalogue that they were last checked against, in base64. The stored format names it so. */
    census: string;
    kept: KeptRow[];
}
export interface Records {
    /** The latest tracked events. Tracking rewrites only this, so it costs the same with any history. */
    recent: OwnEvent[];
    /** `own`, shortened to what a query needs. */
    digest: OwnEvent[];
    /** The time of the first event of `own`. */
    oldest: number;
    /** The latest views that were recorded with no engine, and so may not name their items by id. */
    unresolved: Pick<OwnEvent, "item" | "time">[];
    impressions: Impression[];
    profiles: NamedProfile[];
    tallies: Tally[];
    /** When the visitor finished the questions. It is a list of one, so that it expires as the other lists do. */
    interviews: {
        time: number;
    }[];
    rows: Rows;
    /** In base64 in `session` storage, which holds only text. */
    model: Uint8Array | string;
    /** A random name for the model, by which a page sees that another tab has trained. */
    stamp: string;
    /** A random name that lasts until events are removed, by which a training sees that its model must not be kept. */
    epoch: string;
    paused: true;
    /** The end of the last period that was claimed for a report, and whether the visitor has turned reports off. */
    reporting: {
        until?: number;
        off?: true;
    };
    [batch: `${keyof Lists}/${number}`]: StoredEvent[];
}
export interface Transaction {
    get<Key extends keyof Records>(key: Key): Promise<Records[Key] | undefined>;
    /** `undefined` deletes the record. */
    set<Key extends keyof Records>(key: Key, value: Records[Key] | undefined): Promise<unknown>;
    clear(): Promise<unknown>;
}
export type Mode = "readonly" | "readwrite";
export type Work<T> = (tx: Transaction) => Promise<T>;
/** Runs `work` so that all of its writes are kept or none, and resolves once they are. */
export type Backend = <T>(mode: Mode, work: Work<T>) => Promise<T>;
export declare function readList<Name extends keyof Lists>(tx: Transaction, name: Name): Promise<Lists[Name][]>;
/** Makes `events` the list. The first `unchanged` of them are stored already. */
export declare function writeList(tx: Transaction, name: keyof Lists, events: StoredEvent[], unchanged?: number): Promise<void>;
export declare const byTime: (events: OwnEvent[]) => OwnEvent[];
export declare const readRecent: (tx: Transaction) => Promise<OwnEvent[]>;
/** The short lists whose entries each have a time. */
export declare const DATED: readonly ["impressions", "tallies", "interviews"];
/** Removes the entries that match. */
export declare function dropFrom<Key extends (typeof DATED)[number]>(tx: Transaction, key: Key, matches: (entry: Records[Key][number]) => boolean): Promise<void>;
/** The visitor's events that a query takes, oldest first. */
export declare function readShortHistory(tx: Transaction): Promise<OwnEvent[]>;
/** The visitor's own events, oldest first. */
export declare function readOwn(tx: Transaction): Promise<OwnEvent[]>;
/** The imported events, then the visitor's own. */
export declare function readEverything(tx: Transaction): Promise<StoredEvent[]>;
/** Empties the store. What is kept here stays, or erasing would start the recording again, or allow another report. */
export declare function wipe(tx: Transaction): Promise<void>;
