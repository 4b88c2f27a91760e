// A sharded model in the browser: what is fetched, what is kept, and what a redeploy does to it.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, inEachBrowser, linksOf } from "./support/browser.mjs";
import { allDrawn } from "./support/elements.mjs";
import { jsonLines, openAt } from "./support/fixtures.mjs";
import { PROBE_FILES, problemsOf, WATCH } from "./support/probe.mjs";
import { folder, host, hushrec, page, SCRIPT, writeFiles } from "./support/site.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";
import { Page, serveStudio } from "./support/studio.mjs";

const PRODUCTS = Array.from({ length: 400 }, (_, number) => number);
const MODEL = { model: "/hushrec/" };
const SHARD = /model\/\w+-\d+\.bin/;
const WHOLE = /-whole\.bin/;
const sku = (number) => `sku-${number}`;

const PLAIN = `<hush-rec item="sku-350"></hush-rec><hush-rec item="" kind="because"></hush-rec>
  <hush-rec item="" kind="recent"></hush-rec><hush-rec item="sku-350" kind="related"></hush-rec>
  <hush-rate item="sku-350"></hush-rate>`;
const EVERYTHING = `${PLAIN}<hush-rec item="" kind="together" cart="sku-250"></hush-rec><hush-rate item="sku-330"></hush-rate><hush-privacy></hush-privacy>`;
/** Lists that rows cannot give. */
const NEED_WHOLE = [
  'only-even="true"',
  'min-price="16"',
  `filter='{"price":3}'`,
  `query='{"pin":"sku-7"}'`,
  `query='{"allow":["sku-7","sku-9"]}'`,
  'kind="together" cart="sku-100"',
  'count="60"',
];
const OPTIONS = readFileSync(new URL("../fixtures/query-options.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Builds a generated shop, in which three sessions start at each product and take two steps along the shelf. */
function build(root, products, layout = "sharded") {
  const walk = (start, visit) =>
    [0, 1, 2].map((step) => ({ session: `${start}-${visit}`, item: sku((start + step) % PRODUCTS.length) }));
  writeFiles(root, {
    "events.jsonl": jsonLines(PRODUCTS.flatMap((start) => [1, 2, 3].flatMap((visit) => walk(start, visit)))),
    "items.jsonl": jsonLines(
      products.map((number) => ({
        id: sku(number),
        url: `/p/${number}/`,
        even: number % 2 === 0,
        price: number % 17,
      })),
    ),
  });
  const inputs = ["--events", "events.jsonl", "--items", "items.jsonl", "--attribute", "even"];
  hushrec(root, "build", ...inputs, "--layout", layout);
  return root;
}

const PAGES = {
  ...PROBE_FILES,
  "index.html": page(""),
  "spied/index.html": page("", SPY),
  "plain/index.html": page(PLAIN, WATCH + SCRIPT),
  "everything/index.html": page(EVERYTHING, WATCH + SCRIPT),
  ...Object.fromEntries(
    [250, 280, 350].map((number) => [`p/${number}/index.html`, page("<hush-rec></hush-rec>", SCRIPT)]),
  ),
  ...Object.fromEntries(
    NEED_WHOLE.map((attributes, index) => [
      `whole/${index}.html`,
      page(`<hush-rec item="sku-250" ${attributes}></hush-rec>`, SCRIPT),
    ]),
  ),
};
const [site, oneFile] = ["sharded", "single"].map((layout) => build(folder(PAGES), PRODUCTS, layout));

const shown = () =>
  [...document.querySelectorAll("hush-rec")].map(({ results }) => results.map(({ id }) => id));

inEachBrowser(({ driver, run, once }) => {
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
        globalThis.route = (id) => {
          item = id;
          return rec.recommend();
        };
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
    const printed = (history) =>
      JSON.parse(hushrec(site, "recommend", "hushrec", "--history", history, "--count", "8")).items;
    const sorted = (results) => results.map(({ id }) => id).sort();
    const results = await run(() => rec.recommend({ count: 8, halfLife: 1e9 }));
    assert.deepEqual(sorted(results), sorted(printed("sku-250,sku-280")));
    assert.equal(fetched(WHOLE), 0);

    const shards = fetched(SHARD);
    const brief = ({ id, score }) => [id, Math.fround(score).toFixed(4)];
    const similar = await run(() => rec.similar("/p/320/", { count: 8 }));
    assert.deepEqual(similar.map(brief), printed("sku-320").map(brief));
    assert.deepEqual([fetched(WHOLE), fetched(SHARD)], [1, shards]);
  });

  once("every option of a query gives the list of one file", async (t) => {
    const answers = [];
    for (const root of [oneFile, site]) {
      await openRouted((await host(t, root)).origin);
      await run(() => go("sku-50", { time: 1e12 }).then(() => go("sku-200", { time: 1e12 })));
      const answer = async (queries) => {
        const { open } = await import("/hushrec/hushrec.js");
        const fetches = () =>
          performance.getEntriesByType("resource").filter(({ name }) => name.includes("whole"));
        const lists = [];
        for (const query of queries) {
          // A new recommender has only rows, and the stored history stands in for the usual one.
          if (query.history[0] === "sku-50") query.history = undefined;
          performance.clearResourceTimings();
          // Recommenders with the same weights would share the whole model.
          const weights = { [`unused-${lists.length}`]: 1 };
          const results = await (await open({ model: "/hushrec/", item: "", weights })).recommend(query);
          lists.push({ ids: results.map(({ id }) => id), isWhole: fetches().length > 0 });
        }
        return lists;
      };
      answers.push(await run(answer, OPTIONS));
    }
    const [single, sharded] = answers;
    for (const [index, { ids, isWhole }] of sharded.entries()) {
      // Rows round their weights, so results that are almost tied may change places.
      const compared = (list) => (isWhole ? list : list.slice(0, 2).sort());
      assert.ok(ids.length > 0 && ids.length === single[index].ids.length, JSON.stringify(OPTIONS[index]));
      assert.deepEqual(compared(ids), compared(single[index].ids), JSON.stringify(OPTIONS[index]));
    }
    assert.equal(sharded.filter(({ isWhole }) => !isWhole).length, 8);
  });

  once("an element with a filter, a rule, a cart or a long list shows what one file gives", async (t) => {
    const origins = [(await host(t, oneFile)).origin, (await host(t, site)).origin];
    for (const [index, attributes] of NEED_WHOLE.entries()) {
      const lists = [];
      for (const origin of origins) {
        await show(`${origin}/whole/${index}.html`);
        lists.push((await run(shown))[0]);
      }
      assert.ok(lists[0].length > 1, attributes);
      assert.deepEqual(lists[1], lists[0], attributes);
    }
  });

  once("what is tracked or imported away from its page leads later plain lists", async (t) => {
    const { origin, requests } = await host(t, site);
    for (const [change, isLed] of [
      [() => rec.track("/p/120/", { type: "buy" }), (ids) => ids.includes("sku-121")],
      [() => rec.import([{ item: "sku-330", type: "like" }]), (ids) => ids.includes("sku-331")],
      [() => rec.track("price=16", { type: "trait" }), (ids) => ids.every((id) => id.slice(4) % 17 === 16)],
    ]) {
      await openRouted(origin);
      await run(() => rec.erase());
      requests.length = 0;
      await run(change);
      assert.equal(requests.filter(({ path }) => SHARD.test(path)).length, 0, "no request names the item");
      requests.length = 0;
      await openRouted(origin);
      const list = await run(() => ids({ count: 4 }));
      assert.ok(list.length === 4 && isLed(list), `${list}`);
      assert.ok(!requests.some(({ path }) => WHOLE.test(path)));
    }
  });

  once(
    "a row that a page left too early to keep is reported, and the next whole model makes up for it",
    async (t) => {
      let isCut = true;
      const { origin } = await host(t, site, (answer, path) =>
        isCut && WHOLE.test(path) ? { status: 503, body: "" } : answer,
      );
      await openRouted(origin);
      await run(() => rec.track("sku-120", { type: "buy" }));
      isCut = false;
      await openRouted(origin);
      assert.deepEqual(await run(() => errors), ["model"]);
      await run(() => rec.item("sku-1"));
      await eventually(async () => assert.deepEqual(await keptItems(), ["sku-120"]));
      await openRouted(origin);
      assert.ok((await run(() => ids({ count: 4 }))).includes("sku-121"));
      assert.deepEqual(await run(() => errors), []);
    },
  );

  once("a view that is taken back until the visitor consents returns with its row", async (t) => {
    await openRouted((await host(t, site)).origin);
    await run(() => go("sku-250"));
    await run(async () => void (await (await import("/hushrec/hushrec.js")).open({ consent: "required" })));
    await eventually(async () => assert.equal(await keptItems(), undefined));
    await run(() => rec.consent(true));
    await eventually(async () => assert.deepEqual(await keptItems(), ["sku-250"]));
  });

  once("with no whole model, a filter is an error and plain lists go on", async (t) => {
    const { origin } = await host(t, site, (answer, path) =>
      path.endsWith("manifest.json")
        ? { status: 200, body: JSON.stringify({ ...JSON.parse(answer.body), whole: undefined }) }
        : answer,
    );
    await openRouted(origin);
    await run(() => go("sku-250"));
    assert.match(await run(() => ids({ filter: { even: true } }).catch(String)), /need the whole model/);
    assert.ok((await run(() => ids({ count: 4 }))).includes("sku-251"));
  });

  for (const [path, wholes] of [
    ["/plain/", 0],
    ["/everything/", 1],
  ]) {
    test(`different histories give the host the same requests, on ${path}`, async (t) => {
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
        await openAt(driver, origin, { ...MODEL, item: "sku-350" }, path);
        await allDrawn(driver);
        lists.add(String(await run(shown)));
        assert.equal(requests.filter(({ path }) => WHOLE.test(path)).length, wholes, name);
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
  }

  once("a page's pins and hides come with its row", async (t) => {
    const toml = '[lists."/p/250/"]\npin = "sku-77"\nhide = "sku-251"';
    const { origin, requests } = await host(t, build(folder({ ...PAGES, "hushrec.toml": toml }), PRODUCTS));
    await show(`${origin}/p/250/`);
    const links = (await linksOf(driver)).map(({ href }) => new URL(href, origin).pathname);
    assert.ok(links[0] === "/p/77/" && links.includes("/p/252/") && !links.includes("/p/251/"), `${links}`);
    assert.ok(!requests.some(({ path }) => WHOLE.test(path)));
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
    const [server, studio] = [await serveStudio(site, "hushrec"), new Page(driver)];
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
      const list = await run(() => ids({ count: 30, seen: "include" }));
      assert.deepEqual(
        [251, 350, 252].map((number) => list.includes(sku(number))),
        [false, false, true],
      );
      assert.deepEqual(await run(() => errors), []);
    }
    // Some of these are in a shard that the page has yet to fetch, and that is gone.
    await run(() => Promise.all([100, 110, 120, 130].map((number) => route(`sku-${number}`))));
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
