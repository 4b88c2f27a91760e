import { Engine } from "wasm:engine";
import type { Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";
/** Starts the engine's download, so that it runs beside the manifest's. `loadEngine` reports a failure. */
export declare function preloadEngine(): void;
export declare function loadEngine(build: Build | undefined, options: OpenOptions): Promise<Engine>;
/** Runs a call into wasm, and gives what it throws a type. */
export declare function call<T>(work: () => T): T;
