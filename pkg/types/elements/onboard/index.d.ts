import type { Widget } from "../parts.js";
export declare const mount: Widget["mount"];
