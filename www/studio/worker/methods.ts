// What a worker can be asked. Each takes the arguments of the command that it is a step of.

import { choices, mapOf, Player, Workbench } from "wasm:cli";
import { zipSync } from "fflate";
import type { Evaluation, Query, Recommendation } from "hushrec";
import type { Choices, ItemMap, Overview, Preview, Shown } from "../types.js";
import { bytesOf, type Files, fetchRuntime, mount } from "./host.js";

let workbench: Workbench | undefined;
const players = new Map<string, Player>();

function bench(): Workbench {
  workbench ??= Workbench.create();
  return workbench;
}

function player(name: string): Player {
  const opened = players.get(name);
  if (!opened) throw { message: `${name} is not open` };
  return opened;
}

export const methods = {
  choices: (): Choices => JSON.parse(choices()),

  preview(file: Blob, encoding: string): Preview {
    mount(new Map([["file", file]]));
    return JSON.parse(bench().preview("file", encoding));
  },

  read(files: Files, args: string[]): Overview {
    mount(files);
    return JSON.parse(bench().read(args));
  },

  fit(args: string[]): { bytes: Uint8Array; notes: string[] } {
    const fitted = bench().fit(args);
    const { bytes, notes } = fitted;
    fitted.free();
    return { bytes, notes };
  },

  evaluate: (args: string[]): Evaluation => JSON.parse(bench().evaluate(args)),

  /** The folder of `build`, as a zip. */
  async publish(args: string[], model: Uint8Array): Promise<Blob> {
    await fetchRuntime();
    const written: Files = new Map();
    mount(written);
    bench().publish(args, model);
    // Within a site's folder, the zip starts at `hushrec/` all the same.
    const entries = [...written].map(([path, blob]) => [
      path.slice(path.lastIndexOf("hushrec/")),
      bytesOf(blob),
    ]);
    return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
  },

  open(name: string, model: Uint8Array): { algorithm: string; items: number } {
    const opened = new Player(model);
    players.get(name)?.free();
    players.set(name, opened);
    return JSON.parse(opened.facts());
  },

  search: (name: string, words: string, count: number): Shown[] =>
    JSON.parse(player(name).search(words, count)),

  recommend: (name: string, query: Query): { items: Recommendation[]; unknown: string[] } =>
    JSON.parse(player(name).recommend(JSON.stringify(query))),

  map: (model: Uint8Array): ItemMap => JSON.parse(mapOf(model)),
};
