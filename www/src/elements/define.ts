import type { OpenOptions } from "../types.js";
import { hushRec } from "./hush-rec.js";

/** Defines `<hush-rec>`. `options` are what its elements open with, unless their attributes differ. */
export function defineElements(options: OpenOptions = { model: "/hushrec/" }): void {
  if (typeof customElements !== "undefined" && !customElements.get("hush-rec")) {
    customElements.define("hush-rec", hushRec(options));
  }
}
