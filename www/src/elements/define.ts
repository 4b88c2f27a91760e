import { open } from "../open.js";
import type { OpenOptions } from "../types.js";
import { defineHushRec } from "./hush-rec.js";

/** Defines `<hush-rec>`. `options` are what its elements open with, unless their attributes differ. */
export function defineElements(options: OpenOptions = { model: "/hushrec/" }): void {
  defineHushRec(open, options);
}
