// "Train on this device", with progress and cancel.

import type { AlgorithmName, ImportedEvent, Recommender } from "hushrec";
import { byId, counted, messageOf } from "./dom.js";
import { live } from "./live.js";
import { fetchJson, type Magazine } from "./magazine.js";
import { onErase } from "./runtime.js";

export function startTraining(device: Recommender, magazine: Magazine): void {
  const select = byId<HTMLSelectElement>("train-algorithm");
  const progress = byId<HTMLProgressElement>("progress");
  const [start, cancel] = [byId<HTMLButtonElement>("train"), byId<HTMLButtonElement>("cancel")];
  const status = byId("train-status");
  let running: AbortController | undefined;
  let reportsModel = false;

  async function train(signal: AbortSignal): Promise<string> {
    if (byId<HTMLInputElement>("with-generated").checked) {
      status.textContent = "Storing the generated visits…";
      const visits = await fetchJson<ImportedEvent[]>("/generated-visits.json", signal);
      await device.import(visits);
    }
    if ((await device.export()).events.length === 0)
      return "Nothing to train on yet. Open a few guides first.";
    status.textContent = "Training…";
    const onProgress = (done: number) => {
      progress.value = done;
    };
    const { algorithm, events, items } = await device.train({
      algorithm: select.value as AlgorithmName,
      signal,
      onProgress,
    });
    reportsModel = true;
    return `Trained ${algorithm} on ${counted(events, "event")} about ${counted(items, "guide")}.`;
  }

  function showRunning(isRunning: boolean): void {
    const [from, to] = isRunning ? [start, cancel] : [cancel, start];
    to.disabled = false;
    // A button that is disabled while it has the focus would strand a keyboard user.
    if (document.activeElement === from) to.focus();
    from.disabled = true;
    progress.value = 0;
    progress.hidden = !isRunning;
  }

  start.addEventListener("click", async () => {
    running = new AbortController();
    const { signal } = running;
    reportsModel = false;
    showRunning(true);
    status.textContent = await train(signal).catch((error) =>
      signal.aborted ? "Training was cancelled." : `Training failed: ${messageOf(error)}`,
    );
    showRunning(false);
  });
  cancel.addEventListener("click", () => running?.abort());
  // Otherwise visits that are still downloading would be stored after the erasure.
  onErase(() => running?.abort());

  select.append(...magazine.algorithms.map(({ name }) => new Option(name, name)));
  byId<HTMLFieldSetElement>("training").disabled = false;

  live(device, async () => {
    if (!reportsModel || (await device.status()).trained) return;
    reportsModel = false;
    status.textContent = "The trained model was discarded.";
  });
}
