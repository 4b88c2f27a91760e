// The studio's workers. Playing has its own, so it goes on while the bench trains, and survives a cancel.

import { Remote } from "./remote.js";
import { type Model, type Source, Watched } from "./state.js";

/** Reads the files and trains. */
export const bench = new Remote();
/** Holds the models to play with, and does other short work. */
export const stage = new Remote();
/** Lays out maps. */
export const surveyor = new Remote();

/** What the bench is doing, if anything. */
export const job = new Watched<{ label: string; done?: number } | undefined>(undefined);

bench.onProgress = (progress) => {
  if (job.value) job.value = progress;
};

let running: object | undefined;

/** Shows `work` as the bench's job until it ends or a later one takes its place. */
export async function asJob(label: string, work: () => Promise<void>): Promise<void> {
  const own = {};
  [running, job.value] = [own, { label }];
  try {
    await work();
  } finally {
    if (running === own) job.value = undefined;
  }
}

/** The files are read once, and again only if the worker was lost. */
export const read = (source: Source) =>
  bench.once(source, () => bench.call("read", source.files, source.args));

export const staged = (model: Model) => stage.once(model, () => stage.call("open", model.label, model.bytes));
