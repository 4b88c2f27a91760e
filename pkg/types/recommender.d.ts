import type { Engine } from "wasm:engine";
import type { Recommender } from "./api.js";
import type { Store } from "./store/store.js";
import type { OpenOptions } from "./types.js";
export declare function createRecommender(engine: Engine, store: Store, options: OpenOptions): Recommender;
