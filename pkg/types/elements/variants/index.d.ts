import type { Variants } from "../parts.js";
export declare const select: Variants["select"];
export declare const prepare: Variants["prepare"];
