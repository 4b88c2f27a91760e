import { Engine } from "wasm:engine";
import type { Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";
export interface Engines {
    first: Engine;
    /** The same model in the engine that has every scorer. */
    full(): Promise<Engine>;
}
/** Starts the engine's download, so that it runs beside the manifest's. `loadEngines` reports a failure. */
export declare function preloadEngine(): void;
export declare function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines>;
/** Runs a call into wasm, and gives what it throws a type. */
export declare function call<T>(work: () => T): T;
