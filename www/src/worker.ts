// The worker's side of training: it reads the store, fits a model and hands back its bytes.

import init, { Trainer } from "wasm:trainer";
import { uncounted } from "./digest.js";
import { HushrecError, typed, wasmRefused } from "./errors.js";
import { indexed } from "./store/indexed.js";
import { readEverything } from "./store/records.js";
import type { Job, Outcome, Report } from "./training.js";
import type { StoredEvent, Trained } from "./types.js";

/** Events cross into wasm this many at a time, which bounds the memory of the copy. */
const BATCH = 10_000;
/** The share of the progress that reading takes. */
const READING = 0.2;

const report = (message: Report) => postMessage(message);

/** The page could tell that there is nothing, but then its requests would show whether there is a history. */
async function eventsOf({ events, items }: Job): Promise<StoredEvent[]> {
  const all = typeof events === "string" ? await indexed(events)("readonly", readEverything) : events;
  if (all.length || items.length) return all.map(uncounted);
  const advice = "track() or import() events first, or give open() the `items`";
  throw new HushrecError("input", `there is nothing to train on; ${advice}`);
}

async function train(job: Job): Promise<Outcome> {
  await init({ module_or_path: job.wasm }).catch((error) => {
    throw wasmRefused(error);
  });
  const trainer = new Trainer(job.options, job.weights);
  trainer.list(job.items);
  const events = await eventsOf(job);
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
    const { code, message, reason } = typed(error, "runtime", "training failed");
    report({ code, message, reason });
  });
});
