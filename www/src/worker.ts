// The worker's side of training: it reads the store, fits a model and hands back its bytes.

import init, { Trainer } from "wasm:trainer";
import { typed, wasmRefused } from "./errors.js";
import { Store } from "./store.js";
import type { Job, Outcome, Report } from "./training.js";
import type { Trained } from "./types.js";

/** Events cross into wasm this many at a time, which bounds the memory of the copy. */
const BATCH = 10_000;
/** The share of the progress that reading takes. */
const READING = 0.2;

const report = (message: Report) => postMessage(message);

async function train(job: Job): Promise<Outcome> {
  await init({ module_or_path: job.wasm }).catch((error) => {
    throw wasmRefused(error);
  });
  const trainer = new Trainer(job.options, job.weights);
  trainer.list(job.items);
  const store = new Store(job.store);
  const events = await store.everything().finally(() => store.close());
  for (let start = 0; start < events.length; start += BATCH) {
    report({ done: (READING * start) / events.length });
    trainer.add(events.slice(start, start + BATCH));
  }
  const fitted = trainer.fit((done: number) => report({ done: READING + (1 - READING) * done }));
  const [bytes, trained] = fitted as [Uint8Array, Trained];
  return { bytes, trained };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  train(data).then(report, (error) => {
    const { code, message } = typed(error, "runtime", "training failed");
    report({ code, message });
  });
});
