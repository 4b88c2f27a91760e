import type { OpenOptions } from "../types.js";
import type { PartLoader } from "./parts.js";
import type { Open } from "./recommenders.js";
/** Does nothing on a server, or in a browser too old for the elements, whose own content then stays. */
export declare function register(open: Open, defaults: OpenOptions, loadPart: PartLoader): void;
