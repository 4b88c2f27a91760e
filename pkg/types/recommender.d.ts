import type { Recommender } from "./api.js";
import { type Engines } from "./engine.js";
import type { Manifest } from "./manifest.js";
import type { Store } from "./store/store.js";
import type { OpenOptions } from "./types.js";
export declare function createRecommender(engines: Engines, store: Store, options: OpenOptions, manifest?: Manifest): Recommender;
