// The page of `eval --report`. All data is generated.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/run.mjs";
import { BROWSERS, launch } from "./support/browser.mjs";
import { folder, host, hushrec } from "./support/site.mjs";
import { MARKUP, Page, SHOP } from "./support/studio.mjs";

const root = folder({ "events.csv": SHOP.events, "items.jsonl": SHOP.items });
const flags = ["--algorithm", "item-knn,svd", "--at", "5", "--json", "--report", "report.html"];
const { results } = JSON.parse(
  hushrec(root, "eval", "--events", "events.csv", "--items", "items.jsonl", ...flags),
);
const best = (merit) => results.toSorted((a, b) => merit(b) - merit(a));
const names = (some) => some.map(({ algorithm }) => algorithm);

for (const browser of BROWSERS) {
  test(`in ${browser}, the report opens from a file with the figures of eval`, async (t) => {
    const driver = await launch(browser);
    t.after(() => driver.quit());
    const page = new Page(driver);
    await driver.get(pathToFileURL(join(root, "report.html")).href);

    const accuracy = (result) => result.metrics["ndcg@5"].value;
    await page.has("#ranking tbody th", names(best(accuracy)));
    await page.has(
      "#ranking td.meter span:first-child",
      best(accuracy).map((result) => accuracy(result).toFixed(3)),
    );
    await page.has("figure:has(svg) h3", [
      ...["Accuracy against size", "Accuracy against coverage"],
      ...["The long tail", "Visit lengths", "Activity over time"],
    ]);
    assert.ok((await page.all("#overview th")).includes(MARKUP));
    assert.deepEqual(await page.all("img"), []);

    await page.choose("#accuracy", "AUC");
    await page.has("#ranking tbody th", names(best((result) => result.metrics.auc.value)));
    await page.says("#comparison svg .title", /^AUC$/m);
    await page.press("#ranking th:nth-last-child(3) button");
    await page.has("#ranking tbody th", names(best((result) => -result.bytes)));
    await page.has('[aria-sort="ascending"]', ["Size"]);

    if (browser !== "chromium") return;
    await page.assertAccessible();
    const { origin, requests } = await host(t, root);
    await driver.get(`${origin}/report.html`);
    await page.find("#overview svg");
    assert.deepEqual(
      requests.map(({ path }) => path),
      ["/report.html"],
    );
    // Any other request would break the page's policy, which the browser logs.
    assert.deepEqual(await page.errors(), []);

    await driver.sendDevToolsCommand("Emulation.setScriptExecutionDisabled", { value: true });
    await driver.navigate().refresh();
    assert.match(await driver.getPageSource(), /<pre>Split: time.*\bndcg@5 /s);
  });
}

test("the report names variants, draws sweeps as curves, and tests the dimensions", async (t) => {
  const report = join(root, "variants.html");
  const { results, dimensions } = JSON.parse(
    hushrec(
      join(ROOT, "examples/film-night"),
      ...["eval", "--events", "ratings.csv", "--items", "films.csv", "--split", "k-fold", "--folds", "2"],
      ...["--algorithm", "item-knn", "--context", "company", "--contextual", "camf"],
      ...["--sweep", "novelty", "--sweep", "minConfidence", "--query", '{"diversity": 0.5}'],
      ...["--json", "--report", report],
    ),
  );
  const driver = await launch(BROWSERS[0]);
  t.after(() => driver.quit());
  const page = new Page(driver);
  await driver.get(pathToFileURL(report).href);

  await page.has("#curves h3", [
    "The option novelty: accuracy against coverage",
    "The option novelty: accuracy against novelty",
    "The option minConfidence: accuracy against length shown",
  ]);
  assert.deepEqual((await page.all("#ranking tbody th")).sort(), [
    ...["item-knn", "item-knn, camf", "item-knn, camf, diversity 0.5", "item-knn, diversity 0.5", "popular"],
  ]);
  const steps = results.slice(1).filter(({ variant = "" }) => !/diversity|minConfidence/.test(variant));
  await page.has(
    "#curves figure:first-child tbody th",
    steps.map(({ variant }) => (variant ? `item-knn, ${variant}` : "item-knn")),
  );
  await page.says("#curves figure:first-child .name", /^item-knn: 0.*\nitem-knn, camf: 0.*$/);
  const lines = await page.all("#curves polyline", "points");
  assert.deepEqual(
    lines.map((points) => points.match(/[\d.]+,[\d.]+/g).length),
    Array(6).fill(8),
  );
  const [{ effect, matters }] = dimensions;
  await page.says(
    "#dimensions tbody tr > *",
    RegExp(`^company\n2: .*kids.*\n${(100 * effect).toFixed(2)}%\n.+\n${matters ? "yes" : "no"}$`),
  );
  await page.assertAccessible();
});
