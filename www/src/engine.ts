// Loads the wasm engine and a published model.

import init, { Engine } from "wasm:engine";
import { download, engineUrl, MISSING_ADVICE, scorersUrl, shardsUrl } from "./assets.js";
import { engineCall, typed, wasmRefused } from "./errors.js";
import { type Build, rootOf } from "./manifest.js";
import type { OpenOptions } from "./types.js";

/** False in the script of a sharded folder, whose pages have an engine of their own. The build writes it. */
declare const PRELOADS: boolean;

/** After this many milliseconds of reading a model, the page gets a turn. */
const SLICE = 5;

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

/**
 * A model's body, between the nine bytes of its header and the four of its checksum. The browser unpacks it
 * faster than the engine could, and in no bytes of code. The engine checks the file, and says what is wrong.
 */
export async function unpacked(file?: Uint8Array): Promise<Uint8Array | undefined> {
  if (!file) return;
  const packed = new globalThis.Response(file.slice(9, -4)).body;
  const stream = packed?.pipeThrough(new DecompressionStream("deflate-raw"));
  const body = await new globalThis.Response(stream).arrayBuffer().catch(() => undefined);
  return body && new Uint8Array(body);
}

export async function loadEngines(build: Build | undefined, options: OpenOptions): Promise<Engines> {
  const modelUrl = build && new URL(build.manifest.model, build.folder);
  // With no published model there will be one of the device's, of any kind.
  const starting = build ? startSmall() : startFull();
  const [model, First] = await Promise.all([modelUrl && download(modelUrl, "model"), starting]);
  const body = await unpacked(model);
  async function make({ Engine: Kind }: { Engine: typeof Engine }): Promise<Engine> {
    const { weights, ratingScale } = options;
    let since = performance.now();
    const engine = engineCall(() => new Kind(model, body, build && rootOf(build), { weights, ratingScale }));
    for (let isLoading = true; isLoading; ) {
      if (performance.now() - since > SLICE) {
        await new Promise((resume) => setTimeout(resume));
        since = performance.now();
      }
      isLoading = engineCall(() => engine.advance());
    }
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
