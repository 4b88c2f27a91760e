import type { Recommender } from "../api.js";
/** Makes the buttons work. Returns a function that brings their state up to date. */
export declare function watchButtons(opening: () => Promise<Recommender>): () => void;
