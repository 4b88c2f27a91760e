// What a worker can be asked. Each step of a build takes all the options of that build.

import {
  choices,
  mapOf,
  Player,
  settingsOf,
  settingsText,
  type TrainedModel,
  Workbench,
  withSettings,
} from "wasm:cli";
import { zipSync } from "fflate";
import type { Query, Recommendation } from "hushrec";
import { type Files, filesAt, segments } from "../lib/paths.js";
import type {
  Choices,
  Findings,
  ItemMap,
  ItemView,
  Measured,
  Options,
  Overview,
  Preview,
  Published,
  Review,
  Source,
} from "../types.js";
import { bytesOf, fetchRuntime, mount } from "./host.js";

let kept: { version: number; workbench: Workbench } | undefined;
const players = new Map<string, Player>();

/** A step writes into a copy of the files, so that it leaves nothing behind for the next. */
function on<Result>(
  { files, version, options }: Source,
  work: (workbench: Workbench, options: string, files: Files) => Result,
) {
  if (kept?.version !== version) {
    kept?.workbench.free();
    kept = { version, workbench: Workbench.create() };
  }
  const copy = new Map(files);
  mount(copy);
  return work(kept.workbench, JSON.stringify(options), copy);
}

function unwrapped(trained: TrainedModel) {
  const { bytes, notes, noisyCounts, review } = trained;
  trained.free();
  return { bytes, notes, noisyCounts, review };
}

const parsed = (toml: string): { toml: string; settings: Options } => ({
  toml,
  settings: JSON.parse(settingsOf(toml)),
});

function getPlayer(name: string): Player {
  const opened = players.get(name);
  if (!opened) throw { message: `${name} is not open` };
  return opened;
}

export const methods = {
  choices: (): Choices => JSON.parse(choices()),

  settings: (file: Blob) => parsed(settingsText(bytesOf(file))),

  withSettings: (toml: string, settings: Options) => parsed(withSettings(toml, JSON.stringify(settings))),

  preview: (file: Blob, encoding: string): Preview =>
    on({ files: new Map([["file", file]]), version: 0, options: {} }, (workbench) =>
      JSON.parse(workbench.preview("file", encoding)),
    ),

  overview: (source: Source): Overview =>
    on(source, (workbench, options) => JSON.parse(workbench.overview(options))),

  results: (source: Source): Findings | null =>
    on(source, (workbench, options) => JSON.parse(workbench.results(options))),

  train: (source: Source): Uint8Array =>
    on(source, (workbench, options) => unwrapped(workbench.train(options)).bytes),

  review(source: Source): { review: Review; bytes: Uint8Array; notes: string[] } {
    const { review, bytes, notes } = on(source, (workbench, options) => unwrapped(workbench.review(options)));
    return { review: JSON.parse(review), bytes, notes };
  },

  evaluate: (source: Source, protocol: Options): Measured =>
    on(source, (workbench, options) => JSON.parse(workbench.evaluate(options, JSON.stringify(protocol)))),

  /** The folder of `build` as a zip, and the noisy counts that it was made from. */
  async publish(source: Source): Promise<Published & { zip: Blob; noisyCounts?: Blob }> {
    await fetchRuntime();
    return on(source, (workbench, options, files) => {
      const { noisyCounts } = unwrapped(workbench.train(options));
      const published: Published = JSON.parse(workbench.publish(options));
      const folder = segments(published.out).at(-1) ?? "hushrec";
      const entries = [...filesAt(files, published.out)].map(([path, blob]) => [
        `${folder}/${path}`,
        bytesOf(blob),
      ]);
      const zip = new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
      return { ...published, zip, noisyCounts: noisyCounts && new Blob([noisyCounts.slice()]) };
    });
  },

  open(name: string, model: Uint8Array): { algorithm: string; items: number } {
    const opened = new Player(model);
    players.get(name)?.free();
    players.set(name, opened);
    return JSON.parse(opened.description());
  },

  search: (name: string, words: string, count: number): ItemView[] =>
    JSON.parse(getPlayer(name).search(words, count)),

  recommend: (
    name: string,
    query: Omit<Query, "defaults"> & { defaults?: object },
  ): { items: Recommendation[]; unknown: string[] } =>
    JSON.parse(getPlayer(name).recommend(JSON.stringify(query))),

  map: (model: Uint8Array): ItemMap => JSON.parse(mapOf(model)),
};
