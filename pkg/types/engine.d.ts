import { Engine } from "wasm:engine";
import { type Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";
/** What an engine answers, whether its model is one file or shards. */
export type Answering = Pick<Engine, "recommend" | "predict" | "item" | "weights" | "setDeviceModel">;
export interface Engines {
    first: Answering;
    /** The same model in the engine that has every scorer. */
    full(): Promise<Answering>;
}
export declare const startSharded: () => Promise<typeof import("./sharded/index.js")>;
/** Starts the engine's download, so that it runs beside the manifest's. `loadEngines` reports a failure. */
export declare function preloadEngine(): void;
/** Whether the default engine has met a part that only the full one reads. */
export declare const needsScorers: (error: unknown) => boolean;
/**
 * A model's body, between the nine bytes of its header and the four of its checksum. The browser unpacks it
 * faster than the engine could, and in no bytes of code. The engine checks the file, and says what is wrong.
 */
export declare function unpacked(file?: Uint8Array): Promise<Uint8Array | undefined>;
export declare function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines>;
