import type { Recommender } from "../api.js";
import type { OpenOptions } from "../types.js";
/** Does nothing on a server, or in a browser too old for the element, whose own content then stays. */
export declare function defineHushRec(open: (options: OpenOptions) => Promise<Recommender>, defaults: OpenOptions): void;
