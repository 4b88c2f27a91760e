// The rating that the chosen algorithm predicts for a guide.

import type { Recommender } from "hushrec";
import type { AlgorithmSwitch } from "./algorithm-switch.js";
import { byId } from "./dom.js";
import { live } from "./live.js";
import { recommenderFor } from "./runtime.js";

export function startPrediction(device: Recommender, algorithms: AlgorithmSwitch, item: string): void {
  const redraw = live(device, async () => {
    // The panel tells of a model that cannot be loaded.
    const rec = await recommenderFor(algorithms.current().model).catch(() => undefined);
    const predicted = (await rec?.predict(item)) ?? null;
    byId("prediction").textContent = predicted === null ? "" : `Predicted for you: ${predicted.toFixed(1)}`;
  });
  algorithms.onChange(redraw);
}
