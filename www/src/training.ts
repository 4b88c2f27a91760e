// The page's side of training: it runs one worker for one job.

import { download, trainerUrl, workerUrl } from "./assets.js";
import { type ErrorCode, HushrecError } from "./errors.js";
import type { OpenOptions, Trained, TrainOptions } from "./types.js";

export interface Job {
  wasm: Uint8Array;
  /** The name of the database, which the worker reads itself. */
  store: string;
  options: object;
  weights: Pick<OpenOptions, "weights" | "ratingScale">;
}

export interface Outcome {
  bytes: Uint8Array;
  trained: Trained;
}

export type Report = { done: number } | Outcome | { code: ErrorCode; message: string };

export async function trainInWorker(
  store: string,
  weights: Job["weights"],
  request: TrainOptions,
): Promise<Outcome> {
  const { onProgress, signal, ...options } = request;
  const worker = new Worker(workerUrl(), { type: "module" });
  const finished = new AbortController();
  try {
    return await new Promise<Outcome>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      worker.onerror = () =>
        reject(
          new HushrecError("runtime", `the worker ${workerUrl()} cannot run; reload the page and try again`),
        );
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("done" in data) onProgress?.(data.done);
        else if ("bytes" in data) resolve(data);
        else reject(new HushrecError(data.code, data.message));
      };
      download(trainerUrl(), "runtime")
        .then((wasm) => worker.postMessage({ wasm, store, options, weights } satisfies Job, [wasm.buffer]))
        .catch(reject);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}
