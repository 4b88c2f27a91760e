import type { Recommender } from "../api.js";
import { type Build, type withBuild } from "../manifest.js";
import type { createRecommender } from "../recommender.js";
import type { Store } from "../store/store.js";
import type { OpenOptions } from "../types.js";
export { default } from "wasm:shards";
/** The wasm must have been started. The last two come from the page's script, so that this one has no copy. */
export declare function openSharded(build: Build, common: Uint8Array, store: Store, options: OpenOptions, create: typeof createRecommender, withLatest: typeof withBuild): Promise<Recommender>;
