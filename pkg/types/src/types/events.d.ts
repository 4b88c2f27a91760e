import type { StoredReports } from "./reports.js";
/** The context of an event or a query, such as `{ company: "kids" }`. */
export type Context = Readonly<Record<string, string>>;
/** The built-in types, or any of the owner's own. */
export type EventType = "view" | "like" | "dislike" | "rate" | "buy" | "trait" | (string & {});
/** How long a page was read. It makes the view count from 0.25, for a bounce, to 1.5, for a page that was read. */
export interface Reading {
    /** The seconds in which the page was visible and the visitor was active. */
    seconds: number;
    /** The length of the page's main content. Without it, the page counts as a short one. */
    words?: number;
}
export interface EventDetails {
    /** `"view"` when left out. */
    type?: EventType;
    /** The rating of a `rate` event. For other types an amount, such as plays or pieces. */
    value?: number;
    /** A `Date`, an ISO 8601 string, or milliseconds since 1970. */
    time?: number | string | Date;
    context?: Context;
    /** It counts only on a view that has no `value`. */
    reading?: Reading;
}
export interface ProfileChoice {
    /** The name of another person's profile on this device. When left out, the events are the visitor's own. */
    profile?: string;
}
export interface ItemEvent extends EventDetails {
    item: string;
}
/** With a `user` or a `session` an event is someone else's, and serves only to train on. */
export interface ImportedEvent extends EventDetails {
    item: string | number;
    user?: string | number;
    session?: string | number;
    /** As in an export: the number of views that this one stands for. */
    count?: number;
}
export interface StoredEvent {
    item: string;
    type: EventType;
    value?: number;
    /** Milliseconds since 1970. The visitor's own events always have it. */
    time?: number;
    context?: Context;
    /** On a view that was timed, as those of `<hush-rec>` are. */
    reading?: Reading;
    user?: string;
    session?: string;
    /** On old views that were collapsed into one: how many they were. `time` is that of the last. */
    count?: number;
}
/** One of the visitor's own events. */
export interface OwnEvent extends Omit<StoredEvent, "user" | "session"> {
    time: number;
}
/** An item that lists have shown since the visitor last opened it. */
export interface Impression {
    item: string;
    count: number;
    /** The last showing, in milliseconds since 1970. */
    time: number;
}
/** What a list is made from. Its size grows with the number of items in the history, not of events. */
export interface Profile {
    /** The visitor's events that a query takes, oldest first. */
    history: OwnEvent[];
    /** The impressions that have not expired. */
    impressions: Impression[];
}
/** Another person's history, which this device keeps apart from the visitor's. */
export interface NamedProfile {
    name: string;
    /** Oldest first. */
    history: OwnEvent[];
}
/** The score so far, on this device, of a comparison of two recommenders. */
export interface Tally {
    name: string;
    /** How many interleaved lists were made. */
    lists: number;
    /** The choices that each side has won. */
    clicks: Record<string, number>;
    /** When it began, in milliseconds since 1970. */
    time: number;
}
/** All that a device stores, as plain data that `import()` takes back. */
export interface Export {
    format: "hushrec-history";
    version: 1;
    events: StoredEvent[];
    /** Left out where there are none. They belong to one device, so `import()` ignores them. */
    impressions?: Impression[];
    /** Left out where there are none. */
    profiles?: NamedProfile[];
    /** Like impressions, they belong to one device. */
    tallies?: Tally[];
    /** So does the time at which the visitor finished the questions of `<hush-onboard>`. */
    interviews?: {
        time: number;
    }[];
    /** So does what was gathered for reports, and sent. */
    reports?: StoredReports;
}
