// Training on the device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser } from "./support/browser.mjs";
import { builtSite, EVENTS, openAt, visit } from "./support/fixtures.mjs";
import { hushrec } from "./support/site.mjs";

const site = builtSite();
const algorithms = JSON.parse(hushrec(site, "algorithms", "--json"))
  .map(({ name }) => name)
  .filter((name) => name !== "content");

/** The visitor's own visits on three days, each along `items`. */
const habit = (items) =>
  [1, 2, 3].flatMap((day) => items.map((item, step) => ({ item, time: Date.UTC(2026, 0, day, 8, step) })));

inEachBrowser(({ driver, once, run }) => {
  once("every algorithm trains with no published model, and the result survives a reload", async (t) => {
    const { origin } = await visit(t, driver, site, {});
    assert.deepEqual(await run(() => ids()), []);
    await run((events) => rec.import(events), EVENTS);
    for (const algorithm of algorithms) {
      const { trained, progress } = await run(async (algorithm) => {
        const progress = [];
        return {
          trained: await rec.train({ algorithm, onProgress: (done) => progress.push(done) }),
          progress,
        };
      }, algorithm);
      assert.deepEqual(trained, { algorithm, events: 30, visits: 10, items: 6 });
      assert.deepEqual([progress[0], progress.at(-1)], [0, 1]);
      await openAt(driver, origin, {});
      const list = await run(() => ids({ history: ["/tent/"] }));
      assert.equal(list.length, 5);
      if (!["popular", "biases"].includes(algorithm))
        assert.deepEqual(list.slice(0, 2).sort(), ["/map/", "/stove/"], algorithm);
    }
  });

  once("evaluate() measures algorithms on the stored events, and keeps no model", async (t) => {
    await visit(t, driver, site, {});
    const { split, given, list, refusal } = await run(async (events) => {
      await rec.import(events);
      const algorithms = ["auto", { algorithm: "sequential-rules", window: 1 }];
      return {
        split: await rec.evaluate({ algorithms, split: "k-fold", folds: 2, at: [2] }),
        given: await rec.evaluate({ cases: [{ history: ["/tent/"], truth: ["/map/", "/stove/"] }] }),
        list: await ids(),
        refusal: await rec.evaluate({ split: "random" }).catch(({ code, message }) => ({ code, message })),
      };
    }, EVENTS);
    assert.deepEqual(
      split.results.map(({ algorithm }) => algorithm),
      ["popular", "auto", "sequential-rules"],
    );
    assert.equal(split.cases, 20);
    assert.deepEqual(split.results[1].metrics["hit@2"], { value: 1, low: 1, high: 1 });
    assert.equal(given.results[1].metrics["ndcg@10"].value, 1);
    assert.deepEqual(list, []);
    assert.deepEqual(refusal, {
      code: "input",
      message: "`split` must be time, user, leave-last-out, k-fold or events",
    });
  });

  once("content trains from a catalogue that the page gives", async (t) => {
    const items = [
      { id: 1, title: "Brewing green tea", url: "/green/", tags: ["tea"], price: 3 },
      { id: 2, title: "Pitching a tent", text: "Pegs and poles" },
      { id: 3, title: "Green teas of the hills", lang: "en-GB" },
      { id: 4, title: "Tents in the wind", links: ["/green/"] },
    ];
    const { origin } = await visit(t, driver, site, { items });
    await run(() => rec.train({ algorithm: "content" }));
    await openAt(driver, origin, {});
    const [first] = await run(() => rec.similar("3"));
    assert.deepEqual([first.id, first.title, first.url], ["1", "Brewing green tea", "/green/"]);
    assert.ok(first.reasons[0].terms.some((term) => term.includes("green")));
    assert.deepEqual((await run(() => rec.item("/green/index.html"))).attributes, {
      tags: ["tea"],
      price: ["3"],
    });
    await run((events) => rec.import(events), EVENTS);
    await assert.rejects(
      run(() => rec.train({ algorithm: "content" })),
      { code: "input", message: /catalogue/ },
    );
  });

  once("the trainer is fetched only by train()", async (t) => {
    const { requests } = await visit(t, driver, site);
    const fetched = () => requests.filter(({ path }) => /train|worker/.test(path)).length;
    await run(() => rec.track("/tent/").then(() => rec.recommend()));
    assert.equal(fetched(), 0);
    await run(() => rec.train());
    assert.equal(fetched(), 3);
  });

  once("the visitor's own visits are sessions, and their habits join the published model", async (t) => {
    await visit(t, driver, site);
    await run((events) => rec.import(events), habit(["/kettle/", "/puzzle/"]));
    const next = () => run(() => rec.recommend({ item: "/kettle/", seen: "include", count: 2 }));
    assert.ok((await next()).every(({ id }) => id !== "/puzzle/"));
    assert.equal((await run(() => rec.train())).visits, 3);
    const models = (await next()).map(({ id, reasons }) => [id, reasons[0].model]);
    assert.deepEqual(Object.fromEntries(models), { "/puzzle/": "device", "/teapot/": "published" });
  });

  once("ratings on the device give predictions", async (t) => {
    await visit(t, driver, site, { ratingScale: [1, 10] });
    const predicted = await run(async () => {
      const rate = (user, item, value) => ({ user, item, type: "rate", value });
      await rec.import([1, 2, 3].flatMap((user) => [rate(user, 10, 9), rate(user, 20, 7)]));
      await rec.train({ algorithm: "item-knn", neighbours: 5 });
      await rec.track("10", { type: "rate", value: 10 });
      return [await rec.predict("20"), await rec.predict("30")];
    });
    assert.deepEqual(predicted, [8, null]);
  });

  test("events that are given to train() teach the model, and are not stored", async (t) => {
    await visit(t, driver, site, {});
    const trained = await run((events) => rec.train({ algorithm: "sequential-rules", events }), EVENTS);
    assert.equal(trained.events, EVENTS.length);
    assert.deepEqual(await run(() => ids({ item: "/tent/", count: 1 })), ["/stove/"]);
    assert.deepEqual((await run(() => rec.export())).events, []);
    for (const events of [7, [{ item: "/map/", time: "never" }]]) {
      const training = run((events) => rec.train({ events }), events);
      await assert.rejects(training, { code: "input", message: /events/ });
    }
  });

  test("an aborted or refused training keeps the model from before", async (t) => {
    await visit(t, driver, site, {});
    await run((events) => rec.import(events).then(() => rec.train()), EVENTS);
    const before = await run(() => rec.similar("/tent/"));
    const abortWhileRunning = () => {
      const controller = new AbortController();
      return rec.train({
        algorithm: "svd",
        signal: controller.signal,
        onProgress: () => controller.abort(),
      });
    };
    await assert.rejects(run(abortWhileRunning), { name: "AbortError" });
    await assert.rejects(
      run(() => rec.train({ signal: AbortSignal.abort() })),
      { name: "AbortError" },
    );
    await assert.rejects(
      run(() => rec.train({ algorithm: "svd", factors: 0 })),
      { code: "input", message: /`factors`/ },
    );
    assert.deepEqual(await run(() => rec.similar("/tent/")), before);
  });

  test("forget() and erase() drop the trained model, even one that is still being fitted", async (t) => {
    await visit(t, driver, site, {});
    await run((events) => rec.import(events).then(() => rec.train()), EVENTS);
    await run(() => rec.forget("/tent/"));
    assert.deepEqual(await run(() => ids()), []);
    await assert.rejects(
      run(() => rec.train({ onProgress: () => rec.erase() })),
      { code: "erased" },
    );
    assert.deepEqual(await run(() => ids()), []);
  });
});
