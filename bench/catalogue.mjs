// Builds a generated shop in shards, and prints what a page fetches and how many files there are.
//
//   node bench/catalogue.mjs target/release/hushrec [ITEMS]

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [binary, size = 1_000_000] = process.argv.slice(2);
if (!binary) throw new Error("name the native binary, such as target/release/hushrec");
const ITEMS = Number(size);
/** A session takes this many steps, within a department of this many products. */
const [STEPS, DEPARTMENT] = [5, 100];
const BATCH = 10_000;

let state = 1;
function below(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

const letters = (length) => Array.from({ length }, () => "etaoinshrdlucmfwyp"[below(18)]).join("");
const WORDS = Array.from({ length: 5000 }, () => letters(4 + below(5)));

function product(item) {
  const words = [0, 1, 2].map(() => WORDS[below(WORDS.length)]);
  return `/p/${item}/,${words.join(" ")},${5 + below(200)}\n`;
}

function session(start) {
  const department = start - (start % DEPARTMENT);
  const step = (_, index) => (index ? Math.min(department + below(DEPARTMENT), ITEMS - 1) : start);
  return Array.from({ length: STEPS }, (_, index) => `${start},/p/${step(_, index)}/\n`).join("");
}

const folder = mkdtempSync(join(tmpdir(), "hushrec-bench-"));
function generate(name, header, lineOf) {
  const path = join(folder, name);
  appendFileSync(path, header);
  for (let first = 0; first < ITEMS; first += BATCH) {
    const length = Math.min(BATCH, ITEMS - first);
    appendFileSync(path, Array.from({ length }, (_, index) => lineOf(first + index)).join(""));
  }
  return path;
}

try {
  const out = join(folder, "out");
  const inputs = [
    ...["--items", generate("items.csv", "id,title,price\n", product)],
    ...["--events", generate("events.csv", "session,item\n", session)],
  ];
  // With no floor, few events give full rows.
  const flags = ["--algorithm", "item-knn", "--min-visitors", "1", "--out", out, "--json"];
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  const { items, layout, seconds } = JSON.parse(
    execFileSync(binary, ["build", ...inputs, ...flags], options),
  );
  const files = readdirSync(out, { recursive: true }).filter((path) => statSync(join(out, path)).isFile());
  const manifestBytes = statSync(join(out, "manifest.json")).size;
  console.log({ items, files: files.length, manifestBytes, ...layout, seconds });
} finally {
  rmSync(folder, { recursive: true });
}
