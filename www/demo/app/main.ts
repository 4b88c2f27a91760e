// The demo's script: starts the parts that this page has.

import { AlgorithmSwitch } from "./algorithm-switch.js";
import { loadMagazine } from "./magazine.js";
import { startPanel } from "./panel.js";
import { startPrediction } from "./prediction.js";
import { showProblem } from "./problem.js";
import { recommenderFor } from "./runtime.js";
import { startTraining } from "./training.js";

async function start(): Promise<void> {
  const [device, magazine] = await Promise.all([recommenderFor(), loadMagazine()]);
  const algorithms = new AlgorithmSwitch(magazine.algorithms);
  const item = magazine.cards.get(location.pathname)?.id;
  startPanel(device, magazine, algorithms, item);
  if (item) startPrediction(device, algorithms, item);
  if (document.getElementById("training")) startTraining(device, magazine);
}

// A browser does not fetch a module again that has failed, so only a reload helps.
start().catch((error) => showProblem(error, () => location.reload()));
