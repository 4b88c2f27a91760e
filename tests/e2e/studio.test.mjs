// The studio, used as an owner uses it. All data is generated.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Key } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { BROWSERS, eventually, launch, onceAmong } from "./support/browser.mjs";
import { builtSite, EVENTS, jsonLines } from "./support/fixtures.mjs";
import { folder, host, page as html, hushrec, writeFiles } from "./support/site.mjs";
import { largeCatalogue, MARKUP, Page, SHOP, serveStudio, wideLog } from "./support/studio.mjs";

const ALGORITHMS = JSON.parse(hushrec(ROOT, "algorithms", "--json")).map(({ name }) => name);
const INPUTS = ["--events", "events.csv.gz", "--items", "items.jsonl"];
const shop = () => folder({ "events.csv.gz": gzipSync(SHOP.events), "items.jsonl": SHOP.items });

for (const browser of BROWSERS) {
  describe(`the studio in ${browser}`, () => {
    const once = onceAmong(browser);
    const inChromium = browser === "chromium" ? test : () => {};
    let driver;
    let page;
    let server;
    before(async () => {
      [driver, server] = await Promise.all([launch(browser), serveStudio(ROOT)]);
      page = new Page(driver);
    });
    after(() => Promise.all([driver?.quit(), server?.kill()]));

    async function openWith(root, ...names) {
      await page.open(server.url);
      await page.give(root, ...names);
    }

    test("on a plain host, it goes from files to the folder that build writes", async (t) => {
      const root = shop();
      const withoutWasmType = (answer, path) =>
        path.endsWith(".wasm") ? { ...answer, headers: {} } : answer;
      const alone = folder();
      cpSync(join(ROOT, "pkg/studio"), join(alone, "studio"), { recursive: true });
      const { origin, requests } = await host(t, alone, withoutWasmType);
      await page.open(`${origin}/studio/`);
      await page.give(root, "events.csv.gz", "items.jsonl");
      await page.has(".view:not([hidden])", ["lists"], "data-view");
      await page.go("data");
      const summary = hushrec(root, "build", ...INPUTS, "--algorithm", "popular", "--out", "popular");
      const lines = summary.split("\n").slice(0, -2);
      await page.has(
        ".lines li",
        lines.map((line) => line.trim().replaceAll("`", "")),
      );
      await page.has("#overview figure:has(svg) h3", [
        "The long tail",
        "Visit lengths",
        "Activity over time",
      ]);

      await page.train("item-knn", "svd");
      await page.has("#runs li", ["popular done", "item-knn done", "svd done"]);
      const { results } = JSON.parse(
        hushrec(root, "eval", ...INPUTS, "--algorithm", "item-knn,svd", "--json"),
      );
      const accuracy = (result) => result.metrics["ndcg@10"].value;
      results.sort((a, b) => accuracy(b) - accuracy(a));
      await page.has(
        "#ranking tbody th",
        results.map(({ algorithm }) => algorithm),
      );
      await page.has(
        "#ranking td.meter span:first-child",
        results.map((result) => accuracy(result).toFixed(3)),
      );
      await page.says("#comparison svg circle", /^(.+\n){5}.+$/);

      await page.says("#verdict", /^The difference between svd and item-knn is within the noise/);
      await page.choose("#adopted", "svd");
      await page.press("#adopt");
      await page.says("#step", /^Took svd for the site\. \d+ lists changed\.$/);
      await page.has("#lines", [
        '<script type="module" src="/hushrec/hushrec.js"></script>\n<hush-rec></hush-rec>',
      ]);
      await page.assertEqualsBuild(root);

      await page.go("play");
      await page.press("#search", "THEIERE 3");
      await page.has("#search-hits .item", ["tea-3"], "data-id");
      await page.press("#search-hits .item");
      const { items } = JSON.parse(hushrec(root, "recommend", "hushrec", "--history", "tea-3"));
      await page.has(
        '[data-model="svd"] .item',
        items.map(({ id }) => id),
        "data-id",
      );
      await page.says('[data-model="svd"] li:first-child', /Liked by those who like Théière 3/);
      await page.find("#map circle.visited");

      const elsewhere = requests.filter(
        ({ method, url }) => method !== "GET" || !/^\/studio\/[\w./-]*$/.test(url),
      );
      assert.deepEqual(elsewhere, []);
    });

    once("it plots what a query option costs, with the figures of eval", async () => {
      const root = shop();
      await openWith(root, "events.csv.gz", "items.jsonl");
      await page.built();
      await page.train("item-knn");
      await page.has("#runs li", ["popular done", "item-knn done"]);
      async function sweep(algorithm, names) {
        await page.settled();
        await page.choose("#swept-algorithm", algorithm);
        await page.choose("#swept-option", "diversity");
        await page.press("#sweep");
        await page.says("#curves .name", names);
      }
      await sweep("item-knn", /^item-knn: 0.*$/);
      const flags = ["--algorithm", "item-knn", "--sweep", "diversity", "--json"];
      const { results } = JSON.parse(hushrec(root, "eval", ...INPUTS, ...flags));
      await page.has("#curves h3", ["The option diversity: accuracy against diversity"]);
      await page.has(
        "#curves td:last-child",
        results.slice(1).map(({ metrics }) => metrics.diversity.value.toFixed(3)),
      );
      await sweep("popular", /^popular: 0.*\nitem-knn: 0.*$/);
      assert.equal((await page.all("#curves circle")).length, 16);
      await page.has("#ranking tbody th", ["item-knn", "popular"]);
      await page.says("#verdict", /^Use item-knn: its nDCG@10 is [\d.]+, against [\d.]+ for popular/);
      await page.assertAccessible();

      // Curves of another split would not compare with the table.
      await page.settled();
      await page.choose('[name="split"]', "user");
      await page.press("#train");
      await page.says("#comparison .note", /a tenth of the visitors/);
      await page.has("#curves figure", []);
    });

    once("it tunes, measures the options of the site, and keeps the labels of its plots apart", async () => {
      const root = writeFiles(shop(), { "hushrec.toml": "[query]\nnovelty = 0.3\n" });
      await openWith(root, "events.csv.gz", "items.jsonl", "hushrec.toml");
      await page.built();
      await page.train("auto", "item-knn", "rp3beta", "ease", "sequential-rules", "association-rules");
      await page.says("#ranking tbody th", /^(.+\n){12}.+$/);
      await page.settled();
      const overlaps = () =>
        [...document.querySelectorAll("#comparison svg")].flatMap((plot) => {
          const labels = [...plot.querySelectorAll("text")].map((text) => [text.textContent, text.getBBox()]);
          const meet = (a, b) =>
            a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height - 2;
          return labels.flatMap(([name, box], index) =>
            labels.slice(0, index).flatMap(([other, own]) => (meet(box, own) ? `${name} and ${other}` : [])),
          );
        });
      await page.says("#comparison .dot text", /^(.+\n){19}/);
      assert.deepEqual(await page.run(overlaps), []);

      await openWith(root, "events.csv.gz", "items.jsonl");
      await page.built();
      await page.run(() => document.querySelector('[name="tune"]').click());
      await page.train("svd");
      const { tuned } = JSON.parse(
        hushrec(shop(), "eval", ...INPUTS, "--algorithm", "svd", "--tune", "--json"),
      );
      const found = tuned.at(-1).settings.map((setting) => setting.join("="));
      assert.ok(found.length > 0);
      await page.has("#runs li:last-child", [`svd ${found.join(" ")} done`]);
    });

    once("it asks for the columns, the encoding and the order of dates", async () => {
      const rows = ["l1", "l2", "l3"].flatMap((user) => [
        `${user};Café;01/02/2026`,
        `${user};Thé;03/02/2026`,
      ]);
      const root = folder({
        "my plays.csv": Buffer.from(["Listener;Track;When", ...rows].join("\r\n"), "latin1"),
      });
      await openWith(root, "my plays.csv");
      async function answer(question, answers) {
        await page.says("#reading-problem", question);
        await page.has('[aria-invalid="true"]', [Object.keys(answers)[0]], "name");
        assert.equal(await page.run(() => document.activeElement.name), Object.keys(answers)[0]);
        for (const [name, value] of Object.entries(answers)) await page.choose(`[name="${name}"]`, value);
        await page.press("#read");
      }
      await page.has("#column-names option", ["Listener", "Track", "When"]);
      await page.assertAccessible();
      await answer(/^my plays.csv, line 1: no known format/, {
        "column.item": "Track",
        "column.user": "Listener",
        "column.time": "When",
      });
      await answer(/line 2: the text is not UTF-8/, { encoding: "windows-1252" });
      await answer(/day and month cannot be told apart/, { "date-order": "dmy", "rating-scale": "lots" });
      await answer(/invalid value 'lots'/, { "rating-scale": "" });
      await page.says("#overview", /6 events, 3 visitors.*Café.*1 Feb 2026/);

      await page.built();
      await page.assertEqualsBuild(root);
      await page.go("data");
      await page.press("#inputs button");
      await page.has("#inputs li, #overview, #runs li", []);
    });

    once("a failure, a crash or a cancel costs no other model", async () => {
      await openWith(folder({ "wide.csv": wideLog() }), "wide.csv");
      await page.built();
      assert.deepEqual(await page.all("#algorithms input", "value"), ALGORITHMS);
      await page.run(() => {
        const { postMessage, terminate } = Worker.prototype;
        globalThis.seen = { ends: 0 };
        Worker.prototype.postMessage = function (request) {
          const isDoomed = JSON.stringify(request.args ?? "").includes('"association-rules"');
          postMessage.call(this, isDoomed ? { ...request, method: "missing" } : request);
        };
        Worker.prototype.terminate = function () {
          seen.ends += 1;
          terminate.call(this);
        };
      });
      const statuses = async (expected) =>
        eventually(async () => assert.deepEqual((await page.all("#runs li")).sort(), expected.sort()));
      await page.train("content", "item-knn");
      await statuses(["popular done", "item-knn done", "content failed"]);
      await page.says("#run-problems", /^content: content needs the items' titles/);
      assert.deepEqual(await page.run(() => seen), { ends: 0 });
      await page.train("association-rules");
      await page.says("#run-problems", /^association-rules: The worker stopped/);

      // With these settings the fit far outlasts the test.
      await page.choose('[name="svd"] [name="set.factors"]', "512");
      await page.choose('[name="svd"] [name="set.iterations"]', "1000");
      await page.train("svd");
      await page.has("#job", ["Training svd"]);
      await page.find(".job progress[value]");
      await page.assertAccessible();
      await page.go("play");
      await page.has("#lists .card:has(li) h3", ["your settings", "item-knn", "popular"]);
      const { ends } = await page.run(() => seen);
      await page.press("#cancel");
      await statuses(["popular done", "item-knn done", "svd factors=512 iterations=1000 cancelled"]);
      assert.equal((await page.run(() => seen)).ends, ends + 2);

      await page.choose('[name="split"]', "user");
      await page.train("sequential-rules");
      await statuses(["popular done", "item-knn done", "sequential-rules done"]);
      await page.says("#comparison", /cases from a tenth of the visitors/);
      assert.equal((await page.all("#ranking tbody th")).length, 3);
    });

    once("a model that holds histories is given out only for data that is declared public", async () => {
      const root = shop();
      await openWith(root, "events.csv.gz", "items.jsonl");
      await page.built();
      await page.train("user-knn");
      await page.has("#runs li", ["popular done", "user-knn done"]);
      await page.has("#verdict", [""]);
      await page.choose("#adopted", "user-knn");
      await page.press("#adopt");
      await page.says("#step", /changed\.$/);
      await page.go("publish");
      await page.find("#download:disabled");
      await page.assertAccessible();
      await page.run(() => document.querySelector("#download").removeAttribute("disabled"));
      await page.press("#download");
      await page.says("#publish-problem", /writes every visitor's history into the model/);
      await page.press('.steps [name="publish-histories"]');
      await page.says("#toml", /^publish-histories = true$/m);
      await page.assertEqualsBuild(root);
    });

    once("a log's own paths are given out only once they are declared public", async () => {
      const root = folder({ "events.jsonl": jsonLines(EVENTS) });
      await openWith(root, "events.jsonl");
      await page.built();
      await page.go("publish");
      await page.find("#download:disabled");
      await page.run(() => document.querySelector("#download").removeAttribute("disabled"));
      await page.press("#download");
      await page.says("#publish-problem", /a secret link/);
      await page.press('.steps [name="publish-paths"]');
      await page.says("#toml", /^publish-paths = true$/m);
      await page.assertEqualsBuild(root);

      await page.give(folder({ "more.jsonl": jsonLines(EVENTS) }), "more.jsonl");
      await page.has("#toml", ['events = ["events.jsonl", "more.jsonl"]\n']);
    });

    once("a model that is large enough for shards gets those of build, and their warning", async () => {
      const root = folder({ "items.jsonl": largeCatalogue() });
      await openWith(root, "items.jsonl");
      await page.built();
      for (const [layout, isSharded] of [
        ["auto", true],
        ["single", false],
      ]) {
        await page.set("layout", layout);
        await page.assertEqualsBuild(root);
        const { shards } = JSON.parse(readFileSync(join(root, "hushrec/manifest.json")));
        assert.equal(shards > 1, isSharded);
        await page.says(
          "#publish-outcome",
          isSharded ? new RegExp(`^Wrote ${shards} shards.*warning: shards keep only`) : /^$/,
        );
        await page.assertAccessible();
      }
    });

    inChromium("a dropped site and a folder of logs become a download", async () => {
      const pages = ["tides", "moon", "bread"].map((name) => [
        `public/${name}/index.html`,
        html(
          `<main><h1>${name}</h1><p>Notes on ${name}, and on what goes with it.</p></main>`,
          `<title>${name}</title>`,
        ),
      ]);
      const request = (visitor, path, agent = "Mozilla/5.0 Firefox/140.0") =>
        `192.0.2.${visitor} - - [21/May/2024:10:00:0${path.length % 10} +0000] "GET ${path} HTTP/1.1" 200 9 "-" "${agent}"\n`;
      const visits = [1, 2, 3].flatMap((visitor) =>
        ["/blog/moon/", "/blog/tides"].map((path) => request(visitor, path)),
      );
      const logs = {
        "logs/access.log": request(9, "/blog/moon/", "Googlebot"),
        "logs/access.log.1.gz": gzipSync(visits.join("")),
      };
      const [root, downloads] = [folder({ ...Object.fromEntries(pages), ...logs }), folder()];
      await page.open(server.url);
      const data = { items: [], files: [join(root, "public")], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await driver.sendDevToolsCommand("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
      }
      await page.says("#overview", /Read 3 pages.*There are no visits/);
      await page.built();
      await page.go("data");
      await page.choose('[name="base"]', "/blog/");
      await page.press("#reading summary");
      await page.press("#read");
      await page.says("#overview", /served under \/blog\//);
      await (await page.find("#folder")).sendKeys(join(root, "logs"));
      await page.says("#overview", /Read 7 rows \(access log\).*dropped 1 row \(robots: 1\)/);
      await page.built();
      await page.go("publish");
      await page.says("#lines", /src="\/blog\/hushrec\/hushrec.js"/);
      await driver.setDownloadPath(downloads);
      await page.press("#download");
      const zip = () => readFileSync(join(downloads, "hushrec.zip"));
      await eventually(() => assert.ok(zip().length > 0));
      await page.assertEqualsBuild(root, join(root, "public"), zip());
    });

    inChromium("every view is accessible in light and dark, and works by keyboard on a phone", async (t) => {
      const emulate = (command, settings) => driver.sendDevToolsCommand(`Emulation.${command}`, settings);
      t.after(() => emulate("clearDeviceMetricsOverride", {}));
      await emulate("setDeviceMetricsOverride", {
        width: 360,
        height: 740,
        deviceScaleFactor: 1,
        mobile: false,
      });
      await page.errors();
      await page.open(server.url);
      await page.assertAccessible();
      await driver
        .actions()
        .sendKeys(...Array(9).fill(Key.TAB), Key.ENTER)
        .perform();
      await page.says("#inputs b", /generated-items.csv\ngenerated-events.csv/);
      await page.built();
      await page.train("svd");
      await page.has("#ranking tbody th", ["svd", "popular"]);

      await page.go("play");
      await page.choose("#mapped", "popular");
      await page.says("#map-card", /relates too few items/);
      await page.choose("#mapped", "svd");
      await page.press("#map", Key.ARROW_LEFT + Key.ARROW_LEFT);
      const [first] = await page.all("#readout b");
      await page.press("#map", Key.ARROW_RIGHT + Key.ENTER);
      await page.has("#history b", await page.all("#readout b"));
      assert.notDeepEqual(await page.all("#history b"), [first]);
      // The generated visitors keep to one aisle, so its items must lie together.
      const places = await page.run(() =>
        [...document.querySelectorAll("#map .place")].map((dot) => [
          dot.classList[1],
          dot.cx.baseVal.value,
          dot.cy.baseVal.value,
        ]),
      );
      const isAmongItsOwn = ([aisle, x, y]) =>
        places.toSorted((a, b) => Math.hypot(a[1] - x, a[2] - y) - Math.hypot(b[1] - x, b[2] - y))[1][0] ===
        aisle;
      assert.ok(places.length > 150 && places.filter(isAmongItsOwn).length > 0.9 * places.length);

      await page.settled();
      await page.press("#lists li:nth-child(2) .item");
      await page.says("#history b", /^.+\n.+$/);
      await page.settled();
      assert.ok(await page.run(() => document.activeElement.matches("#lists li:nth-child(2) .item")));
      await page.press("#history .remove");
      await page.choose("#history select", "dislike");
      await page.press('#shown [value="popular"]');
      await page.has("#lists h3", ["your settings", "svd"]);
      await page.settled();

      for (const view of ["data", "lists", "settings", "compare", "play", "publish"]) {
        await page.go(view);
        await page.run(() =>
          document.querySelectorAll("details").forEach((part) => void part.setAttribute("open", "")),
        );
        for (const value of ["light", "dark"]) {
          await emulate("setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] });
          await page.assertAccessible();
        }
        assert.ok(await page.run(() => document.documentElement.scrollWidth <= innerWidth), view);
      }
      assert.deepEqual(await page.errors(), []);
    });

    once("given a built folder, it opens with that model, and titles stay text", async (t) => {
      const items = ["/kettle/", "/teapot/", "/cups/", "/tent/"].map((id) => ({ id, title: id + MARKUP }));
      const withModel = await serveStudio(builtSite({ items }), "hushrec");
      t.after(withModel.kill);
      await page.open(withModel.url);
      await page.has(".view:not([hidden])", ["play"], "data-view");
      await page.says("#lists", /hushrec\/auto, 4 items/);
      await page.press('#search-hits [data-id="/kettle/"]');
      await page.has("#history b", [`/kettle/${MARKUP}`]);
      await page.has("#lists li:first-child b", [`/teapot/${MARKUP}`]);
      await page.find("#map .visited");
      assert.deepEqual(await page.all("main img"), []);

      await page.press("#history .remove");
      await page.has("#history li, #map .visited", []);
      await page.settled();
      await page.run(() => document.querySelector("#map .place").scrollIntoView({ block: "center" }));
      await driver
        .actions()
        .move({ origin: await page.find("#map .place") })
        .click()
        .perform();
      await page.says("#history b", /^\/\w+\/<\/script>[^\n]*$/);
    });
  });
}
