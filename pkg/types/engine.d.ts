import { Engine } from "wasm:engine";
import { type Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";
/** What an engine answers, whether its model is one file or shards. */
export type Answering = Pick<Engine, "recommend" | "predict" | "item" | "weights" | "setDeviceModel">;
/** What an engine lacks, where it meets a part or an option that only a larger one has. */
type Need = "scorers" | "stages";
/** The engine to start with, and the same model in each larger one. */
export interface Engines {
    first: Answering;
    scorers(): Promise<Answering>;
    stages(): Promise<Answering & {
        interests(query: object): [string, number][];
    }>;
}
/** Keeps what `load` gives, but tries again after a failure. */
export declare function once<T>(load: () => Promise<T>): () => Promise<T>;
export declare const startStages: () => Promise<typeof import("./stages.js")>;
export declare const startSharded: () => Promise<typeof import("./sharded/index.js")>;
/** Starts the engine's download, so that it runs beside the manifest's. `loadEngines` reports a failure. */
export declare function preloadEngine(): void;
export declare function needOf(error: unknown): Need | undefined;
export declare function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines>;
export {};
