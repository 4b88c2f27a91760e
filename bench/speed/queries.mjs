// Milliseconds for a query with each option, in a batch of the command.

import { join } from "node:path";
import { folder } from "../../tests/e2e/support/site.mjs";
import { catalogue, randomFrom, ratingsCsv, writeLines, zipf } from "./generated.mjs";
import { COMMANDS, rounded, seconds, timed } from "./timing.mjs";

const QUERIES = 2000;
const SLOW = ["sequence", "shelves", "plan", "cover", "blur"];
export const OPTIONS = {
  plain: {},
  diversity: { diversity: 0.3 },
  novelty: { novelty: 0.3 },
  calibration: { calibration: 0.3 },
  boost: { boost: { where: { tags: "tag1" } } },
  bury: { bury: { tags: "tag1" } },
  subProfiles: { subProfiles: 3 },
  sequence: { sequence: true },
  shelves: { shelves: "tags", count: 4 },
  plan: { plan: { slots: [{ tags: "tag1" }, { tags: "tag2" }, { tags: "tag2" }] } },
  cover: { cover: { values: ["tag1", "tag2", "tag3"] } },
  atLeast: { atLeast: { where: { tags: "tag1" }, share: 0.3 } },
  blur: { blur: 0.25, seed: 1, count: 50 },
};

/** Each command builds its own model, by default of 1,000 generated items, and answers histories of 8 and of 50. */
export function queries({ baseline, inputs }) {
  const [root, table] = [folder(), {}];
  const at = (file) => join(root, file);
  const flags = inputs[0] ?? [
    ...["--items", catalogue(at("items.jsonl"), 1000)],
    ...["--events", ratingsCsv(at("ratings.csv"), 1000, 2000)],
  ];
  for (const [name, command] of Object.entries({ ...COMMANDS, ...(baseline && { baseline }) })) {
    timed(".", command, ["build", ...flags, "--layout", "single", "--out", at(name)]);
    const popular = ["recommend", at("native"), "--history", "", "--count", 1000];
    const ids = JSON.parse(timed(root, COMMANDS.native, popular).stdout).items.map(({ id }) => id);
    function batch(count, options, length) {
      const random = randomFrom(5);
      const history = () => Array.from({ length }, () => ids[zipf(random, ids.length)]);
      writeLines(at("batch.jsonl"), count, () => JSON.stringify({ history: history(), ...options }));
      return seconds(root, command, ["recommend", name, "--batch", "batch.jsonl"]);
    }
    const start = batch(1, {}, 1);
    for (const [option, query] of Object.entries(OPTIONS)) {
      const count = SLOW.includes(option) ? QUERIES / 10 : QUERIES;
      const time = (length) => [
        `${name}, ${length}`,
        rounded((1000 * (batch(count, query, length) - start)) / count),
      ];
      table[option] = { ...table[option], ...Object.fromEntries([8, 50].map(time)) };
    }
  }
  return table;
}
