// The studio's workers. The player has its own, so playing goes on during training, and survives a cancel.

import { Remote } from "./remote.js";
import { type Model, Watched } from "./state.js";

/** Reads the files, trains and makes the lists. */
export const workbench = new Remote();
/** Reads them too, and measures while the workbench trains. */
export const evaluator = new Remote();
/** Holds the models to play with, and does other short work. */
export const player = new Remote();
/** Lays out maps. */
export const mapper = new Remote();

/** What the workbench and the evaluator are doing, if anything. */
export const job = new Watched<{ label: string; done?: number } | undefined>(undefined);

workbench.onProgress = (progress) => {
  if (job.value) job.value = progress;
};

evaluator.onProgress = (progress) => {
  if (job.value && !workbench.isBusy) job.value = progress;
};

export function stopWork(): void {
  for (const remote of [workbench, evaluator]) remote.stop();
}

let running = 0;

/** Shows the job for as long as this or any other work lasts. */
export async function asJob(label: string, work: () => Promise<void>): Promise<void> {
  running += 1;
  job.value = { label };
  try {
    await work();
  } finally {
    running -= 1;
    if (running === 0) job.value = undefined;
  }
}

export const openInPlayer = (model: Model) =>
  player.once(model, () => player.call("open", model.label, model.bytes));
