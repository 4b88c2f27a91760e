// A script's own list, in the rule that no item is in two lists of a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser } from "./support/browser.mjs";
import { elementsIn } from "./support/elements.mjs";
import { builtSite } from "./support/fixtures.mjs";

const site = builtSite();
const list = (id, more = "") =>
  `<hush-rec id="${id}" item="/kettle/" kind="next" count="1" discount="off" ${more}></hush-rec>`;
const BODY = `<ol id="a"></ol><ol id="b"></ol>${list("list")}${list("exempt", 'unique="off"')}`;

inEachBrowser(({ driver, once }) => {
  const { run, show, lists, idsOf } = elementsIn(() => driver);
  const claim = (id, ids, count = ids.length) =>
    run(
      async (id, ids, count) => {
        const candidates = ids.map((id) => ({ id }));
        return (await rec.claim(document.getElementById(id), candidates, count)).map(({ id }) => id);
      },
      id,
      ids,
      count,
    );

  test("the elements and other scripts leave out what a script has claimed", async (t) => {
    await show(t, site, BODY);
    await lists("#list", ["/teapot/"]);
    await run(() => {
      globalThis.changes = 0;
      rec.subscribe(() => changes++);
    });
    assert.deepEqual(await claim("a", ["/teapot/", "/cups/"], 1), ["/teapot/"]);
    await lists("#list", ["/cups/"]);
    assert.deepEqual(await idsOf("#exempt"), ["/teapot/"]);
    assert.deepEqual(await claim("b", ["/teapot/", "/map/", "/tent/"], 1), ["/map/"]);
    assert.deepEqual(await claim("a", []), []);
    await lists("#list", ["/teapot/"]);
    assert.equal(await run(() => changes), 0, "a subscriber that claims would never stop");
  });

  test("an element with the focus keeps its items, and a hidden or removed list takes none", async (t) => {
    await show(t, site, BODY);
    await run(() => document.querySelector("#list").shadowRoot.querySelector("a").focus());
    assert.deepEqual(await claim("a", ["/teapot/", "/map/"]), ["/map/"]);
    await run(() => document.querySelector("#a").setAttribute("hidden", ""));
    assert.deepEqual(await claim("b", ["/map/"]), ["/map/"]);
    await run(() => document.querySelector("#b").remove());
    assert.deepEqual(await claim("a", ["/map/"]), ["/map/"]);
  });

  once("a wrong argument is named", async (t) => {
    await show(t, site, BODY);
    for (const [call, message] of [
      [() => rec.claim("#a", []), /list/],
      [() => rec.claim(document.body, ["/map/"]), /candidates/],
      [() => rec.claim(document.body, [], -1), /count/],
    ])
      await assert.rejects(run(call), { code: "input", message });
  });
});
