// Shelves, plans, coverage and quotas, through the API and in `<hush-rec>`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, inEachBrowser } from "./support/browser.mjs";
import { uncached } from "./support/downloads.mjs";
import { elementsIn } from "./support/elements.mjs";
import { jsonLines, visit } from "./support/fixtures.mjs";
import { screenOf } from "./support/layout.mjs";
import { namesOf } from "./support/screen-reader.mjs";
import { folder, hushrec, page } from "./support/site.mjs";
import { SPY } from "./support/storage.mjs";

/** From the most visited to the least. The last is markup, and too long for a phone. */
const TAGS = ["tea", "maps", "jazz", `<b>${"long".repeat(20)}</b>`];
const NUMBERS = [0, 1, 2, 3, 4, 5];
const idOf = (topic, number) => `/${"abcd"[topic]}${number}/`;

/** Six generated items for each tag. `/c0/` belongs with `jazz` by its visitors, but lacks the tag. */
const ITEMS = TAGS.flatMap((tag, topic) =>
  NUMBERS.map((number) => ({
    id: idOf(topic, number),
    title: `Item ${topic}${number}`,
    tags: idOf(topic, number) === "/c0/" ? [] : [tag],
    brand: number % 2 ? "Odd" : "Even",
    price: 10 * (number + 1) + topic,
  })),
);
const EVENTS = TAGS.flatMap((_, topic) =>
  Array.from({ length: 6 * 2 ** (3 - topic) }).flatMap((_, visit) =>
    [0, 1, 2, 3].map((step) => ({ session: `${topic}-${visit}`, item: idOf(topic, (visit + step) % 6) })),
  ),
);
const itemOf = (id) => ITEMS.find((item) => item.id === id);

function built(...flags) {
  const files = {
    "events.jsonl": jsonLines(EVENTS),
    "items.jsonl": jsonLines(ITEMS),
    "index.html": page(""),
  };
  const root = folder(files);
  hushrec(root, "build", "--events", "events.jsonl", "--items", "items.jsonl", ...flags);
  return root;
}

const site = built();
const shelves = (attributes = "") =>
  `<hush-rec id="shelves" kind="shelves" item="" count="3" ${attributes}>fallback</hush-rec>`;
const [SHELVES, HEADING] = ["#shelves", "[part=shelf-heading]"];

test("--inject leaves shelves to the browser", () => {
  const post = (name) => page(`<main><h1>${name}</h1><p>About tea and ${name}.</p>${shelves()}</main>`);
  const root = folder(Object.fromEntries(["pots", "cups"].map((name) => [`site/${name}.html`, post(name)])));
  hushrec(root, "build", "site", "--inject");
  const html = readFileSync(join(root, "site/pots.html"), "utf8");
  assert.ok(html.includes(shelves()) && html.includes("hushrec.js"), html);
});

inEachBrowser(({ driver, once, browser }) => {
  const { run, show, click, idsOf, says, texts, heard, stored, set } = elementsIn(() => driver);

  const recommend = (query) => run((query) => rec.recommend(query), query);
  /** The heading of each shelf, with the ids that it links to. */
  const drawn = () =>
    run(() =>
      [...document.querySelector("#shelves").shadowRoot.querySelectorAll("[part=shelf]")].map((shelf) => [
        shelf.firstChild.textContent,
        [...shelf.querySelectorAll("a")].map((link) => link.getAttribute("href")),
      ]),
    );

  test("the element draws the shelves that recommend() gives, and follows the history", async (t) => {
    await show(t, site, shelves('layout="row"'));
    await says(SHELVES, HEADING, TAGS.slice(0, 3));
    await run(() => rec.track("/d1/"));
    await says(SHELVES, `:first-child > ${HEADING}`, [TAGS[3]]);
    const ids = (await recommend({ shelves: "tags", count: 3 })).map(({ id }) => id);
    const rows = await drawn();
    assert.deepEqual([rows.flatMap(([, row]) => row), await idsOf(SHELVES)], [ids, ids]);
    assert.deepEqual([new Set(ids).size, ids.includes("/d1/")], [9, false]);
    for (const [tag, row] of rows)
      assert.deepEqual(
        row.flatMap((id) => itemOf(id).tags),
        [tag, tag, tag],
      );
    assert.deepEqual(await heard("error"), []);
  });

  test("a screen reader gets a heading and a named list for each shelf", async (t) => {
    await show(t, site, shelves(`query='{"shelves":{"rows":2}}'`));
    const names = ["heading: tea", "list: tea", "heading: maps", "list: maps"];
    assert.deepEqual(await namesOf(driver, "h2, ol", SHELVES), names);
    await set(SHELVES, { heading: "For you" });
    await says(SHELVES, "h2", ["For you"]);
    assert.deepEqual(await texts(SHELVES, "h3"), ["tea", "maps"]);
  });

  test("an item of a later shelf is selected and dismissed like any other", async (t) => {
    await show(t, site, `<button>Elsewhere</button>${shelves('layout="grid"')}`);
    const id = (await idsOf(SHELVES))[3];
    await run(() => document.addEventListener("hush-select", (event) => event.preventDefault()));
    await click(SHELVES, "[part=shelf]:nth-child(2) a");
    assert.deepEqual(await heard("select"), [["shelves", { id, index: 3, url: id }]]);
    await click(SHELVES, "[part=shelf]:nth-child(2) button");
    await says(SHELVES, "[part=undo]", ["Undo"]);
    assert.deepEqual(await stored(), [`dislike ${id}`]);
    // WebKit's driver does not know that a click has moved the pointer, and would not move it back.
    await driver.actions().move({ x: 2, y: 2, duration: 0 }).perform();
    await run(() => document.querySelector("button").focus());
    await eventually(async () => assert.ok(!(await idsOf(SHELVES)).includes(id)));
  });

  once("shelves and other lists repeat no item, and need no storage before consent", async (t) => {
    const list = (id) => `<hush-rec id="${id}" item="" count="2"></hush-rec>`;
    await show(t, site, list("above") + shelves('consent="required"') + list("below"), { head: SPY });
    const ids = [...(await idsOf("#above")), ...(await idsOf(SHELVES)), ...(await idsOf("#below"))];
    assert.deepEqual([ids.length, new Set(ids).size, await run(() => touched)], [13, 13, []]);
  });

  once(
    "another attribute, a filter and a template apply, and with no shelf the fallback shows",
    async (t) => {
      const template = '<template id="card"><i data-field="price"></i></template>';
      await show(t, site, template + shelves(`template="card" max-price="29" query='{"shelves":"brand"}'`));
      assert.deepEqual((await texts(SHELVES, HEADING)).sort(), ["Even", "Odd"]);
      const prices = await run(() => [...document.querySelectorAll("#shelves i")].map((i) => +i.textContent));
      assert.ok(prices.length === 6 && prices.every((price) => price <= 29), `${prices}`);
      await set(SHELVES, { "max-price": "11" });
      await says(SHELVES, HEADING, []);
      assert.equal(await run(() => document.querySelector("#shelves").dataset.state), "empty");
    },
  );

  once("the markup alone chooses the full engine and the whole model", async (t) => {
    const seen = [];
    for (const root of [site, built("--layout", "sharded")]) {
      const { requests, reload } = await show(t, root, shelves(), { alter: uncached });
      const fetched = () => [...new Set(requests.splice(0).map(({ url }) => url))].sort();
      const asNewcomer = fetched();
      assert.match(`${asNewcomer.filter((url) => url.endsWith(".wasm"))}`, /^[^,]*engine-full[^,]*$/);
      await run(() => rec.track("/c1/"));
      fetched();
      await reload();
      assert.deepEqual(fetched(), asNewcomer);
      seen.push(await drawn());
    }
    assert.deepEqual([seen[0][0][0], seen[1]], ["jazz", seen[0]]);
  });

  if (browser === "chromium") {
    test("no layout of shelves is wider than a phone", async (t) => {
      await screenOf(driver).useScreen(320);
      t.after(() => driver.sendDevToolsCommand("Emulation.clearDeviceMetricsOverride", {}));
      for (const layout of ["row", "grid", "list"]) {
        await show(t, site, shelves(`layout="${layout}" query='{"shelves":{"rows":4}}'`));
        await says(SHELVES, HEADING, TAGS);
        assert.equal(await run(() => document.documentElement.scrollWidth), 320, layout);
      }
    });
  }

  test("recommend() gives trending and suggested shelves", async (t) => {
    await visit(t, driver, site);
    const valuesOf = async (pick, query) =>
      (await recommend({ shelves: { pick, rows: 1 }, count: 1, reasons: 0, ...query })).map(({ reasons }) =>
        reasons.map(({ kind, terms, contribution }) => `${kind} ${terms} ${contribution}`).join(),
      );
    // The log ends with the visits to the last tag.
    for (const history of [[], ["/a1/"]])
      assert.deepEqual(await valuesOf("trending", { history }), [`shelf ${TAGS[3]} 0`]);
    assert.deepEqual(await valuesOf("suggested", { item: "/c0/" }), ["shelf jazz 0"]);
  });

  test("a plan is the best set that fits, or else empty", async (t) => {
    await visit(t, driver, site);
    const history = ["/a2/", "/b2/"];
    const slots = [{ tags: "maps" }, { tags: "tea" }];
    // A ranker's scores are shares among the items that pass the filter.
    const [maps, tea] = [
      await recommend({ history, filter: slots[0] }),
      await recommend({ history, filter: slots[1] }),
    ];
    const total = (set, read) => set.reduce((sum, result) => sum + read(result), 0);
    const scoreOf = (set) => total(set, ({ score }) => score);
    const fits = (set) => total(set, ({ id }) => itemOf(id).price) <= 51;
    const best = Math.max(
      ...maps
        .flatMap((a) => tea.map((b) => [a, b]))
        .filter(fits)
        .map(scoreOf),
    );

    const plan = await recommend({ history, plan: { slots, sums: { price: [0, 51] } } });
    assert.deepEqual([plan.flatMap(({ id }) => itemOf(id).tags), fits(plan)], [["maps", "tea"], true]);
    assert.ok(plan.every(({ placed }) => placed) && !fits([maps[0], tea[0]]));
    assert.ok(Math.abs(scoreOf(plan) - best) < 1e-5, `${scoreOf(plan)} is not ${best}`);
    assert.deepEqual(await recommend({ history, plan: { slots, sums: { price: [0, 20] } } }), []);
  });

  once("an element shows a plan in the order of its slots, or its fallback", async (t) => {
    const query = (high) =>
      JSON.stringify({ plan: { slots: [{ tags: "jazz" }, { tags: "tea" }], sums: { price: [0, high] } } });
    await show(t, site, `<hush-rec item="" count="2" query='${query(32)}'>No plan fits.</hush-rec>`);
    assert.deepEqual(await idsOf("hush-rec"), ["/c1/", "/a0/"]);
    await set("hush-rec", { query: query(31) });
    await says("hush-rec", "a", []);
    assert.equal(await driver.findElement({ css: "hush-rec" }).getText(), "No plan fits.");
  });

  test("cover lists what the history lacks, and atLeast keeps its share", async (t) => {
    await visit(t, driver, site);
    const history = [{ item: "/a0/", type: "like" }];
    const covering = await recommend({ history, count: 2, cover: { values: TAGS.slice(0, 3) } });
    assert.deepEqual(covering.map(({ reasons: [{ kind, terms }] }) => `${kind} ${terms}`).sort(), [
      "covers jazz",
      "covers maps",
    ]);
    const mixed = await recommend({ history, count: 4, atLeast: { where: { tags: "jazz" }, share: 0.5 } });
    assert.deepEqual(
      mixed.flatMap(({ id }) => itemOf(id).tags),
      ["tea", "jazz", "tea", "jazz"],
    );
  });
});
