// Builds a model for each algorithm that the command line lists.

import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const CLI = fileURLToPath(new URL("../../../pkg/cli.js", import.meta.url));

const hushrec = async (...args) => (await promisify(execFile)(process.execPath, [CLI, ...args])).stdout;

/** Each algorithm, with the path that its model is served at. */
export async function listAlgorithms() {
  return JSON.parse(await hushrec("algorithms", "--json")).map(({ name, about, holdsHistories }) => ({
    name,
    about,
    holdsHistories,
    model: name === "auto" ? "/hushrec/" : `/models/${name}/`,
  }));
}

export async function buildModels(algorithms, { events, items, root }) {
  const waiting = [...algorithms];
  async function work() {
    while (waiting.length) {
      const { name, model, holdsHistories } = waiting.shift();
      // Generated histories belong to nobody, so they may be published.
      const consent = holdsHistories ? ["--publish-histories"] : [];
      const files = ["--events", events, "--items", items, "--out", join(root, model)];
      // The elements use the default model, so only that is asked for questions.
      const questions = name === "auto" ? ["--questions"] : [];
      await hushrec("build", ...files, "--algorithm", name, ...consent, ...questions);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
