// The elements in every browser, and under conditions that a visitor meets only now and then.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { eventually, inEachBrowser } from "./support/browser.mjs";
import { clockAt } from "./support/clock.mjs";
import { allDrawn, elementsIn } from "./support/elements.mjs";
import { builtSite, openAt } from "./support/fixtures.mjs";
import { deliberate } from "./support/presses.mjs";
import { host, page, SCRIPT } from "./support/site.mjs";
import { fillDisk } from "./support/storage.mjs";
import { tabsOf } from "./support/tabs.mjs";

const DAY = 86_400_000;
const RECENT = '<hush-rec id="recent" item="" kind="recent"></hush-rec>';

/** It tells the other tabs what it has drawn, since a driver that asked would bring it to the front. */
const TELLING = `<script>
  window.channel = new BroadcastChannel("test");
  window.changes = 0;
  addEventListener("hushrec:/", () => changes++);
  addEventListener("hush-render", () => channel.postMessage({ hidden: document.hidden }));
  channel.onmessage = () => channel.postMessage({ changes });
</script>`;

const site = builtSite({
  pages: { "telling/index.html": page('<hush-rec item="/kettle/" count="1"></hush-rec>', TELLING + SCRIPT) },
});

inEachBrowser(({ driver, browser }) => {
  const { run, show, click, press, says, lists, idsOf, becomes, stored, heard } = elementsIn(() => driver);

  test("every kind of list is drawn, in every layout and from a template", async (t) => {
    const template = '<template><a data-link data-field="title"></a></template>';
    const cases = [
      ["for-you", 'item="/kettle/"', "/teapot/"],
      ["next", 'item="/kettle/" layout="grid"', "/teapot/"],
      ["related", 'item="/kettle/" layout="row" max-price="20"', "/teapot/"],
      ["together", 'item="" cart="/tent/,/map/" layout="grid"', "/stove/"],
      ["because", 'item="" only-tags="tea" not-price="30" layout="row"', "/teapot/"],
      ["trending", 'item="" only-price="60"', "/map/"],
      ["recent", 'item="" layout="grid"', "/kettle/", template],
    ];
    const listOf = ([kind, more, , content = ""]) =>
      `<hush-rec id="${kind}" kind="${kind}" count="1" unique="off" ${more}>${content}</hush-rec>`;
    await show(t, site, cases.map(listOf).join(""));
    for (const [kind, , id] of cases) await lists(`#${kind}`, [id]);
    const links = await run(() =>
      [...document.querySelectorAll("hush-rec")].map((list) => {
        const link = list.querySelector("a") ?? list.shadowRoot.querySelector("a");
        const [inner, outer] = [link, list].map((node) => node.getBoundingClientRect());
        return (
          inner.height > 0 && inner.right <= outer.right && inner.bottom <= outer.bottom && link.pathname
        );
      }),
    );
    assert.deepEqual([links, await heard("error")], [cases.map(([, , id]) => id), []]);
  });

  test("a view, an opinion, an import and a model appear in a second window", async (t) => {
    const body = `${RECENT}<hush-rate item="/tent/"></hush-rate><hush-privacy></hush-privacy>`;
    const { origin } = await show(t, site, body);
    await run(() => document.addEventListener("visibilitychange", () => (window.wasHidden = true)));
    const tabs = await tabsOf(t, driver);
    const toSecond = await tabs.add("window");
    await driver.get(`${origin}/tent/`);
    await tabs.toFirst();
    await lists("#recent", ["/tent/"]);
    await toSecond();
    await openAt(driver, origin);
    for (const [change, ...shown] of [
      [() => rec.track("/tent/", { type: "like" }), "hush-rate", "[aria-pressed=true]", ["Like"]],
      [() => rec.import([{ item: "/map/" }]), "#recent", "a", ["The map", "The tent"]],
      [() => rec.train(), "hush-privacy", "[part=summary]", ["Items: 2 · A model trained on this device"]],
    ]) {
      await toSecond();
      await run(change);
      await tabs.toFirst();
      await says(...shown);
    }
    assert.equal(await run(() => window.wasHidden), undefined, "being shown again would update it too");
  });

  test("a page that loads in a hidden tab records nothing and is left alone, until it is shown", async (t) => {
    const { origin } = await host(t, site);
    await openAt(driver, origin);
    await run(() => {
      globalThis.told = [];
      globalThis.channel = new BroadcastChannel("test");
      channel.onmessage = ({ data }) => told.push(data);
    });
    const tabs = await tabsOf(t, driver);
    const toHidden = await tabs.add();
    await driver.get(`${origin}/`);
    await run(() => {
      const leave = () => document.hidden && setTimeout(() => location.assign("/telling/"), 100);
      document.addEventListener("visibilitychange", leave);
      leave();
    });
    await tabs.toFirst();
    await becomes(() => run(() => told), [{ hidden: true }]);
    assert.deepEqual(await stored(), []);
    await run(() => rec.track("/teapot/", { type: "dislike" }).then(() => channel.postMessage("")));
    await becomes(() => run(() => told), [{ hidden: true }, { changes: 0 }]);

    // WebKit's driver cannot bring a tab to the front.
    if (browser === "webkit") return;
    await toHidden();
    await lists("hush-rec", ["/cups/"]);
    await tabs.toFirst();
    await becomes(stored, ["dislike /teapot/", "view /kettle/"]);
  });

  test("with full storage each element says so, and works again once there is room", async (t) => {
    const body = `<hush-rec item="/kettle/" count="2"></hush-rec><hush-rate item="/puzzle/"></hush-rate>
      <hush-onboard interests="tea" strategy="popular"></hush-onboard><hush-privacy></hush-privacy>`;
    await show(t, site, body);
    await run(fillDisk);
    for (const element of ["hush-rate", "hush-onboard"]) {
      await click(element, "[part~=like]");
      await says(element, "[part=note]", ["Not saved: please try again."]);
      await says(element, "[aria-pressed=true]", []);
    }
    await says("hush-onboard", "[part=progress]", ["1 of 6"]);
    // WebKit's driver misses a button that it has to scroll to, so it is pressed by key.
    await run(() => document.querySelector("hush-privacy").shadowRoot.querySelector("[part~=pause]").focus());
    await press(Key.ENTER);
    await says("hush-privacy", "[part=message]", [
      "The browser’s storage is full. Free some space and try again.",
    ]);
    assert.deepEqual([await stored(), (await idsOf("hush-rec")).length], [["view /kettle/"], 2]);

    await run(() => makeRoom());
    await deliberate(driver);
    for (const element of ["hush-onboard", "hush-rate"]) {
      await click(element, "[part~=like]");
      await says(element, "[part=note]:not(:empty)", []);
    }
    await eventually(async () => assert.equal((await stored()).length, 3));

    await run(fillDisk);
    await allDrawn(driver);
    await click("hush-rec", "button");
    await says("hush-rec", ".dismissed [part=notice]", ["Hidden for now."]);
  });

  test("a visitor who comes back gets another order each day, and the same one all day", async (t) => {
    const noon = new Date(2030, 5, 1, 12).getTime();
    let now = noon;
    const body = '<hush-rec item="" kind="trending" count="6" discount="off"></hush-rec>';
    const alter = (answer, path) =>
      path === "/shown/" ? { ...answer, body: page(body, clockAt(now) + SCRIPT) } : answer;
    const { origin } = await show(t, site, "", { alter, history: [{ item: "/puzzle/", time: noon }] });
    async function orderAt(time) {
      now = time;
      await driver.get(`${origin}/shown/?${time}`);
      await allDrawn(driver);
      return idsOf("hush-rec");
    }
    const [first, next] = [await orderAt(noon), await orderAt(noon + DAY)];
    assert.notDeepEqual(next, first);
    assert.deepEqual(next.toSorted(), first.toSorted());
    assert.deepEqual(await orderAt(noon + 1.4 * DAY), next);
    assert.notDeepEqual(await orderAt(noon + 2 * DAY), next);
  });
});
