// Keeps a part of the page in step with the store.

import type { Recommender } from "hushrec";

/** Calls `draw` now and after each change, one call at a time. Returns a function that asks for another. */
export function live(
  device: Recommender,
  draw: () => Promise<void>,
  onError: (error: unknown) => void = console.error,
): () => void {
  let queue = Promise.resolve();
  const redraw = () => {
    queue = queue.then(draw).catch(onError);
  };
  device.subscribe(redraw);
  // A hidden page is not told of the events that other pages add.
  document.addEventListener("visibilitychange", () => document.hidden || redraw());
  redraw();
  return redraw;
}
