// The page of `eval --report`. All data is generated.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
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
