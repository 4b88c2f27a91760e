// Loads the wasm engine and a published model.

import init, { Engine } from "wasm:engine";
import { download, engineUrl, MISSING_ADVICE, scorersUrl, shardsUrl } from "./assets.js";
import { engineCall, typed, wasmRefused } from "./errors.js";
import { type Build, rootOf } from "./manifest.js";
import { inSteps, pace, warmUp } from "./pace.js";
import type { OpenOptions } from "./types.js";
import { unpacked } from "./unpack.js";

export { unpacked };

/** False in the script of a sharded folder, whose pages have an engine of their own. The build writes it. */
declare const PRELOADS: boolean;

/** What an engine answers, whether its model is one file or shards. */
export type Answering = Pick<Engine, "recommend" | "predict" | "item" | "weights" | "setDeviceModel">;

export interface Engines {
  first: Answering;
  /** The same model in the engine that has every scorer. */
  full(): Promise<Answering>;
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

interface Bindings {
  default(options: { module_or_path: Uint8Array }): Promise<unknown>;
}

async function start<Loaded extends Bindings>(url: URL, bindings: Promise<Loaded> | Loaded): Promise<Loaded> {
  const importing = Promise.resolve(bindings).catch((error) => {
    throw typed(error, "runtime", `the script of ${url} cannot be imported; ${MISSING_ADVICE}`);
  });
  const [bytes, loaded] = await Promise.all([download(url, "runtime"), importing]);
  await loaded.default({ module_or_path: bytes }).catch((error) => {
    throw wasmRefused(error);
  });
  return loaded;
}

const startSmall = once(() => start(engineUrl(), { default: init, Engine }));
const startFull = once(() => start(scorersUrl(), import("./scorers.js")));
export const startSharded = once(() => start(shardsUrl(), import("./sharded/index.js")));

/** Starts the engine's download, so that it runs beside the manifest's. `loadEngines` reports a failure. */
export function preloadEngine(): void {
  if (PRELOADS) startSmall().catch(() => {});
}

/** Whether the default engine has met a part that only the full one reads. */
export const needsScorers = (error: unknown) =>
  (error as { cause?: { code?: string } }).cause?.code === "scorers";

export async function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines> {
  const modelUrl = build && new URL(build.manifest.model, build.folder);
  // With no published model there will be one of the device's, of any kind.
  const starting = build ? startSmall() : startFull();
  const [model, First] = await Promise.all([modelUrl && download(modelUrl, "model"), starting]);
  const body = await unpacked(model);
  async function make({ Engine: Kind }: { Engine: typeof Engine }): Promise<Engine> {
    const { weights, ratingScale } = options;
    await pace();
    const engine = engineCall(() => new Kind(model, body, build && rootOf(build), { weights, ratingScale }));
    await inSteps(() => engineCall(() => engine.advance()));
    await warmUp(engine);
    return engine;
  }
  const full = once(() => startFull().then(make));
  try {
    return { first: await (build ? make(First) : full()), full };
  } catch (error) {
    if (!needsScorers(error)) throw error;
    return { first: await full(), full };
  }
}
