// What the devices' reports tell, in the npm command, in the page of `results --report` and in the studio.
// All reports are generated, by the code that a page runs.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { exportsOf } from "../../scripts/bundle.mjs";
import { ROOT } from "../../scripts/run.mjs";
import { BROWSERS, launch } from "./support/browser.mjs";
import { folder, hushrec } from "./support/site.mjs";
import { Page, SHOP, serveStudio } from "./support/studio.mjs";

const { drawReport } = await exportsOf(join(ROOT, "www/src/reports/mechanism.ts"));

let seed = 1;
/** Park and Miller's generator. */
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Of ten devices, eight see a list and four click it. Three of those click `for-you`, and prefer the second side. */
function gatheredBy(device) {
  const place = device % 10;
  if (place >= 8) return undefined;
  const list = { key: 0, kind: place < 3 ? "for-you" : "next", clicked: place < 4 };
  return { list, comparison: { name: "spring", lead: [-1, -1, -1, 1][place] ?? 0 } };
}

const REPORTS = Array.from({ length: 6000 }, (_, device) =>
  drawReport({ epsilon: 4, comparison: "spring" }, gatheredBy(device), random),
);
const request = (visitor, target) =>
  `192.0.2.${visitor % 200} - - [01/Mar/2026:10:00:00 +0000] "GET ${target} HTTP/1.1" 200 3 "-" "Firefox/140.0"`;
const views = [1, 2, 3].flatMap((visitor) => [request(visitor, "/a/"), request(visitor, "/b/")]);
const root = folder({
  "access.log.gz": gzipSync(
    [...views, ...REPORTS.map((report, device) => request(device, `/hushrec/report.txt?${report}`))].join(
      "\n",
    ),
  ),
  "few.csv": "property,value,visitors,events\nreport,hushrec1_2_use_seen,9,12\n",
  "german.csv": "Bericht,Anzahl\nhushrec1_2_use_seen,12\n",
  "events.csv": SHOP.events,
});

let driver;
let page;
let studio;
before(async () => {
  [driver, studio] = await Promise.all([launch(BROWSERS[0]), serveStudio(ROOT)]);
  page = new Page(driver);
});
after(() => Promise.all([driver?.quit(), studio?.kill()]));

/** Checks that the page has the title and the text of each finding that the command prints for a file. */
async function assertShowsResultsOf(file) {
  const printed = [...hushrec(root, "results", file).matchAll(/^(?!Read| )(.+?): (.+)/gm)];
  const captions = printed.flatMap(([, title, text]) => [title.replaceAll("`", ""), text]);
  assert.ok(captions.length >= 6);
  await page.has("#results figcaption > *", captions);
}

test("the command finds the truth behind the browser's reports", () => {
  const results = JSON.parse(hushrec(root, "results", "access.log.gz", "--json"));
  assert.deepEqual([results.reports, results.dropped, results.comparisons[0].winner], [6000, {}, "second"]);
  for (const [{ low, high, needed }, truth] of [
    [results.seen, 0.8],
    [results.clickRate, 0.5],
    [results.kinds[0], 0.75],
    [results.comparisons[0].first, 0.25],
  ]) {
    assert.ok(
      low < truth && truth < high && high - low < 0.2 && needed === null,
      `${low}, ${truth}, ${high}`,
    );
  }
});

test("--report draws each share on its interval", async () => {
  const { clickRate } = JSON.parse(hushrec(root, "results", "access.log.gz", "--json", "--report", "a.html"));
  await driver.get(pathToFileURL(join(root, "a.html")).href);
  await assertShowsResultsOf("access.log.gz");
  await page.says("#results figure:nth-child(3) .share text", /^for-you\nnext\n/);

  const chart = "#results figure:nth-child(2)";
  const numbers = async (selector, attribute) =>
    (await page.all(`${chart} ${selector}`, attribute)).map(Number.parseFloat);
  const [places, percents] = [await numbers(".axes text", "x"), await numbers(".axes text")];
  const shareAt = ([x]) => ((x - places[0]) / (places[1] - places[0])) * (percents[1] / 100);
  for (const [name, selector, attribute] of [
    ["estimate", ".share circle", "cx"],
    ["low", ".share line", "x1"],
    ["high", ".share line", "x2"],
  ]) {
    assert.ok(Math.abs(shareAt(await numbers(selector, attribute)) - clickRate[name]) < 1e-6, name);
  }
  await page.assertAccessible();
});

test("the studio shows the same beside a log's events, and can turn reports on", async () => {
  await page.open(studio.url);
  await page.give(root, "access.log.gz");
  await page.built();
  await page.go("data");
  await assertShowsResultsOf("access.log.gz");
  await page.says("#overview dd", /^2\n6\n/);
  await page.assertAccessible();

  await page.built();
  await page.go("settings");
  await page.press("#settings summary");
  await page.press('[name="reports"]');
  await page.says("#toml", /^reports = true$/m);
});

test("the studio reads an export for its reports alone, and draws nothing from too few", async () => {
  await page.open(studio.url);
  await page.give(root, "events.csv");
  await page.find("#overview");
  assert.deepEqual(await page.all("#results"), []);

  await page.give(root, "few.csv");
  await assertShowsResultsOf("few.csv");
  await page.says("#results", /Too few reports: about \d+/);
  await page.find("#overview");
  assert.deepEqual(await page.all("#results svg, .problem:not(:empty)"), []);

  await page.give(root, "german.csv");
  await page.says("#reports-problem", /the column Anzahl may count the events/);
  await page.find("#overview");
});
