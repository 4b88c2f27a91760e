// Keeps a part of the page in step with the store.

import type { Recommender } from "hushrec";
import { showProblem } from "./dom.js";

/** Calls `draw` now and after each change, one call at a time. Returns a function that asks for another. */
export function live(device: Recommender, draw: () => Promise<void>): () => void {
  let queue = Promise.resolve();
  const redraw = () => {
    queue = queue.then(draw).catch(showProblem);
  };
  device.subscribe(redraw);
  // `subscribe` does not hear other pages track, which they may have done while this one was hidden.
  document.addEventListener("visibilitychange", () => document.hidden || redraw());
  redraw();
  return redraw;
}
