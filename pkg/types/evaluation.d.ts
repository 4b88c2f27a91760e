import type { AlgorithmName, AlgorithmOptions } from "./algorithms.js";
import type { Query, Supervision } from "./types.js";
type Events = NonNullable<Query["history"]>;
export interface EvaluateOptions extends Supervision {
    /** By default `auto`. `popular` is always added. */
    algorithms?: readonly (AlgorithmName | (AlgorithmOptions & {
        seed?: number;
    }))[];
    split?: "time" | "user" | "leave-last-out" | "k-fold";
    /** Of `k-fold`; by default 5. */
    folds?: number;
    /** In place of a split: histories, and the items that truly followed. */
    cases?: readonly {
        history: Events;
        truth: Events;
    }[];
    /** The list lengths to measure at; by default 10 and 20. */
    at?: readonly number[];
    seen?: Query["seen"];
    /** Of the split and the intervals. */
    seed?: number;
}
/** A value, and its 95% interval. */
export interface Estimate {
    value: number;
    low: number;
    high: number;
}
export type MetricName = `${"hit" | "precision" | "recall" | "mrr" | "map" | "ndcg"}@${number}` | ("auc" | "mae" | "rmse" | "novelty" | "diversity" | "serendipity");
/** A metric that the data cannot give is left out. */
export type Metrics = Partial<Record<MetricName, Estimate>>;
export interface Outcome {
    algorithm: AlgorithmName;
    metrics: Metrics;
    newVisitors: Metrics;
    newItems: Metrics;
    coverage: number;
    gini: number;
    bytes: number;
    fitSeconds: number;
    queryMs: number;
}
export interface Evaluation {
    cases: number;
    newVisitorCases: number;
    newItemCases: number;
    /** `popular` comes first. */
    results: Outcome[];
}
export {};
