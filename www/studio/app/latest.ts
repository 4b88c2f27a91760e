import { h, redraw } from "../lib/dom.js";
import { messageOf } from "./remote.js";

/** Fills `element` with what `make` brings. Of overlapping calls only the last one draws. */
export function latestInto(
  element: HTMLElement,
  make: () => Promise<Node[]>,
  fallback?: HTMLElement,
): () => Promise<void> {
  let calls = 0;
  return async () => {
    const call = ++calls;
    element.ariaBusy = "true";
    const children = await make().catch((error: unknown) => [
      h("p", { class: "problem", role: "alert" }, messageOf(error)),
    ]);
    if (call !== calls) return;
    redraw(element, children, fallback);
    element.ariaBusy = null;
  };
}
