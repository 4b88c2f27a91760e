// An owner finds what is wrong with their lists in the studio, and mends it. All data is generated.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { Key } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { BROWSERS, eventually, launch, linksOf, onceAmong } from "./support/browser.mjs";
import { allDrawn } from "./support/elements.mjs";
import { folder, host, page as html, hushrec, writeFiles } from "./support/site.mjs";
import { MARKUP, Page, SHOP, serveStudio, wideLog } from "./support/studio.mjs";

const TOPICS = {
  tea: "Steep green tea leaves in a warm teapot, and pour the tea through a strainer into cups.",
  tent: "Pitch the tent on level ground, peg the guy lines, and keep the stove outside the tent.",
};
const article = (title, text, head = "") =>
  html(`<main><h1>${title}</h1><p>${text}</p></main>`, `<title>${title}</title>${head}`);
const textOf = (topic, tree) => `${TOPICS[topic]} ${`Think of ${tree}${topic}. `.repeat(8)}`;
const SETTINGS = "# Ours\nsite = 'public'\ninject = true\n";

/** Two topics of six pages, a near copy of one, a draft, and a page about nothing of the kind. */
const site = () =>
  folder({
    ...Object.fromEntries(
      Object.keys(TOPICS).flatMap((topic) =>
        ["alder", "birch", "cedar", "larch", "maple", "rowan"].map((tree) => [
          `public/${topic}-${tree}/index.html`,
          article(`${topic} ${tree}`, textOf(topic, tree)),
        ]),
      ),
    ),
    "public/tea-alder/old/index.html": article("First draft", `${textOf("tea", "alder")}Done.`),
    "public/draft/index.html": article("Draft", TOPICS.tea, '<meta name="robots" content="noindex">'),
    "public/jazz/index.html": article(
      "Jazz",
      "Trumpets improvise over syncopated chords, night after night.",
    ),
    "hushrec.toml": SETTINGS,
  });

for (const browser of BROWSERS) {
  describe(`mending lists in ${browser}`, () => {
    const once = onceAmong(browser);
    let driver;
    let page;
    before(async () => {
      driver = await launch(browser);
      page = new Page(driver);
    });
    after(() => driver?.quit());

    async function open(t, root = ROOT) {
      const server = await serveStudio(root);
      t.after(server.kill);
      await page.open(server.url);
    }
    const listed = () => page.all("#list h3 a", "data-id");
    async function step(selector, said) {
      await page.press(selector);
      await page.says("#step", said);
      await page.settled();
    }

    test("the weakest list is found, mended, built and seen on the site", async (t) => {
      const root = site();
      await open(t, root);
      await page.has(".view:not([hidden])", ["lists"], "data-view");
      await page.has(".findings .count", ["1", "2", "1", "1", "14"]);
      await page.has("#weak li:first-child a, #unshown li:first-child a", ["/jazz/", "/jazz/"], "data-id");
      await page.has("#duplicates a", ["/tea-alder/", "/tea-alder/old/"], "data-id");
      await page.says("#skipped details", /noindex.*draft\/index.html/);
      await page.assertAccessible();
      await step("#duplicates li li:last-child button", /^Excluded “First draft”\. \d+ lists? changed\.$/);
      await page.has("#duplicates .count, #public .count", ["0", "13"]);

      await page.press("#weak a", Key.ENTER);
      await page.says("#page", /4 of 4 results have little to do with it/);
      const [first, ...others] = await listed();
      await step("#list li:first-child button:nth-child(2)", /^Hid “.+” on “Jazz”\. 1 list changed\.$/);
      assert.deepEqual((await listed()).slice(0, 3), others);
      await page.press("#pin-search", "tent rowan");
      await page.has("#pin-search-hits .item", ["/tent-rowan/"], "data-id");
      await step("#pin-search-hits .item", /^Pinned “tent rowan” on “Jazz”\. 1 list changed\.$/);
      await page.says("#changed", /JazzIn: tent rowan\./);
      await page.says("#list li:first-child", /tent rowan.*Pinned by you/);
      await page.assertAccessible();
      const mended = await listed();
      await step("#undo", /^Undone: Pinned.* 1 list changed\.$/);
      assert.notEqual((await listed())[0], "/tent-rowan/");
      await step("#redo", /^Pinned.* changed\.$/);

      await page.assertEqualsBuild(root, join(root, "public"));
      await page.has("#toml", [
        `${SETTINGS}exclude = ["tea-alder/old/index.html"]\n\n[lists."/jazz/"]\nhide = ["${first}"]\npin = ["/tent-rowan/"]\n`,
      ]);
      const { origin } = await host(t, join(root, "public"));
      await driver.get(`${origin}/jazz/`);
      await allDrawn(driver);
      assert.deepEqual(
        (await linksOf(driver)).map(({ href }) => new URL(href, origin).pathname),
        mended,
      );
    });

    once("a double click hides one item, and a rule is found under any spelling", async (t) => {
      const rules = '[lists."/tea-birch/index.html"]\npin = "/jazz"\n';
      await open(t, writeFiles(site(), { "hushrec.toml": SETTINGS + rules }));
      await page.built();
      await page.press("#page-search", "tea birch");
      await page.has("#page-search-hits .item", ["/tea-birch/"], "data-id");
      await page.press("#page-search-hits .item");
      await page.says("#list li:first-child", /Jazz.*Unpin/);
      await step("#list li:first-child button", /^Took back.* changed\.$/);
      await page.has("#toml", [SETTINGS]);

      const click = (detail) =>
        document
          .querySelector("#list button:nth-child(2)")
          .dispatchEvent(new MouseEvent("click", { detail }));
      await page.run(click, 1);
      await page.says("#step", /^Hid.* changed\.$/);
      await page.run(click, 2);
      await step("#page .spread button", /^Hid “tea birch” in every list\. \d+ lists changed\.$/);
      assert.equal((await page.all("#rules li")).length, 1);
    });

    once("files and their hushrec.toml may come in any order, and from any folder", async (t) => {
      const files = { "data/logs/may.csv": SHOP.events, "data/items.jsonl": SHOP.items };
      const toml = "\uFEFFevents = 'data/logs/*.csv'\r\nitems = 'data/items.jsonl'\r\nmin_visitors = 4\r\n";
      const root = folder({ ...files, "hushrec.toml": toml });
      await open(t);
      await page.give(root, "data/logs/may.csv");
      await page.built();
      await page.give(root, "hushrec.toml");
      await page.says("#inputs", /data\/items.jsonl is missing/);
      await page.says("#build-problem", /items.jsonl/);
      await page.give(root, "data/items.jsonl");
      await page.built();
      await page.has("#inputs b", ["data/items.jsonl", "data/logs/*.csv"]);
      await page.assertEqualsBuild(root);

      await page.go("lists");
      await page.run(() => location.assign("#lists/door"));
      await page.has("#page h2", [MARKUP]);
      assert.deepEqual(await page.all("main img"), []);
      await page.give(folder({ "hushrec.toml": "sites = 'public'" }), "hushrec.toml");
      await page.says("#reading-problem", /hushrec.toml: unknown key sites; did you mean site/);
    });

    once("every flag of build has a field, and the rare ones work", async (t) => {
      const files = { "events.csv": SHOP.events, "items.jsonl": SHOP.items };
      const root = folder({ ...files, "hushrec.toml": "events = 'events.csv'\nitems = 'items.jsonl'\n" });
      await open(t, root);
      await page.built();
      const fields = (await page.all("#settings [name], #reading [name]", "name")).map(
        (name) => name.split(".")[0],
      );
      const flags = [...hushrec(root, "build", "--help").matchAll(/^ +--([a-z-]+)/gm)].map(
        ([, flag]) => flag,
      );
      assert.deepEqual(flags.filter((flag) => !fields.includes(flag)).sort(), [
        "config",
        "counts",
        "events",
        "items",
      ]);

      await page.go("settings");
      await page.choose('#settings [name="budget"]', "plenty");
      await page.says("#settings-problem", /invalid value 'plenty' for --budget/);
      await page.set("threads", "2");
      await page.set("query", '{"atMost":{"tags":2}}');
      await page.says("#step", /\d+ lists changed/);
      await page.set("context", "weekday");
      await page.assertEqualsBuild(root);

      await page.choose('#settings [name="epsilon"]', "3");
      await page.says("#build-problem", /--epsilon cannot be used with --context/);
      await page.find("#download:disabled");
      await page.set("context", "");
      await page.set("noisy-counts", "counts.json");
      const zip = await page.download("#download");
      writeFiles(root, { "counts.json": await page.download("#save-counts") });
      await page.assertEqualsBuild(root, root, zip);
    });

    once("a long build shows its progress, and can be cancelled and undone", async (t) => {
      await open(
        t,
        folder({
          "wide.csv": wideLog(),
          "hushrec.toml": "events = 'wide.csv'\nalgorithm = 'svd'\n[set]\nfactors = 8",
        }),
      );
      await page.built();
      // With these settings the fit far outlasts the test.
      await page.choose('#settings [name="set.iterations"]', "1000");
      await page.choose('#settings [name="set.factors"]', "512");
      await page.says("#toml", /512/);
      await page.has("#job", ["Training svd"]);
      await page.find(".job progress[value]");
      await eventually(async () => {
        await page.run(() => document.querySelector("#cancel").click());
        assert.deepEqual(await page.all("#build-problem"), ["The build was cancelled."]);
      });
      await page.settled();
      await page.press("#undo");
      await page.says("#step", /^Undone: Changed set.factors/);
      await step("#undo", /^Undone: Changed set.iterations\. .* changed\.$/);
      await page.has('#build-problem, #undo[aria-disabled="true"]', ["Undo", ""]);
    });
  });
}
