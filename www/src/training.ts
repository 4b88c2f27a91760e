// The page's side of training: it runs one worker for one job.

import type { Engine } from "wasm:engine";
import { download, isForeign, MISSING_ADVICE, trainerUrl, workerUrl } from "./assets.js";
import { type ErrorCode, expected, HushrecError, type StorageReason } from "./errors.js";
import type { Store } from "./store/store.js";
import { type EventSource, modelKeeper, sourceOf } from "./store/trained.js";
import type { Item, OpenOptions, Trained, TrainOptions } from "./types.js";

/** The recommender that a job is for. */
export interface Context {
  engine: Engine;
  store: Store;
  options: OpenOptions;
}

export interface Job {
  wasm: Uint8Array;
  events: EventSource;
  items: readonly Item[];
  options: object;
  weights: Pick<OpenOptions, "weights" | "ratingScale">;
}

export interface Outcome {
  bytes: Uint8Array;
  trained: Trained;
}

export type Report =
  { done: number } | Outcome | { code: ErrorCode; message: string; reason?: StorageReason };

let importerUrl: string | undefined;

/** A worker cannot start from another origin's URL, but a script of this origin can import it. */
function startWorker(): Worker {
  const url = workerUrl();
  if (!isForeign(url)) return new Worker(url, { type: "module" });
  const importer = new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" });
  importerUrl ??= URL.createObjectURL(importer);
  return new Worker(importerUrl, { type: "module" });
}

function workerRefused(cause: unknown): HushrecError {
  const advice = `${MISSING_ADVICE} and that CORS and the Content-Security-Policy's worker-src allow it`;
  return new HushrecError("runtime", `the worker ${workerUrl()} cannot run; ${advice}`, { cause });
}

async function runInWorker(job: Omit<Job, "wasm" | "options">, request: TrainOptions): Promise<Outcome> {
  const { onProgress, signal, ...options } = request;
  let worker: Worker;
  try {
    worker = startWorker();
  } catch (error) {
    throw workerRefused(error);
  }
  const finished = new AbortController();
  try {
    return await new Promise<Outcome>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      worker.onerror = (event) => reject(workerRefused(event));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("done" in data) onProgress?.(data.done);
        else if ("bytes" in data) resolve(data);
        else reject(new HushrecError(data.code, data.message, data));
      };
      download(trainerUrl(), "runtime")
        .then((wasm) => worker.postMessage({ ...job, wasm, options } satisfies Job, [wasm.buffer]))
        .catch(reject);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}

/** What every job is given. */
async function dataOf({ engine, store, options }: Context): Promise<Omit<Job, "wasm" | "options">> {
  const { weights, ratingScale } = engine.weights();
  return {
    events: await sourceOf(store),
    items: options.items ?? [],
    weights: { weights: Object.fromEntries(weights), ratingScale },
  };
}

export async function train(context: Context, request: TrainOptions): Promise<Trained> {
  if (typeof request !== "object" || request === null) throw expected("options", "an object");
  request.signal?.throwIfAborted();
  const keep = await modelKeeper(context.store);
  const { bytes, trained } = await runInWorker(await dataOf(context), request);
  await keep(bytes);
  return trained;
}
