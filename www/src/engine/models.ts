// An engine with its two models: the one that the site published, and the one that was trained on the device.

import { download } from "../assets.js";
import { type ErrorReporter, engineCall, HushrecError, isForFullEngine } from "../errors.js";
import type { Build } from "../manifest.js";
import { cached, once } from "../once.js";
import type { Strength } from "../store/shorten.js";
import { readSnapshot, type Snapshot } from "../store/snapshot.js";
import type { Store } from "../store/store.js";
import type { OpenOptions, OwnEvent } from "../types.js";
import { needsFullEngine, requireFullEngine } from "./choice.js";
import { decompress } from "./decompress.js";
import { type Engine, type FullEngine, loadFullEngine, loadSmallEngine } from "./load.js";
import { type Bindings, createEngine, readModel } from "./read.js";

const numberOf = (given: unknown) => (given == null ? undefined : Number(given));

export class Models {
  engine: Engine;
  /** Why the engine runs without the device's model, if one is stored that it cannot read. */
  skipped?: HushrecError;
  /** Reads the same published model into the full engine. It is unset once `engine` is that one. */
  #readFull?: () => Promise<FullEngine>;
  /** The stamp of the device's model that the engine has, or has skipped. */
  #deviceStamp?: string;
  #upgrading?: Promise<unknown>;

  constructor(engine: Engine, readFull?: () => Promise<FullEngine>) {
    this.engine = engine;
    this.#readFull = readFull;
  }

  /** A caller's history has not been checked yet, so its fields may be of any type. */
  readonly strengthOf: Strength = ({ type = "view", value, reading }) =>
    this.engine.strength(
      `${type}`,
      numberOf(value),
      numberOf(reading?.seconds),
      numberOf(reading?.words) ?? 0,
    );

  /** Call it only because of the page's code or markup, since the host sees the download. */
  async useFullEngine(): Promise<FullEngine> {
    requireFullEngine();
    const full = await this.#readFull?.();
    if (full && full !== this.engine) {
      this.engine = full;
      this.#readFull = this.#deviceStamp = this.skipped = undefined;
    }
    return this.engine as FullEngine;
  }

  /**
   * Brings the device's model up to date, and gives the stored history. Any tab may have trained or erased since
   * the last query, so the store is read each time. If that fails, the published model still serves.
   */
  async sync(store: Store, withHistory: boolean, report: ErrorReporter): Promise<OwnEvent[]> {
    if (this.#readFull && needsFullEngine()) {
      // It is asked for only once, because the number of queries, and so of retries, can depend on the history.
      this.#upgrading ??= this.useFullEngine().catch(report);
      await this.#upgrading;
    }
    const [engine, known] = [this.engine, this.#deviceStamp];
    const snapshot = await readSnapshot(store, known, withHistory).catch((error): Snapshot => {
      report(error);
      return {};
    });
    const { history = [], stamp, model } = snapshot;
    const body = model && (await decompress(engine, model));
    if (stamp === this.#deviceStamp) return history;
    // Another call has changed the engine or its model meanwhile, so the snapshot is out of date.
    if (engine !== this.engine || known !== this.#deviceStamp) return this.sync(store, withHistory, report);
    this.#setDeviceModel(model, body);
    this.#deviceStamp = stamp;
    return history;
  }

  /** A model that the engine cannot read is left in the store as it is. */
  #setDeviceModel(file?: Uint8Array, body?: Uint8Array): void {
    this.skipped = undefined;
    try {
      engineCall(() => this.engine.setDeviceModel(file, body));
    } catch (cause) {
      const needsFull = isForFullEngine(cause);
      if (!needsFull && (cause as HushrecError).code !== "model") throw cause;
      this.engine.setDeviceModel();
      const advice = needsFull
        ? 'to use it here, set engine="full" or build with --engine full'
        : "train again";
      this.skipped = new HushrecError("model", `the device's model is skipped; ${advice}`, { cause });
    }
  }
}

/** Downloads a model file of `build`, or none, and reads it into the engine that the page has chosen. */
async function readModels(build: Build | undefined, path: string | undefined, options: OpenOptions) {
  const downloading = path ? download(new URL(path, build?.folder), "model") : undefined;
  async function readInto<Made extends Engine>(loading: Promise<Bindings<Made>>): Promise<Made> {
    const [bindings, file] = await Promise.all([loading, downloading]);
    return readModel(createEngine(bindings, build, options), file);
  }
  const readFull = once(() => readInto(loadFullEngine()));
  if (!needsFullEngine()) {
    try {
      return new Models(await readInto(loadSmallEngine()), readFull);
    } catch (error) {
      // The manifest of a folder that another release built may not name the engine.
      if (!isForFullEngine(error)) throw error;
      requireFullEngine();
    }
  }
  return new Models(await readFull());
}

const loaded = new Map<string, Promise<Models>>();

/** Recommenders with the same model file, store and weights share one engine, so that the file is read once. */
export function loadModels(
  build: Build | undefined,
  path: string | undefined,
  store: Store,
  options: OpenOptions,
): Promise<Models> {
  const key = [build?.folder, path, store.name, store.policy.storage, options.weights, options.ratingScale];
  return cached(loaded, JSON.stringify(key), () => readModels(build, path, options));
}
