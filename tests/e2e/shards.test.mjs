// A sharded model in the browser: what is fetched, what is kept, and what a redeploy does to it.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { BROWSERS, eventually, inPage, launch, linksOf, onceAmong } from "./support/browser.mjs";
import { allDrawn } from "./support/elements.mjs";
import { jsonLines, openAt } from "./support/fixtures.mjs";
import { PROBE_FILES, problemsOf, WATCH } from "./support/probe.mjs";
import { folder, host, hushrec, page, SCRIPT, writeFiles } from "./support/site.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";
import { Page, serveStudio } from "./support/studio.mjs";

const PRODUCTS = Array.from({ length: 400 }, (_, number) => number);
const MODEL = { model: "/hushrec/" };
const SHARD = /model\/\w+-\d+\.bin/;
const sku = (number) => `sku-${number}`;

const EVERYTHING = `<hush-rec item="sku-350"></hush-rec><hush-rec item="" kind="because"></hush-rec>
  <hush-rec item="" kind="recent"></hush-rec><hush-rec item="" kind="together" cart="sku-250"></hush-rec>
  <hush-rate item="sku-330"></hush-rate><hush-privacy></hush-privacy>`;

/** Builds a generated shop, in which three sessions start at each product and take two steps along the shelf. */
function build(root, products) {
  const walk = (start, visit) =>
    [0, 1, 2].map((step) => ({ session: `${start}-${visit}`, item: sku((start + step) % PRODUCTS.length) }));
  writeFiles(root, {
    "events.jsonl": jsonLines(PRODUCTS.flatMap((start) => [1, 2, 3].flatMap((visit) => walk(start, visit)))),
    "items.jsonl": jsonLines(products.map((number) => ({ id: sku(number), url: `/p/${number}/` }))),
  });
  hushrec(root, "build", "--events", "events.jsonl", "--items", "items.jsonl", "--layout", "sharded");
  return root;
}

const site = build(
  folder({
    ...PROBE_FILES,
    "index.html": page(""),
    "spied/index.html": page("", SPY),
    "everything/index.html": page(EVERYTHING, WATCH + SCRIPT),
    ...Object.fromEntries(
      [250, 280, 350].map((number) => [`p/${number}/index.html`, page("<hush-rec></hush-rec>", SCRIPT)]),
    ),
  }),
  PRODUCTS,
);

for (const browser of BROWSERS) {
  describe(browser, () => {
    let driver;
    const once = onceAmong(browser);
    const run = (work, ...args) => inPage(driver, work, ...args);
    before(async () => {
      driver = await launch(browser);
    });
    after(() => driver?.quit());

    async function show(url) {
      await driver.get(url);
      await allDrawn(driver);
    }
    const keptItems = async () =>
      (await everythingStored(driver))["hushrec:/"]?.rows?.kept.map(({ item }) => item);

    /** Opens a recommender whose page is on the item that the global `go` last named, as under a router. */
    async function openRouted(origin, options = {}, path = "/") {
      await driver.get(origin + path);
      await run(
        async (options) => {
          let item = "";
          const { open } = await import("/hushrec/hushrec.js");
          globalThis.errors = [];
          globalThis.rec = await open({
            ...options,
            item: () => item,
            onError: ({ code }) => errors.push(code),
          });
          globalThis.ids = async (query) => (await rec.recommend(query)).map(({ id }) => id);
          globalThis.go = (id, details) => {
            item = id;
            return rec.track(id, details);
          };
        },
        { ...MODEL, ...options },
      );
    }

    test("a page fetches one engine and two model files, and ranks as the command does", async (t) => {
      const { origin, requests } = await host(t, site);
      await show(`${origin}/p/250/`);
      const fetched = (pattern) => requests.filter(({ path }) => pattern.test(path)).length;
      assert.deepEqual([fetched(/\.wasm$/), fetched(/\/model\//), fetched(SHARD)], [1, 2, 1]);
      await show(`${origin}/p/280/index.html`);
      assert.deepEqual(await keptItems(), ["sku-280", "sku-250"]);

      await openAt(driver, origin);
      const results = await run(() => rec.recommend({ count: 20, halfLife: 1e9 }));
      const printed = hushrec(site, "recommend", "hushrec", "--history", "sku-250,sku-280", "--count", "20");
      const brief = ({ id, score }) => [id, Math.fround(score).toFixed(4)];
      assert.deepEqual(results.map(brief), JSON.parse(printed).items.map(brief));
      assert.ok(["sku-251", "sku-281"].every((id) => results.some((result) => result.id === id)));

      const similar = await run(() => rec.similar("/p/320/", { count: 20 }));
      const alone = hushrec(site, "recommend", "hushrec", "--history", "sku-320", "--count", "20");
      assert.deepEqual(similar.map(brief), JSON.parse(alone).items.map(brief));
    });

    test("different histories give the host the same requests, wherever their items were tracked", async (t) => {
      // Only the shards may be cached, to show that they are not.
      const { origin, requests } = await host(t, site, (answer, path) => ({
        ...answer,
        headers: { ...answer.headers, "cache-control": SHARD.test(path) ? "max-age=9999" : "no-store" },
      }));
      const histories = {
        none: () => {},
        "on their own pages": () => go("sku-250").then(() => go("sku-350")),
        "away from their pages": () => rec.import([{ item: "sku-120" }, { item: "sku-330", type: "like" }]),
        trained: () => go("sku-280").then(() => rec.train({ algorithm: "popular" })),
      };
      const [logs, lists] = [{}, new Set()];
      for (const [index, [name, makeHistory]] of Object.entries(histories).entries()) {
        await openRouted(origin);
        await run(() => rec.erase());
        await run(makeHistory);
        requests.length = 0;
        await openAt(driver, origin, { ...MODEL, item: "sku-350" }, "/everything/");
        await allDrawn(driver);
        const shown = () =>
          [...document.querySelectorAll("hush-rec")].map(({ results }) => results.map(({ id }) => id));
        lists.add(String(await run(shown)));
        await run(
          async (id) => {
            await rec.track(id, { type: "like" });
            await Promise.all([rec.item(id), rec.recommend({ item: id }), rec.recommend(), rec.forget(id)]);
          },
          sku(200 + 40 * index),
        );
        assert.deepEqual(await problemsOf(driver), { logged: [], uncaught: [] });
        logs[name] = requests
          .map(({ url, headers }) => JSON.stringify([url, Object.entries(headers).sort()]))
          .sort();
        assert.deepEqual(logs[name], logs.none, name);
      }
      assert.equal(logs.none.filter((request) => SHARD.test(request)).length, 1);
      assert.ok(lists.size >= 3, "the histories must give different lists");
    });

    once("a crawled site works under a path that its build never saw, with renamed pages", async (t) => {
      const post = (number) =>
        page(
          `<main><p>topic${number >> 1} topic${number >> 1} word${number}</p></main><hush-rec></hush-rec>`,
          `<title>Post ${number}</title><script type="module" src="../hushrec/hushrec.js"></script>`,
        );
      const posts = PRODUCTS.slice(0, 200).map((number) => [`blog/thé-${number}/index.html`, post(number)]);
      const root = folder({ ...Object.fromEntries(posts), "blog/_redirects": "/old/ /thé-30/ 301" });
      const summary = JSON.parse(hushrec(root, "build", "blog", "--layout", "sharded", "--json"));
      assert.ok(summary.layout.shards > 1);
      const { origin } = await host(t, root);
      await show(`${origin}/blog/thé-140/`);
      await run(async () => {
        globalThis.rec = await (await import("/blog/hushrec/hushrec.js")).open({ model: "/blog/hushrec/" });
      });
      const [first] = await run(() => rec.recommend());
      assert.deepEqual([first.url, first.reasons[0].kind], ["/blog/thé-141/", "content"]);
      assert.ok(first.reasons[0].terms.includes("topic70"));
      assert.ok((await linksOf(driver)).some(({ href }) => decodeURI(href) === first.url));
      assert.equal((await run(() => rec.similar("/blog/old/")))[0].title, "Post 31");
    });

    once("the studio opens a sharded folder", async (t) => {
      const [server, studio] = [await serveStudio(site, "."), new Page(driver)];
      t.after(server.kill);
      await studio.open(server.url);
      await studio.says("#lists", /hushrec\/auto, 400 items/);
    });

    once("rows are bounded, and go with forget, retention and erase", async (t) => {
      const { origin } = await host(t, site);
      await openRouted(origin);
      await run(async () => {
        for (let number = 100; number < 160; number++) await go(`sku-${number}`, { time: 1e12 + number });
        await go("sku-250");
        await go("sku-280");
      });
      assert.deepEqual(await keptItems(), [280, 250, ...PRODUCTS.slice(112, 160).reverse()].map(sku));
      await run(() => rec.forget("/p/280/"));
      await openRouted(origin, { retentionDays: 30 });
      assert.ok((await run(() => ids({ count: 4 }))).includes("sku-251"));
      assert.deepEqual(await keptItems(), ["sku-250"]);
      await run(() => Promise.all([go("sku-300"), rec.erase()]));
      assert.deepEqual(await everythingStored(driver), {});
    });

    once("no row is kept without consent or in a pause, and session storage keeps its own", async (t) => {
      const { origin } = await host(t, site);
      await openRouted(origin, { consent: "required" }, "/spied/");
      const list = await run(() => go("sku-250").then(() => ids({ item: "sku-250", count: 4 })));
      assert.ok(list.includes("sku-251"));
      assert.deepEqual(await run(() => touched), []);
      await run(() =>
        rec
          .consent(true)
          .then(() => rec.pause())
          .then(() => go("sku-280")),
      );
      assert.deepEqual(await everythingStored(driver), { "hushrec:/": { paused: true } });

      await openRouted(origin, { storage: "session" });
      await run(() => go("sku-280"));
      await openRouted(origin, { storage: "session" });
      assert.ok((await run(() => ids({ count: 4 }))).includes("sku-281"));
    });

    once("rows outlast a redeploy without its removed items, in a new page and in an open one", async (t) => {
      const root = folder();
      cpSync(site, root, { recursive: true });
      const { origin } = await host(t, root);
      await openRouted(origin);
      await run(() => go("sku-350").then(() => go("sku-250")));
      assert.ok((await run(() => ids())).includes("sku-251"));

      build(
        root,
        PRODUCTS.filter((number) => ![251, 350].includes(number)),
      );
      async function isUpToDate() {
        const list = await run(() => ids({ count: 1000, seen: "include" }));
        assert.deepEqual(
          [251, 350, 252].map((number) => list.includes(sku(number))),
          [false, false, true],
        );
        assert.deepEqual(await run(() => errors), []);
      }
      // Some of these are in a shard that the page has yet to fetch, and that is gone.
      await run(() => Promise.all([100, 110, 120, 130].map((number) => rec.similar(`sku-${number}`))));
      await isUpToDate();
      await openRouted(origin);
      await isUpToDate();
      await run(() => go("sku-280"));
      assert.deepEqual(await keptItems(), ["sku-280", "sku-250"]);
      await openRouted(origin);
      await isUpToDate();
    });

    once("a shard that is damaged or never comes costs only its row", async (t) => {
      let [alter, release] = [(answer) => answer];
      const { origin, requests } = await host(t, site, (answer, path) =>
        SHARD.test(path) ? alter(answer) : answer,
      );
      await openRouted(origin);
      await run(() => go("sku-250"));

      alter = (answer) => ({
        status: 200,
        headers: { "content-type": answer.headers["content-type"] },
        body: "HUSHROW\0 cut",
      });
      await openRouted(origin);
      requests.length = 0;
      const list = await run(() => go("sku-280").then(() => ids({ count: 4 })));
      assert.ok(list.includes("sku-251"));
      assert.deepEqual(
        [await run(() => errors), requests.filter(({ path }) => SHARD.test(path)).length],
        [["model"], 1],
      );

      alter = (answer) =>
        new Promise((resolve) => {
          release = () => resolve(answer);
        });
      await openRouted(origin);
      await run(() => void go("sku-300"));
      await eventually(() => assert.ok(release));
      await run(() => rec.erase());
      release();
      await run(() => ids());
      assert.deepEqual(await everythingStored(driver), {});
    });
  });
}
