// `<hush-onboard>`, used as a newcomer uses it. The films and their ratings are generated.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { eventually, inEachBrowser } from "./support/browser.mjs";
import { clockAt } from "./support/clock.mjs";
import { elementsIn } from "./support/elements.mjs";
import { builtSite, ITEMS, openAt } from "./support/fixtures.mjs";
import { deliberate, doubleClick, doubleTap } from "./support/presses.mjs";
import { folder, page as html, hushrec } from "./support/site.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";

const films = folder({ "index.html": html("") });
const table = (name) => join(ROOT, "examples/film-night", name);
hushrec(films, "build", "--events", table("ratings.csv"), "--items", table("films.csv"), "--questions");

const PICKER = "hush-onboard";
const picker = (attributes = "") => `<hush-onboard ${attributes}>fallback</hush-onboard>`;
const LIST = '<hush-rec item="" count="3" discount="off"></hush-rec>';

inEachBrowser(({ driver, once }) => {
  const { run, show, click, find, press, focused, ...page } = elementsIn(() => driver);
  const { idsOf, says, texts, heard, stored, becomes, set } = page;

  const use = (part) => deliberate(driver).then(() => click(PICKER, `[part~=${part}]`));
  const isAt = (progress) => says(PICKER, "[part=progress]", [progress]);
  const title = async () => (await texts(PICKER, "[part=title]"))[0];
  const state = () => run(() => document.querySelector("hush-onboard").dataset.state);
  const actions = async () => (await heard("onboard")).map(([, { action }]) => action);
  const nextOf = (skipped) => run(async (skipped) => (await rec.ask({ count: 1, skipped }))[0], skipped);

  test("questions are answered and undone by keyboard, and the focus is never lost", async (t) => {
    const { reload } = await show(t, films, picker('count="3"') + LIST);
    const [first, popular] = [await nextOf(), await idsOf("hush-rec")];
    assert.equal(await title(), first.title);
    await run(() => document.querySelector("hush-onboard").shadowRoot.querySelector("[part~=like]").focus());
    await press(Key.ENTER);
    await isAt("2 of 3");
    assert.equal(await focused(), "Like");
    await eventually(async () => assert.notDeepEqual(await idsOf("hush-rec"), popular));
    const second = await nextOf();
    await press(Key.TAB, Key.TAB, Key.SPACE);
    await isAt("3 of 3");
    const third = await nextOf([second.id]);
    assert.equal(await title(), third.title);
    await deliberate(driver);
    await press(Key.SPACE);
    await becomes(state, "done");
    assert.match(await focused(), /^All done/);
    await press(Key.TAB, Key.ENTER);
    await becomes(title, third.title);
    await use("dislike");
    await becomes(actions, ["like", "skip", "skip", "done", "undo", "dislike", "done"]);
    assert.deepEqual(await stored(), [`like ${first.id}`, `dislike ${third.id}`]);
    await use("back");
    await becomes(stored, [`like ${first.id}`]);

    await reload();
    await isAt("2 of 3");
    assert.equal(await title(), second.title);
    assert.deepEqual(await texts(PICKER, "[aria-disabled=true]"), ["Undo last answer"]);
  });

  test("a double click or tap does not act on what the first has brought", async (t) => {
    await show(t, films, picker('count="6"'));
    const control = (part) => find(PICKER, `[part~=${part}]`);
    await doubleClick(driver, await control("like"));
    await isAt("2 of 6");
    await doubleTap(driver, await control("dislike"), () => isAt("3 of 6"));
    await doubleTap(driver, await control("skip"), () => isAt("4 of 6"));
    await doubleTap(driver, await control("back"), () => isAt("3 of 6"));
    await doubleTap(driver, await control("finish"), () => becomes(state, "done"));
    // Actions take effect in turn, so this one comes after any that a second press has started.
    await use("chip");
    await becomes(actions, ["like", "dislike", "skip", "undo", "done", "add"]);
    assert.equal(await state(), "done");
    const isHeldKeyIgnored = await run(() => {
      const like = document.querySelector("hush-onboard").shadowRoot.querySelector("[part~=like]");
      return !like.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", repeat: true, cancelable: true }),
      );
    });
    assert.ok(isHeldKeyIgnored);
  });

  test("a finished interview stays finished, until the visitor goes on or erases", async (t) => {
    const { reload } = await show(t, films, `${picker('count="2"')}<hush-privacy></hush-privacy>`);
    async function staysFinished() {
      await says("hush-privacy", "[part=summary], [part=empty]", [
        "You have finished the questions",
        "No item is stored.",
      ]);
      await reload();
      assert.equal(await state(), "done");
    }
    await use("finish");
    await staysFinished();
    await use("continue");
    await isAt("1 of 2");
    await reload();
    assert.equal(await state(), "asking");
    await use("skip");
    await use("skip");
    await staysFinished();
    assert.equal((await run(() => rec.export())).interviews.length, 1);
    await run(() => rec.erase());
    await becomes(state, "asking");
    assert.deepEqual(await everythingStored(driver), {});
  });

  once("the end of an interview is not stored during a pause, or beyond the retention", async (t) => {
    const { origin, reload } = await show(t, films, picker(), { head: clockAt(Date.now() - 9 * 86_400_000) });
    const records = async () => Object.keys((await everythingStored(driver))["hushrec:/"] ?? {});
    await run(() => rec.pause());
    await use("finish");
    await becomes(state, "done");
    assert.deepEqual(await records(), ["paused"]);
    await run(() => rec.resume());
    await reload();
    await use("finish");
    await becomes(records, ["interviews"]);
    await openAt(driver, origin, { retentionDays: 7 });
    await becomes(records, []);
  });

  once("a chip states an interest, which leads the lists and outlasts a reload", async (t) => {
    const { reload } = await show(t, films, picker() + LIST);
    const chips = await texts(PICKER, "[part~=chip]");
    assert.deepEqual(chips.toSorted(), ["animation", "comedy", "crime", "documentary"]);
    const crime = `[part~=chip]:nth-child(${chips.indexOf("crime") + 1})`;
    await click(PICKER, crime);
    await becomes(stored, ["trait tags=crime"]);
    const tags = async () =>
      run(
        (ids) => Promise.all(ids.map(async (id) => (await rec.item(id)).attributes.tags[0])),
        await idsOf("hush-rec"),
      );
    await becomes(tags, ["crime", "crime", "crime"]);
    await reload();
    assert.deepEqual(await texts(PICKER, "[part~=chip]"), chips);
    await says(PICKER, "[aria-pressed=true]", ["crime"]);
    await click(PICKER, crime);
    await becomes(() => heard("onboard"), [["", { action: "remove", id: "tags=crime" }]]);
    assert.deepEqual(await stored(), []);
  });

  once("it is finished early, goes on, and starts afresh after an erasure", async (t) => {
    await show(t, films, picker('count="2" strategy="helf"'));
    const first = await title();
    await use("skip");
    await isAt("2 of 2");
    await use("finish");
    await says(PICKER, "[part=thanks]", ["Your suggestions will follow what you open."]);
    await use("continue");
    await isAt("2 of 2");
    await use("like");
    await says(PICKER, "[part=thanks]", ["Your suggestions follow what you have told us."]);
    await use("continue");
    await isAt("1 of 2");
    await use("finish");
    await becomes(state, "done");
    await run(() => rec.erase());
    await isAt("1 of 2");
    assert.deepEqual([await title(), await heard("error")], [first, []]);
  });

  once("without consent or in a pause it says so, and touches nothing", async (t) => {
    await show(t, films, picker('consent="required" interests="crime"'), { head: SPY });
    const off = ["crime", "Like", "Not for me", "Don’t know", "Undo last answer"];
    await says(PICKER, "[part=note]", ["History is off, so answers cannot be saved."]);
    await says(PICKER, "[aria-disabled=true]", off);
    await use("like");
    await use("chip");
    assert.deepEqual([await run(() => touched), await heard("error"), await actions()], [[], [], []]);
    await set(PICKER, { consent: "granted" });
    await says(PICKER, "[aria-disabled=true]", off.slice(-1));
    await use("chip");
    await becomes(stored, ["trait tags=crime"]);
    await run(() => rec.pause());
    await says(PICKER, "[aria-disabled=true]", off.slice(1));
    await use("chip");
    await becomes(stored, []);
  });

  once("its requests are the same for a newcomer and for one who has answered", async (t) => {
    const alter = (answer) => ({ ...answer, headers: { ...answer.headers, "cache-control": "no-store" } });
    const { requests, reload } = await show(t, films, picker('count="1" interests="crime"'), { alter });
    const fetched = () => [...new Set(requests.splice(0).map(({ url }) => url))].sort();
    const asNewcomer = fetched();
    assert.ok(asNewcomer.some((url) => url.includes("/engine-full-")));
    await use("chip");
    await use("like");
    await becomes(state, "done");
    assert.deepEqual(fetched(), []);
    await reload();
    assert.deepEqual([await state(), await actions(), fetched()], ["done", [], asNewcomer]);
  });

  once("a tiny catalogue with no tags ends early, as text, and shows images only if asked", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    const items = ITEMS.map(({ id, price }) => ({ id, price, title: markup + id, image: "/none.png" }));
    const body = picker(`filter='{"price":{"lte":20}}' text-progress="{number}/{count}"`);
    const { requests } = await show(t, builtSite({ items }), body);
    const hasImage = () => requests.some(({ path }) => path === "/none.png");
    await isAt("1/2");
    assert.deepEqual(
      [(await title()).split("/")[0], await texts(PICKER, "[part=interests], img")],
      [markup, []],
    );
    await use("like");
    await isAt("2/2");
    assert.ok(!hasImage());
    await set(PICKER, { images: "" });
    await becomes(hasImage, true);
    await use("skip");
    await becomes(state, "done");
    assert.deepEqual(await texts(PICKER, "button"), ["Undo last answer"]);

    await set(PICKER, { count: "0" });
    await becomes(state, "empty");
    await set(PICKER, { strategy: "best" });
    await becomes(state, "error");
    assert.match((await heard("error"))[0][1], /^input: .*strategy.*one of tree/);
    assert.equal(await driver.findElement({ css: PICKER }).getText(), "fallback");
  });
});
