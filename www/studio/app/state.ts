// What the views share.

import type { Outcome } from "hushrec";
import type { Files } from "../lib/paths.js";
import type { Sweep } from "../panels/figures.js";
import type { Measured, Options, Overview, Source } from "../types.js";

/** A value that views follow. */
export class Watched<Value> {
  #value: Value;
  #watchers: ((value: Value) => void)[] = [];

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** Calls `watcher` now and after each change. */
  watch(watcher: (value: Value) => void): void {
    this.#watchers.push(watcher);
    watcher(this.#value);
  }
}

const versions = new WeakMap<Files, number>();
let lastVersion = 0;

export function sourceOf(files: Files, options: Options): Source {
  const version = versions.get(files) ?? ++lastVersion;
  versions.set(files, version);
  return { files, version, options };
}

export interface Model {
  label: string;
  bytes: Uint8Array;
  /** The fields that every query gets. */
  defaults?: object;
}

/** An algorithm with its settings, and how far it has come. */
export interface Run {
  label: string;
  holdsHistories: boolean;
  isBaseline: boolean;
  /** The options that choose and limit its model. */
  options: Options;
  status: "waiting" | "running" | "done" | "failed" | "cancelled";
  model?: Model;
  evaluation?: Measured;
  sweeps?: Sweep[];
  problem?: string;
}

/** What has been read. The options of its source are those that all compared algorithms share. */
export const data = new Watched<{ source: Source; overview: Overview } | undefined>(undefined);
export const runs = new Watched<Run[]>([]);
/** The model of `hushrec studio DIR`. */
export const opened = new Watched<Model | undefined>(undefined);

/** A run's own outcomes, without those of the baseline that it was measured beside. */
export function outcomesOf({ evaluation }: Run): Outcome[] {
  const results = evaluation?.results ?? [];
  return results.filter(({ algorithm }) => algorithm === results.at(-1)?.algorithm);
}

/** Those that have a model, the most accurate first. Where nothing was measured, the baseline is last. */
export function trainedRuns(): Run[] {
  const accuracy = (run: Run) => outcomesOf(run)[0]?.metrics["ndcg@10"]?.value ?? 0;
  return runs.value
    .filter((run) => run.model)
    .sort((a, b) => accuracy(b) - accuracy(a) || Number(a.isBaseline) - Number(b.isBaseline));
}
