import type { Recommendation } from "../types.js";
/** A constructed sheet passes a Content-Security-Policy that forbids inline styles. Old browsers have none. */
export declare function styleSheet(): CSSStyleSheet | undefined;
export declare function drawList(results: Recommendation[]): HTMLElement;
