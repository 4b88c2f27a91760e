// The rating that the chosen algorithm predicts for a guide.

import type { Recommender } from "hushrec";
import type { AlgorithmSwitch } from "./algorithm-switch.js";
import { byId } from "./dom.js";
import { live } from "./live.js";
import { recommenderFor } from "./runtime.js";

export function startPrediction(device: Recommender, algorithms: AlgorithmSwitch, item: string): void {
  const redraw = live(device, async () => {
    const predicted = await (await recommenderFor(algorithms.current().model)).predict(item);
    byId("prediction").textContent = predicted === null ? "" : `Predicted for you: ${predicted.toFixed(1)}`;
  });
  algorithms.select.addEventListener("change", redraw);
}
