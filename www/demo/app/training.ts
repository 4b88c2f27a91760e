// "Train on this device", with progress and cancel.

import type { AlgorithmName, HushrecError, ImportedEvent, Item, Recommender } from "hushrec";
import { byId, counted } from "./dom.js";
import { live } from "./live.js";
import { fetchJson, type Magazine } from "./magazine.js";
import { explain } from "./problem.js";
import { onErase, openHere } from "./runtime.js";

const ADVICE = "Include the generated readers, or open and rate more guides.";

export function startTraining(device: Recommender, magazine: Magazine): void {
  const select = byId<HTMLSelectElement>("train-algorithm");
  const progress = byId<HTMLProgressElement>("progress");
  const [start, cancel] = [byId<HTMLButtonElement>("train"), byId<HTMLButtonElement>("cancel")];
  const status = byId("train-status");
  let running: AbortController | undefined;
  let reportsModel = false;

  async function train(signal: AbortSignal): Promise<string> {
    const algorithm = select.value as AlgorithmName;
    status.textContent = "Training…";
    const isWithGenerated = byId<HTMLInputElement>("with-generated").checked;
    const [items, events] = await Promise.all([
      fetchJson<Item[]>("/catalogue.json", signal),
      isWithGenerated ? fetchJson<ImportedEvent[]>("/generated-visits.json", signal) : [],
    ]);
    const onProgress = (done: number) => {
      progress.value = done;
    };
    // The catalogue gives `content` its words, and lets every model list guides that nobody has opened.
    const trainer = await openHere({ items });
    const trained = await trainer.train({ algorithm, events, signal, onProgress });
    reportsModel = true;
    const done = `Trained ${algorithm} on ${counted(trained.events, "event")} and ${counted(trained.items, "guide")}.`;
    const [best] = await device.recommend({ count: 1 });
    if (best && best.reasons[0]?.kind !== "fallback") return done;
    if (!(await device.history()).length) return `${done} Open a guide, and the list will follow it.`;
    return `${done} That was too little to learn from. ${ADVICE}`;
  }

  function failure(error: unknown): string {
    const { code } = Object(error) as Partial<HushrecError>;
    if (code === "erased") return "Training was cancelled, since your history was erased.";
    // The algorithm and the files are the demo's own, so only the history can be at fault.
    if (code === "input") return `Your history has too little for this algorithm to learn from. ${ADVICE}`;
    return `Training failed. ${explain(error)}`;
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
      signal.aborted ? "Training was cancelled." : failure(error),
    );
    showRunning(false);
  });
  cancel.addEventListener("click", () => running?.abort());
  // Otherwise a run that is still downloading would store its model after the erasure.
  onErase(() => running?.abort());

  select.append(...magazine.algorithms.map(({ name }) => new Option(name, name)));
  byId<HTMLFieldSetElement>("training").disabled = false;

  live(device, async () => {
    if (!reportsModel || (await device.status()).trained) return;
    reportsModel = false;
    status.textContent = "The trained model was discarded.";
  });
}
