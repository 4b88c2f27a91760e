// Times the trainers natively and as wasm, each beside the library that it is compared with.
//
//   cargo build --release
//   node bench/training.mjs events.csv.gz [als bpr …]    # columns `user` and `item`; see bench/peers.py

import { join, resolve } from "node:path";
import { ROOT } from "../scripts/run.mjs";
import { CLI, folder, succeed } from "../tests/e2e/support/site.mjs";

const JOBS = {
  als: ["factors=64", "iterations=15", "alpha=1"],
  bpr: ["factors=64", "iterations=30"],
  "item-knn": ["neighbours=100"],
  svd: ["factors=64"],
  ease: [],
};
const NATIVE = [join(ROOT, "target/release/hushrec")];
const WASM = [process.execPath, CLI];
const [file, ...named] = process.argv.slice(2);
const [events, out] = [resolve(file), folder()];

/** The best of three. */
function fitSeconds([program, ...start], job, threads, floor) {
  const args = [...start, "build", "--events", events, "--algorithm", job, "--layout", "single", "--json"];
  args.push("--threads", threads, "--min-visitors", floor, ...JOBS[job].flatMap((setting) => ["--set", setting]));
  return Math.min(...[1, 2, 3].map(() => JSON.parse(succeed(out, program, args.map(String))).seconds.fit));
}

const rounded = (number) => Number(number.toFixed(2));
const table = {};
for (const job of named.length ? named : Object.keys(JOBS)) {
  const peer = Number(succeed(ROOT, "python3", ["bench/peers.py", job, events]));
  // The peers have no visitor floor, so both are shown.
  for (const floor of [1, 3]) {
    const native = fitSeconds(NATIVE, job, 1, floor);
    table[`${job}, floor ${floor}`] = {
      "peer, s": rounded(peer),
      "native / peer": rounded(native / peer),
      "wasm / peer": rounded(fitSeconds(WASM, job, 1, floor) / peer),
      "gain of 2 threads": rounded(native / fitSeconds(NATIVE, job, 2, floor)),
    };
  }
}
console.table(table);
