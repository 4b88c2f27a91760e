import type { Models } from "../engine/models.js";
import type { Store } from "../store/store.js";
import type { Recommender } from "../types.js";
type Tracking = Pick<Recommender, "track" | "trackReading" | "withdraw" | "trackShown" | "import">;
/** `resolve` gives the id of the item that a spelling means. */
export declare const trackingOf: (models: Models, store: Store, resolve: (id: string) => string) => Tracking;
export {};
