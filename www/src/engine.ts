// Loads the wasm engine and a published model.

import init, { Engine } from "wasm:engine";
import { download, engineUrl, isForeign, MISSING_ADVICE, scorersUrl } from "./assets.js";
import { typed, wasmRefused } from "./errors.js";
import type { Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";

export interface Engines {
  first: Engine;
  /** The same model in the engine that has every scorer. */
  full(): Promise<Engine>;
}

/** Keeps what `load` gives, but tries again after a failure. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

async function start(url: URL, bindings: Promise<Bindings> | Bindings): Promise<typeof Engine> {
  const [bytes, loaded] = await Promise.all([download(url, "runtime"), bindings]);
  await loaded.default({ module_or_path: bytes }).catch((error) => {
    throw wasmRefused(error);
  });
  return loaded.Engine;
}

type Bindings = {
  default: (options: { module_or_path: Uint8Array }) => Promise<unknown>;
  Engine: typeof Engine;
};

const startSmall = once(() => start(engineUrl(), { default: init, Engine }));
const startFull = once(() =>
  start(
    scorersUrl(),
    import("./scorers.js").catch((error) => {
      throw typed(error, "runtime", `the scorers cannot be imported; ${MISSING_ADVICE}`);
    }),
  ),
);

/** Starts the engine's download, so that it runs beside the manifest's. `loadEngines` reports a failure. */
export function preloadEngine(): void {
  startSmall().catch(() => {});
}

export async function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines> {
  const modelUrl = build && new URL(build.manifest.model, build.folder);
  // With no published model there will be one of the device's, of any kind.
  const starting = build ? startSmall() : startFull();
  const [model, First] = await Promise.all([modelUrl && download(modelUrl, "model"), starting]);
  const { folder, manifest } = build ?? {};
  const root =
    folder && manifest?.site && !isForeign(folder) ? new URL(manifest.site, folder).pathname : undefined;
  const make = (Kind: typeof Engine) =>
    call(() => new Kind(model, root, { weights: options.weights, ratingScale: options.ratingScale }));
  const full = once(() => startFull().then(make));
  try {
    return { first: build ? make(First) : await full(), full };
  } catch (error) {
    if ((error as { cause?: { code?: string } }).cause?.code !== "scorers") throw error;
    return { first: await full(), full };
  }
}

/** Runs a call into wasm, and gives what it throws a type. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw typed(error, "runtime", "the engine failed");
  }
}
