import type { Recommender } from "../api.js";
import type { Engines, once, startStages } from "../engine.js";
import { type Build, type withBuild } from "../manifest.js";
import type { Store } from "../store/store.js";
import type { OpenOptions } from "../types.js";
export { default } from "wasm:shards";
/** What comes from the page's script, so that this one has no copy. */
export interface Shared {
    create(engines: Engines): Recommender;
    withBuild: typeof withBuild;
    once: typeof once;
    startStages: typeof startStages;
}
/** The wasm must have been started. */
export declare function openSharded(build: Build, file: Uint8Array, store: Store, options: OpenOptions, { create, withBuild, once, startStages }: Shared): Promise<Recommender>;
