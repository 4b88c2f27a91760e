import type { Build } from "./manifest.js";
import type { Reporter } from "./reports/reporter.js";
import type { Records } from "./store/records.js";
/** A store's name or, with `*` at its end, the start of several. */
export type Scope = string;
/** When something last happened to the stores of each scope, in milliseconds since 1970. */
export type Times = Record<Scope, number>;
export interface PageState {
    /** When hushrec first ran here. */
    start: number;
    /** The names of the stores in use. */
    stores: Set<string>;
    /** The records of `memory` storage. */
    memories: Map<string, Partial<Records>>;
    /** The hushrec elements that are in the document, shadow roots included. */
    elements: Set<Element>;
    /** Whether each element's `consent` was `granted` when last read; `null` if it had none. */
    consents: WeakMap<Element, boolean | null>;
    /** The same, for the attribute that last appeared or changed. */
    lastConsent?: boolean;
    /** Once any caller has set one of these two, it holds for all. */
    requiresConsent?: boolean;
    respectsGpc?: boolean;
    /** Set once an element is near the viewport, or a script has opened a recommender. All elements then load. */
    needsEngine?: boolean;
    /** Set once anything on the page needs the full engine, which all recommenders then use. */
    needsFullEngine?: boolean;
    /** The manifest of each folder, by the folder's URL. */
    builds?: Map<string, Promise<Build>>;
    /** The WebAssembly of each engine, by the name of its file. */
    engines?: Map<string, Promise<Uint8Array>>;
    /** Settles after the last transaction on `session` or `memory` storage. */
    transactions?: Promise<unknown>;
    /** Set while the document is being unloaded, or is in the back/forward cache. */
    isAway?: boolean;
    /** The parameters of a query that tell the items of the page's models apart. */
    parameters?: string[];
    /** The strings that each element has in its language. It has none where it shows English. */
    translations?: WeakMap<Element, Record<string, string> | undefined>;
    /** The store of each `<hush-rec>` that has begun to tell of its clicks. */
    lists?: WeakMap<Element, string>;
    /** The items that each list of the page's own scripts has claimed. */
    claims?: Map<Element, string[]>;
    /** What sends each store's reports, where the owner has turned them on. */
    reporters?: Map<string, Reporter>;
    /** The visitor's latest answer. It is not stored, since reading it would need consent. */
    answer?: boolean;
    /** What `answer` was until another tab withdrew. */
    beforeWithdrawal?: [answer?: boolean];
    erased: Times;
    resumed: Times;
    isListening?: boolean;
    channel?: BroadcastChannel;
}
export declare function page(): PageState;
export declare function announceAll(): void;
/** Turns on a flag for as long as the page lasts, and has the elements update. */
export declare function turnOn(flag: "requiresConsent" | "respectsGpc" | "needsFullEngine"): void;
/** What is announced to update the elements alone, as when the page comes to need the engine. */
export declare const LOADING = "hushrec-loading";
/** Has all elements load the engine and the model, and draw themselves. */
export declare function startLoading(): void;
/** How an address names its item: by its path, and by those parameters of its query that tell items apart. */
export declare function addressOf({ pathname, search }: Location | URL): string;
export declare const storeOf: (site: string) => string;
/** The scope of a site and of those beneath its path. The origin's root covers every site, whatever its name. */
export declare const withSubsites: (name: string) => Scope;
export declare const covers: (scope: Scope, name: string) => boolean;
/** The latest of `times` that applies to the store `name`, or 0 if none does. */
export declare const latest: (times: Times, name: string) => number;
