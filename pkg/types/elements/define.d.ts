import type { OpenOptions } from "../types.js";
/** Defines `<hush-rec>`. `options` are what its elements open with, unless their attributes differ. */
export declare function defineElements(options?: OpenOptions): void;
