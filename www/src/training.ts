// The page's side of training: it runs one worker for one job.

import { isForeign, MISSING_ADVICE } from "./assets.js";
import type { Engine } from "./engine/load.js";
import { type ErrorCode, expected, HushrecError, type StorageReason } from "./errors.js";
import type { EvaluateOptions, Evaluation } from "./evaluation.js";
import { checkedEvent } from "./recommender/events.js";
import { downloadRuntimeFile, runtimeUrl } from "./runtime-files.js";
import { yieldIfDue } from "./scheduler.js";
import { type EventSource, modelKeeper, sourceOf } from "./store/device-model.js";
import type { Store } from "./store/store.js";
import type {
  ImportedEvent,
  Item,
  OpenOptions,
  StoredEvent,
  Supervision,
  Trained,
  TrainOptions,
} from "./types.js";

// The build writes the files' content-hashed names in their place.
declare const TRAINER_FILE: string;
declare const WORKER_FILE: string;

/** The recommender that a job is for. */
export interface Caller {
  engine: Engine;
  store: Store;
  options: OpenOptions;
}

export interface Job {
  task: "train" | "evaluate";
  wasm: Uint8Array;
  events: EventSource;
  /** Those that the caller has given for this job alone. */
  unstored: StoredEvent[];
  items: readonly Item[];
  options: object;
  weights: Pick<OpenOptions, "weights" | "ratingScale">;
}

export type Report =
  { done: number } | { result: unknown } | { code: ErrorCode; message: string; reason?: StorageReason };

let importerUrl: string | undefined;

/** A worker cannot start from another origin's URL, but a script of this origin can import it. */
function startWorker(url: URL, credentials: RequestCredentials): Worker {
  if (!isForeign(url)) return new Worker(url, { type: "module", credentials });
  const importer = new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" });
  importerUrl ??= URL.createObjectURL(importer);
  return new Worker(importerUrl, { type: "module" });
}

function workerRefused(url: URL, cause: unknown): HushrecError {
  const advice = `${MISSING_ADVICE} and that CORS and the Content-Security-Policy's worker-src allow it`;
  return new HushrecError("runtime", `the worker ${url} cannot run; ${advice}`, { cause });
}

async function runInWorker<T>(
  task: Job["task"],
  caller: Caller,
  request: Supervision,
  unstored: StoredEvent[] = [],
): Promise<T> {
  const job = { task, unstored, ...(await dataOf(caller)) };
  const url = await runtimeUrl(WORKER_FILE);
  const { onProgress, signal, ...options } = request;
  const finished = new AbortController();
  let worker: Worker | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      const trainer = downloadRuntimeFile(TRAINER_FILE);
      trainer.catch(reject);
      function start(credentials: RequestCredentials): void {
        worker?.terminate();
        if (finished.signal.aborted) return;
        try {
          worker = startWorker(url, credentials);
        } catch (error) {
          reject(workerRefused(url, error));
          return;
        }
        const started = worker;
        // A host with a login gives the script only with cookies, and the event does not tell why it failed.
        started.onerror = (event) =>
          credentials === "omit" && !isForeign(url)
            ? start("same-origin")
            : reject(workerRefused(url, event));
        started.onmessage = ({ data }: MessageEvent<Report>) => {
          if ("done" in data) onProgress?.(data.done);
          else if ("result" in data) resolve(data.result as T);
          else reject(new HushrecError(data.code, data.message, data));
        };
        trainer.then((wasm) => started.postMessage({ ...job, wasm, options } satisfies Job)).catch(reject);
      }
      start("omit");
    });
  } finally {
    finished.abort();
    worker?.terminate();
  }
}

/** What every job is given. */
async function dataOf({
  engine,
  store,
  options,
}: Caller): Promise<Pick<Job, "events" | "items" | "weights">> {
  const { weights, ratingScale } = engine.weights();
  return {
    events: await sourceOf(store),
    items: options.items ?? [],
    weights: { weights: Object.fromEntries(weights), ratingScale },
  };
}

function check(request: Supervision): void {
  if (typeof request !== "object" || request === null) throw expected("options", "an object");
  request.signal?.throwIfAborted();
}

async function checkedEvents(engine: Engine, given: Iterable<ImportedEvent>): Promise<StoredEvent[]> {
  if (!(Symbol.iterator in Object(given))) throw expected("events", "a list of events");
  const events: StoredEvent[] = [];
  for (const event of [...given]) {
    events.push(checkedEvent(engine, event, `events[${events.length}].`));
    await yieldIfDue();
  }
  return events;
}

export async function train(caller: Caller, request: TrainOptions): Promise<Trained> {
  check(request);
  const keep = await modelKeeper(caller.store);
  const { events = [], ...recipe } = request;
  const unstored = await checkedEvents(caller.engine, events);
  const [bytes, trained] = await runInWorker<[Uint8Array, Trained]>("train", caller, recipe, unstored);
  await keep(bytes);
  return trained;
}

export async function evaluate(caller: Caller, request: EvaluateOptions): Promise<Evaluation> {
  check(request);
  return runInWorker("evaluate", caller, request);
}
