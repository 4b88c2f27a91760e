// Loads the wasm engine and a published model.

import init, { Engine } from "wasm:engine";
import { download, engineUrl } from "./assets.js";
import { HushrecError, typed } from "./errors.js";
import type { OpenOptions } from "./types.js";

let started: Promise<unknown> | undefined;

function start(): Promise<unknown> {
  started ??= download(engineUrl(), "runtime")
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error) => {
      started = undefined;
      throw typed(error, "runtime", "WebAssembly cannot run here");
    });
  return started;
}

async function downloadModel(folder: URL): Promise<Uint8Array> {
  const url = new URL("manifest.json", folder);
  const text = new TextDecoder().decode(await download(url, "model", "no-cache"));
  let path: unknown;
  try {
    path = JSON.parse(text).model;
  } catch {}
  if (typeof path !== "string") {
    throw new HushrecError("model", `${url} is not a hushrec manifest; give the folder that the build wrote`);
  }
  return download(new URL(path, folder), "model");
}

export async function loadEngine(folder: URL | undefined, options: OpenOptions): Promise<Engine> {
  const [model] = await Promise.all([folder && downloadModel(folder), start()]);
  return call(() => new Engine(model, { weights: options.weights, ratingScale: options.ratingScale }));
}

/** Runs a call into wasm, and gives what it throws a type. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw typed(error, "runtime", "the engine failed");
  }
}
