import type { Recommender } from "../api.js";
import type { OpenOptions } from "../types.js";
export type Open = (options: OpenOptions) => Promise<Recommender>;
export interface Shared {
    site: string;
    opening: Promise<Recommender>;
    /** What the recommender has last been told. */
    consent: OpenOptions["consent"];
}
/** Gives each element its recommender. Those that name one model and site, however they spell them, share one. */
export declare function sharing(open: Open, defaults: OpenOptions, onChange: () => void): (element?: Element) => Shared;
