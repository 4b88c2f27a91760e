import type { AlgorithmName, AlgorithmOptions } from "./algorithms.js";
import type { Filter } from "./types/query.js";
/** One member of a hybrid, with what its kind of hybrid takes for each. */
export type Member<Own = unknown> = AlgorithmName | ((AlgorithmOptions | Hybrid) & Own);
export type Hybrid = {
    weighted: readonly Member<{
        weight?: number;
    }>[];
    /** Finds the weights on held-out events. */
    fit?: boolean;
} | {
    /** `when` tests the query's context, and the counts `history` and `ratings`. */
    switching: readonly Member<{
        when?: Filter;
    }>[];
} | {
    mixed: readonly Member<{
        weight?: number;
    }>[];
} | {
    cascade: readonly Member[] /** How many of the first one's best the others order. */;
    keep?: number;
} | {
    combination: Member /** `tags` when left out. */;
    attributes?: readonly string[];
} | {
    augmentation: readonly [Member, Member] /** How many items each history gains. */;
    add?: number;
} | {
    meta: readonly [Member, Member];
};
export type Contextual = "auto" | "reduction" | "item-splitting" | "user-splitting" | "splitting" | "post-filter" | "camf" | "tensor" | "similarity";
export type Recipe = (AlgorithmOptions | {
    hybrid: Hybrid;
}) & {
    seed?: number;
    /** The dimensions of the events' context to learn from, or `daypart`, `week`, `weekday` and `month`. */
    context?: readonly string[];
    contextual?: Contextual;
    /** Also learns what `ask()` should ask. */
    questions?: boolean;
};
