// The worker's side of training: it reads the store, and fits or evaluates models.

import init, { Trainer } from "wasm:trainer";
import { typedFromWasm, wasmRefused } from "./errors.js";
import { indexedDb } from "./store/indexeddb.js";
import { readEverything } from "./store/records.js";
import type { Job, Report } from "./training.js";

/** Events cross into wasm this many at a time, which bounds the memory of the copy. */
const BATCH = 10_000;
/** The share of the progress that reading takes. */
const READING = 0.2;

const report = (message: Report) => postMessage(message);

async function run({ task, wasm, weights, items, events: source, unstored, options }: Job): Promise<Report> {
  await init({ module_or_path: wasm }).catch((error) => {
    throw wasmRefused(error);
  });
  const trainer = new Trainer(weights);
  trainer.list(items);
  // The worker is started even with no events, so that the page's requests do not show whether there is a history.
  const stored = typeof source === "string" ? await indexedDb(source)("readonly", readEverything) : source;
  const events = unstored.concat(stored);
  for (let start = 0; start < events.length; start += BATCH) {
    report({ done: (READING * start) / events.length });
    trainer.add(events.slice(start, start + BATCH));
  }
  return {
    result: trainer[task](options, (done: number) => report({ done: READING + (1 - READING) * done })),
  };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  run(data).then(report, (error) => {
    const { code, message, reason } = typedFromWasm(error, "runtime", "training failed");
    report({ code, message, reason });
  });
});
