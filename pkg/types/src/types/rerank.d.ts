import type { Context, Export, ItemEvent } from "./events.js";
import type { Filter } from "./query.js";
type OneOrMore<T> = T | readonly T[];
/** An id, or the best items that pass a filter. `at` is a place from 1, and `count` is 1 when left out. */
export type Pin = string | {
    item?: string;
    where?: Filter;
    at?: number;
    count?: number;
};
export interface Boost {
    where: Filter;
    /** What the relevance is multiplied by. 2 when left out. */
    by?: number;
}
export interface TradeOff {
    /** A numeric attribute. */
    attribute: string;
    /** From 0 to 1. 0.5 when left out. */
    weight?: number;
    /** A number is a target to stay near. `"high"` when left out. */
    prefer?: "high" | "low" | number;
}
export interface Person {
    name?: string;
    /** Ids or events, oldest first, or an export file. A member of a group who has none is the visitor. */
    history?: readonly (string | ItemEvent)[] | Export;
}
export type GroupStrategy = "additive" | "multiplicative" | "borda" | "copeland" | "approval" | "least-misery" | "most-pleasure" | "average-without-misery" | "plurality" | "fairness" | "dictatorship";
export interface Group {
    members?: readonly Person[];
    /** `"additive"` when left out. */
    strategy?: GroupStrategy;
    /** What the strategy is applied to. `"predictions"` when left out. */
    merge?: "predictions" | "profiles" | "lists";
    /** Approval is above it, and misery below. */
    threshold?: number;
}
export interface Friend extends Person {
    history: NonNullable<Person["history"]>;
    /** From 0 to 1. 1 when left out. */
    trust?: number;
}
export interface Friends {
    profiles?: readonly Friend[];
    /** Whether trust multiplies the similarity of tastes (the default), replaces it, or filters the list. */
    use?: "multiply" | "replace" | "filter";
    /** The friends' share of a score, from 0 to 1. 0.5 when left out. */
    weight?: number;
}
export interface Sequence {
    /** From 0 to 1: how much a small step from the item before counts. 0.3 when left out. */
    smoothness?: number;
    /** A numeric attribute to measure steps in, such as a tempo. Without it, they are measured by similarity. */
    by?: string;
}
export interface Shelves {
    /** The attribute whose values head the rows. `"tags"` when left out. */
    by?: string;
    /** From 1 to 20. 3 when left out. */
    rows?: number;
    /** The values that suit the visitor (the default), that are rising in the log, or that the query's `item` lacks. */
    pick?: "personal" | "trending" | "suggested";
}
export interface Plan {
    /** A filter for each result, or how many results of any kind. From 1 to 12. */
    slots: readonly Filter[] | number;
    /** For each numeric attribute, the bounds of its sum over the results. */
    sums?: Readonly<Record<string, readonly [low: number, high: number]>>;
}
export interface Cover {
    /** `"tags"` when left out. */
    attribute?: string;
    /** The values that are wanted. */
    values: readonly string[];
}
export interface Quota {
    where: Filter;
    /** From 0 to 1. */
    share: number;
}
export type AskStrategy = "tree" | "popularity-entropy" | "entropy0" | "helf" | "popular" | "random" | "personal";
export interface RerankOptions {
    /** From 0 to 1: how much it counts that a result is unlike those before it. */
    diversity?: number;
    /** From 0 to 1: how much it counts that few visitors know it. */
    novelty?: number;
    /** From 0 to 1: how much it counts that it is unlike the history, and no obvious choice. */
    serendipity?: number;
    /** From 0 to 1: how much it counts that the list has the visitor's own mix of tags and popularity. */
    calibration?: number;
    /** The most interests to find in the history. Each gets its share of the places. */
    subProfiles?: number;
    /** From 0 to 1. Results that stand out less from the other candidates are left out, so the list may be short. */
    minConfidence?: number;
    pin?: OneOrMore<Pin>;
    boost?: OneOrMore<Boost>;
    /** What passes one of these is shown only when nothing else is left. */
    bury?: OneOrMore<Filter>;
    /** For each attribute, how many results may share one of its values. */
    atMost?: Readonly<Record<string, number>>;
    /** The least share of the results that pass a filter, where enough items do. */
    atLeast?: Quota;
    tradeOff?: TradeOff;
    /** The context to recommend for. The time of day and the weekday are added to it, so `{}` is enough for those. */
    context?: Context;
    group?: Group | readonly Person[];
    friends?: Friends | readonly Friend[];
    /** Makes each result continue those before it. */
    sequence?: boolean | Sequence;
    /** Lists what is due again by the history's own intervals. A string names the type of event that counts. */
    due?: boolean | string;
    /** Lists `count` items for each of a few values of an attribute, row after row. A string names the attribute. */
    shelves?: string | Shelves;
    /** Lists one item for each slot, with sums within bounds. The list is empty if no plan fits. */
    plan?: Plan;
    /** Lists the items that have the most of the wanted values which the visitor lacks. */
    cover?: Cover;
    /** From 0 to 1: lists stand-ins for the history's items, random with this chance and otherwise similar. */
    blur?: number;
    /** Whether the weights of a weighted or mixed hybrid follow what the visitor has opened. */
    adapt?: boolean;
    /** Lists what to ask a newcomer about, as `ask()` does. */
    ask?: AskStrategy;
    /** Of `ask: "random"`, and of `blur`, which needs a whole number from 1 to 2³² − 1. */
    seed?: number;
}
export interface LinkOptions {
    edges: readonly (readonly [from: string, to: string])[];
    /** Whom this node should link to, or follow. */
    from?: string;
    /** Who should link to this node. */
    to?: string;
    /** `"adamic-adar"` when left out. */
    method?: "common-neighbours" | "jaccard" | "adamic-adar" | "resource-allocation" | "katz" | "rooted-pagerank" | "local-path" | "propflow" | "money" | "lhn" | "simrank" | "popular";
    count?: number;
}
export interface Link {
    id: string;
    score: number;
}
export {};
