// Impressions, and how a list keeps fresh: ignored items sink, and near ties change places daily.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/browser.mjs";
import { clockAt } from "./support/clock.mjs";
import { elementsIn } from "./support/elements.mjs";
import { builtSite, openAt, visit } from "./support/fixtures.mjs";
import { everythingStored } from "./support/storage.mjs";

const DAY = 86_400_000;
/** Six of its items are equally popular, so a trending list is all ties. */
const site = builtSite();

const { driver } = useBrowser();
const { run, show, idsOf, lists, set, heard, becomes, says } = elementsIn(() => driver);

const counts = () =>
  run(async () =>
    Object.fromEntries(((await rec.export()).impressions ?? []).map(({ item, count }) => [item, count])),
  );
const repeat = (ids, times) =>
  run(
    async (ids, times) => {
      for (let shown = 0; shown < times; shown++) await rec.trackShown(ids);
    },
    ids,
    times,
  );

test("an item counts once for a page view, and only when it has been in sight", async (t) => {
  const priced = (id, price, more = "") =>
    `<hush-rec id="${id}" item="/puzzle/" only-price="${price}" count="1" ${more}></hush-rec>`;
  const unseen =
    priced("clear", 20, 'style="opacity: 0"') +
    priced("off", 30, 'discount="off"') +
    priced("none", 50, "hidden");
  const { reload } = await show(
    t,
    site,
    `${unseen}${priced("top", 10)}<p style="height: 300vh"></p>${priced("far", 40)}<hush-privacy></hush-privacy>`,
  );
  const top = ["top", { ids: ["/kettle/"] }];
  await becomes(() => heard("impression"), [top]);
  assert.deepEqual(await counts(), { "/kettle/": 1 });
  await says("hush-privacy", "a", ["The puzzle", "The kettle"]);
  await set("#top", { heading: "Drawn again", style: "position: fixed; top: 0" });
  await run(() => document.querySelector("#far").scrollIntoView());
  await becomes(() => heard("impression"), [top, ["far", { ids: ["/tent/"] }]]);
  assert.deepEqual(await counts(), { "/kettle/": 1, "/tent/": 1 });
  await run(() => scrollTo(0, 0));
  await reload();
  await becomes(counts, { "/kettle/": 2, "/tent/": 1 });
});

test("ignored items sink, a clear best stays, and recommend() is unmoved", async (t) => {
  const list = (id, more) => `<hush-rec id="${id}" hidden item="/kettle/" count="2" ${more}></hush-rec>`;
  const body =
    list("ties", 'kind="trending"') +
    list("off", 'kind="trending" discount="off"') +
    list("best", 'kind="next" not-price="30"');
  const { reload } = await show(t, site, body);
  const [first, second] = await idsOf("#ties");
  await repeat([first], 2);
  await reload();
  assert.deepEqual(await idsOf("#ties"), [first, second], "two showings are free");
  const plain = await run(() => rec.recommend());
  await repeat([first], 1);
  await repeat(["/teapot/"], 30);
  assert.deepEqual(await run(() => rec.recommend()), plain);
  await reload();
  assert.ok(!(await idsOf("#ties")).includes(first));
  assert.deepEqual([await idsOf("#off"), (await idsOf("#best"))[0]], [[first, second], "/teapot/"]);
  await run((ids) => Promise.all(ids.map((id) => rec.track(id))), [first, "/teapot/"]);
  assert.deepEqual(await counts(), {}, "opening an item clears its count");
  await lists("#ties", [first, second]);
});

test("near ties change places from day to day, but not within a day or on a first visit", async (t) => {
  const noon = new Date(2030, 5, 1, 12).getTime();
  const list = (id, more) => `<hush-rec id="${id}" hidden count="6" ${more}></hush-rec>`;
  const body = list("ties", 'item="" kind="trending"') + list("off", 'item="" kind="trending" dither="off"');
  await show(t, site, body + list("best", 'item="/kettle/" kind="next"'), { head: clockAt(noon) });
  const plain = await run(() => ids({ history: [], count: 6 }));
  async function orderAt(time) {
    await run(async (time) => {
      [now, heard.length] = [time, 0];
      await rec.track("/puzzle/");
      for (const element of document.querySelectorAll("hush-rec")) element.title = time;
    }, time);
    // The lists are drawn in turn, and the last one is drawn after the title has changed.
    await becomes(async () => (await heard("render")).at(-1)?.[0], "best");
    assert.deepEqual([await idsOf("#off"), (await idsOf("#best"))[0]], [plain, "/teapot/"]);
    return String(await idsOf("#ties"));
  }
  assert.equal(await orderAt(noon), String(plain));
  const orders = new Set();
  for (let day = 1; day <= 8; day++) {
    const morning = await orderAt(noon + day * DAY - DAY / 4);
    assert.equal(await orderAt(noon + day * DAY + DAY / 4), morning);
    orders.add(morning);
  }
  assert.ok(orders.size >= 5, [...orders].join("\n"));
});

test("impressions obey consent, pause, forget and erase, and are bounded", async (t) => {
  await visit(t, driver, site);
  const shown = () => run(() => rec.trackShown(["/tent/", "/map/", "/map/"]));
  assert.deepEqual([await shown(), await everythingStored(driver)], [false, {}], "there is no history yet");
  await run(() => rec.track("/kettle/").then(() => rec.pause()));
  assert.equal(await shown(), false);
  await run(() => rec.resume().then(() => rec.consent(false)));
  assert.equal(await shown(), false);
  await run(() => rec.consent(true));
  assert.deepEqual([await shown(), await counts()], [true, { "/tent/": 1, "/map/": 1 }]);
  await run(() => rec.forget("/tent/"));
  assert.deepEqual(await counts(), { "/map/": 1 });
  await repeat(
    Array.from({ length: 500 }, (_, index) => `n${index}`),
    1,
  );
  const kept = Object.keys(await counts());
  assert.deepEqual([kept.length, kept.at(-1)], [200, "n499"]);
  await assert.rejects(
    run(() => rec.trackShown("/tent/")),
    { code: "input" },
  );
  await run(() => rec.erase());
  assert.deepEqual([await shown(), await everythingStored(driver)], [false, {}]);
});

test("impressions lapse after two weeks, and go with the retention without the model", async (t) => {
  const { origin } = await show(t, site, "", { head: clockAt(Date.now() - 15 * DAY) });
  await run(async (day) => {
    await rec.track("/kettle/", { time: now + 15 * day });
    await rec.train({ algorithm: "popular" });
    await rec.trackShown(["/map/"]);
    now += 10 * day;
    await rec.trackShown(["/tent/"]);
  }, DAY);
  await openAt(driver, origin);
  assert.deepEqual(await run(async () => (await rec.profile()).impressions.map(({ item }) => item)), [
    "/tent/",
  ]);
  await openAt(driver, origin, { retentionDays: 3 });
  assert.equal((await run(() => rec.status())).trained, true);
  assert.doesNotMatch(JSON.stringify(await everythingStored(driver)), /impressions/);
});
