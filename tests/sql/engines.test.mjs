// `npm run test:sql`: sums from DuckDB and from Spark give the lists of a direct build. Spark needs Java 17.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { output, ROOT, run } from "../../scripts/run.mjs";

const ENVIRONMENT = join(ROOT, "target/sql-environment");
const PYTHON = join(ENVIRONMENT, "bin/python");
/** The flags of the direct build that each algorithm's build from counts must equal. */
const DIRECT = { auto: ["--set", "parts=counted"], "sequential-rules": [], popular: [] };
const SPARK = [
  ...["--master local[2]", "--conf spark.sql.shuffle.partitions=2", "--conf spark.ui.enabled=false"],
  "--conf spark.ui.showConsoleProgress=false",
  ...["--conf spark.driver.host=127.0.0.1", "--conf spark.driver.bindAddress=127.0.0.1", "pyspark-shell"],
];
const ODD_ID = 'théière, "large"';

const folder = mkdtempSync(join(tmpdir(), "hushrec-sql-"));
const [events, queries] = [join(folder, "events.csv"), join(folder, "queries.jsonl")];
const binary = process.env.HUSHREC ?? join(ROOT, "target/debug/hushrec");
const hushrec = (...args) => execFileSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** What a generated log lacks, and the SQL must treat as a direct build does. */
function oddRows(items) {
  const rows = [];
  let time = 1_600_010_000.5;
  const add = (user, session, item, pause = 1) => {
    time += pause;
    rows.push(`${user},${session},"${item.replaceAll('"', '""')}",${time}\n`);
  };
  for (let step = 0; step < 300; step++) add("fan", `fan${step % 9}`, items[step % 2]);
  for (let step = 0; step < 2100; step++) add("crawler", "crawl", items[step] ?? `rare${step}`);
  for (let visit = 0; visit < 5; visit++) {
    for (const item of ["alone", items[0]]) add("loner", `loner${visit}`, item);
    add("", `late${visit}`, "signed-in");
    add("late", `late${visit}`, items[1]);
    for (const item of [ODD_ID, items[2], items[3]])
      add(`idle${visit}`, "", item, item === items[3] ? 1800 : 1);
    for (const item of [items[4], items[5]]) add(`twin${visit}`, "shared", item);
  }
  return [...rows, ...rows.slice(-20)].join("");
}

/** The summary of a build, and its answers to the queries. */
function built(name, ...flags) {
  const out = join(folder, name);
  const summary = JSON.parse(hushrec("build", "--out", out, "--json", ...flags));
  const answers = hushrec("recommend", out, "--batch", queries, "--count", "20", "--seen", "include");
  const ids = (line) => JSON.parse(line).items.map((item) => item.id);
  return { summary, lists: answers.trim().split("\n").map(ids) };
}

before(() => {
  if (output(PYTHON, ["--version"]) === undefined)
    run("python3", ["-m", "venv", "--system-site-packages", ENVIRONMENT]);
  run(PYTHON, ["-m", "pip", "install", "--quiet", "--requirement", "tests/sql/requirements.txt"]);
  if (!process.env.HUSHREC) run("cargo", ["build", "--locked"]);

  run("node", ["bench/generate-log.mjs", events, "30000", "--items", "1500", "--users", "300"]);
  const rows = readFileSync(events, "utf8").trim().split("\n").slice(1);
  const steps = rows.map((row) => row.split(",")[2]);
  const items = [...new Set(steps)];
  appendFileSync(events, oddRows(items));
  const histories = [
    ...[...items, ODD_ID, "alone", "signed-in"].map((item) => [item]),
    ...Array.from({ length: 500 }, (_, start) => steps.slice(start * 7, start * 7 + (start % 7))),
  ];
  writeFileSync(queries, histories.map((history) => `${JSON.stringify({ history })}\n`).join(""));
});
after(() => rmSync(folder, { recursive: true }));

for (const engine of ["duckdb", "spark"]) {
  describe(engine, () => {
    const counts = join(folder, engine);
    before(() => {
      const env = { ...process.env, PYSPARK_SUBMIT_ARGS: SPARK.join(" "), SPARK_LOCAL_IP: "127.0.0.1" };
      execFileSync(PYTHON, [join(ROOT, "sql/run.py"), engine, events, counts], { cwd: folder, env });
    });

    for (const [algorithm, flags] of Object.entries(DIRECT)) {
      test(`${algorithm} gives the lists of a direct build`, () => {
        const direct = built("direct", "--events", events, "--algorithm", algorithm, ...flags);
        const counted = built("counted", "--counts", counts, "--algorithm", algorithm);
        assert.ok(direct.lists.length > 1500 && direct.lists.every((list) => list.length === 20));
        assert.equal(counted.summary.items, direct.summary.items);
        assert.deepEqual(counted.summary.notes, direct.summary.notes);
        if (algorithm === "auto")
          assert.match(counted.summary.notes.at(-1), /a ranker fitted to \d+ held-out/);
        assert.deepEqual(counted.lists, direct.lists);
      });
    }
  });
}
