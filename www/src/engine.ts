// Loads the wasm engine and a published model.

import init, { Engine } from "wasm:engine";
import { download, engineUrl, isForeign } from "./assets.js";
import { typed, wasmRefused } from "./errors.js";
import type { Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";

let started: Promise<unknown> | undefined;

function start(): Promise<unknown> {
  started ??= download(engineUrl(), "runtime")
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error) => {
      started = undefined;
      throw wasmRefused(error);
    });
  return started;
}

/** Starts the engine's download, so that it runs beside the manifest's. `loadEngine` reports a failure. */
export function preloadEngine(): void {
  start().catch(() => {});
}

export async function loadEngine(build: Build | undefined, options: OpenOptions): Promise<Engine> {
  const modelUrl = build && new URL(build.manifest.model, build.folder);
  const [model] = await Promise.all([modelUrl && download(modelUrl, "model"), start()]);
  const { folder, manifest } = build ?? {};
  const root =
    folder && manifest?.site && !isForeign(folder) ? new URL(manifest.site, folder).pathname : undefined;
  return call(() => new Engine(model, root, { weights: options.weights, ratingScale: options.ratingScale }));
}

/** Runs a call into wasm, and gives what it throws a type. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw typed(error, "runtime", "the engine failed");
  }
}
