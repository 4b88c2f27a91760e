import type { Engine } from "./engine/load.js";
import { type ErrorCode, type StorageReason } from "./errors.js";
import type { EvaluateOptions, Evaluation } from "./evaluation.js";
import { type EventSource } from "./store/device-model.js";
import type { Store } from "./store/store.js";
import type { Item, OpenOptions, StoredEvent, Trained, TrainOptions } from "./types.js";
/** The recommender that a job is for. */
export interface Caller {
    engine: Engine;
    store: Store;
    options: OpenOptions;
}
export interface Job {
    task: "train" | "evaluate";
    wasm: Uint8Array;
    events: EventSource;
    /** Those that the caller has given for this job alone. */
    unstored: StoredEvent[];
    items: readonly Item[];
    options: object;
    weights: Pick<OpenOptions, "weights" | "ratingScale">;
}
export type Report = {
    done: number;
} | {
    result: unknown;
} | {
    code: ErrorCode;
    message: string;
    reason?: StorageReason;
};
export declare function train(caller: Caller, request: TrainOptions): Promise<Trained>;
export declare function evaluate(caller: Caller, request: EvaluateOptions): Promise<Evaluation>;
