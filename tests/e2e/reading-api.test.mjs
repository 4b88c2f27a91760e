// Reading times in the API, in exports and in long histories.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/browser.mjs";
import { builtSite, visit } from "./support/fixtures.mjs";

const site = builtSite();
const { driver, run } = useBrowser();

const TIME = 1e12;
const view = (item, seconds, rest) => ({
  item,
  type: "view",
  time: TIME,
  ...(seconds !== undefined && { reading: { seconds, words: 460 } }),
  ...rest,
});

/** Dates the views a millisecond apart, with the last at `TIME`. */
const inTurn = (views) => views.map((view, index) => ({ ...view, time: TIME + index + 1 - views.length }));

test("460 words and 60 seconds weigh 0.875, and a bounce 0.25", async (t) => {
  await visit(t, driver, site);
  const scores = (event) =>
    run(
      async (history) => {
        const results = await rec.recommend({ history });
        return results.map(({ id, score }) => [id, score.toFixed(4)]);
      },
      [event, view("/tent/")],
    );
  for (const [seconds, value] of [
    [60, 0.875],
    [0, 0.25],
  ]) {
    const timed = await scores(view("/kettle/", seconds));
    assert.deepEqual(timed, await scores(view("/kettle/", undefined, { value })));
    assert.notDeepEqual(timed, await scores(view("/kettle/")));
  }
});

test("trackReading() only raises the time of a view that is stored", async (t) => {
  await visit(t, driver, site);
  const set = (id, time, seconds) =>
    run((id, details) => rec.trackReading(id, details), id, { time, reading: { seconds, words: 460 } });
  assert.equal(await set("/kettle/", TIME, 5), false);
  await run(
    (time) => Promise.all(["view", "like"].map((type) => rec.track("/kettle/", { type, time }))),
    TIME,
  );
  assert.deepEqual(
    [await set("/kettle", TIME, 9), await set("/kettle/", TIME, 5), await set("/kettle/", TIME + 1, 20)],
    [true, false, false],
  );
  for (const details of [
    undefined,
    { time: TIME },
    { reading: { seconds: 1 } },
    { time: TIME, reading: 20 },
  ]) {
    await assert.rejects(
      run((details) => rec.trackReading("/kettle/", details), details),
      { code: "input" },
    );
  }
  await assert.rejects(
    run(() => rec.import([{ item: "/map/", reading: { seconds: -1 } }])),
    { code: "input", message: /^`events\[0\]\.reading` must be/ },
  );
  assert.deepEqual(await run(() => rec.history()), [
    view("/kettle/", 9),
    { item: "/kettle/", type: "like", time: TIME },
  ]);
});

test("two exports of one view merge into the longer reading, in the history and in a profile", async (t) => {
  await visit(t, driver, site);
  for (const order of [
    [5, 60],
    [60, 5],
  ]) {
    const [added, { events, profiles }] = await run(
      async (views) => {
        await rec.erase();
        const added = [];
        for (const view of views)
          added.push(await rec.import([view]), await rec.import([view], { profile: "ann" }));
        return [added, await rec.export()];
      },
      order.map((seconds) => view("/kettle/", seconds)),
    );
    assert.deepEqual(added, [1, 1, 0, 0]);
    assert.deepEqual([events, profiles[0].history], Array(2).fill([view("/kettle/", 60)]));
  }
});

test("collapsed views keep their strongest reading, also when a larger count is imported", async (t) => {
  await visit(t, driver, site);
  const old = [
    ...inTurn([view("/kettle/", 100), view("/kettle/"), view("/kettle/", 0)]),
    ...inTurn([view("/tent/"), view("/tent/", 3)]),
  ];
  const collapsed = await run(
    async (old, more) => {
      await rec.import(
        old.concat(Array.from({ length: 10_000 }, (_, step) => ({ item: "x", time: 2e12 - step }))),
      );
      const before = (await rec.history()).slice(0, 2);
      await rec.import([more]);
      return [before, (await rec.history()).find(({ item }) => item === more.item)];
    },
    old,
    view("/kettle/", 0, { count: 9 }),
  );
  assert.deepEqual(collapsed, [
    [view("/kettle/", 100, { count: 3 }), view("/tent/", undefined, { count: 2 })],
    view("/kettle/", 100, { count: 9 }),
  ]);
});

test("a shortened history keeps an old reading that a bounce followed, also after a removal", async (t) => {
  await visit(t, driver, site);
  const kept = await run(
    async (old) => {
      const seconds = async () =>
        (await rec.profile()).history.filter(({ reading }) => reading).map(({ reading }) => reading.seconds);
      await rec.import(old.concat(Array.from({ length: 3000 }, (_, step) => ({ item: step, time: 1.1e12 }))));
      const before = await seconds();
      // Forgetting shortens the history again without the engine.
      await rec.forget("7");
      return [before, await seconds()];
    },
    inTurn([5, 100, 7, 0].map((seconds) => view("/kettle/", seconds))),
  );
  assert.deepEqual(kept, Array(2).fill([100, 0]));
});
