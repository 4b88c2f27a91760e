import type { Answering } from "./engine.js";
import { type ErrorCode, type StorageReason } from "./errors.js";
import type { EvaluateOptions, Evaluation } from "./evaluation.js";
import type { Store } from "./store/store.js";
import { type EventSource } from "./store/trained.js";
import type { Item, OpenOptions, Trained, TrainOptions } from "./types.js";
/** The recommender that a job is for. */
export interface Context {
    engine: Answering;
    store: Store;
    options: OpenOptions;
}
export interface Job {
    task: "train" | "evaluate";
    wasm: Uint8Array;
    events: EventSource;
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
export declare function train(context: Context, request: TrainOptions): Promise<Trained>;
export declare function evaluate(context: Context, request: EvaluateOptions): Promise<Evaluation>;
