import type { AlgorithmName } from "../algorithms.js";
import type { Recipe } from "../recipes.js";
import type { ImportedEvent } from "./events.js";
/** For work that runs in a worker. */
export interface Supervision {
    /** Called with the share of the work that is done, from 0 to 1. */
    onProgress?: (done: number) => void;
    signal?: AbortSignal;
}
export interface TrainingData {
    /** Events to learn from besides the stored ones. They are not stored. */
    events?: Iterable<ImportedEvent>;
}
export type TrainOptions = Recipe & Supervision & TrainingData;
export interface Trained {
    algorithm: AlgorithmName | "hybrid";
    events: number;
    visits: number;
    items: number;
}
