import type { StorageOptions } from "../types.js";
export type Policy = Required<StorageOptions>;
/** What the page's elements say. One element's attribute holds for all, so that none can undercut it. */
export declare function markupOptions(): StorageOptions;
/** `options`, or else the markup, or else the defaults. A slip is refused, since it would store too much. */
export declare function policyOf(options: StorageOptions): Policy;
