// What the visitor does with the elements, by pointer and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { BROWSERS, eventually, inEachBrowser } from "./support/browser.mjs";
import { elementsIn } from "./support/elements.mjs";
import { builtSite, EVENTS } from "./support/fixtures.mjs";
import { deliberate, doubleClick, doubleTap } from "./support/presses.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";

const site = builtSite();
const BUTTON = "<button>Elsewhere</button>";
const LIST = '<hush-rec id="list" item="/kettle/" count="2" discount="off"></hush-rec>';
const PRIVACY = "hush-privacy";

inEachBrowser(({ driver, once, browser }) => {
  const { run, show, find, click, press, focused, parkPointer, ...page } = elementsIn(() => driver);
  const { idsOf, lists, says, texts, heard, stored, becomes, set } = page;

  const focusElsewhere = () => run(() => document.querySelector("button").focus());
  const hover = async (element, css) =>
    driver
      .actions()
      .move({ origin: await find(element, css), duration: 0 })
      .perform();

  test("not interested and its undo work by keyboard, and the undo removes nothing else", async (t) => {
    const history = [
      { item: "/teapot/", type: "dislike" },
      { item: "/teapot/", type: "like" },
    ];
    await show(t, site, BUTTON + LIST.replace('count="2"', 'count="2" kind="related"'), { history });
    if (browser === BROWSERS[0]) await run(() => rec.train({ algorithm: "popular" }).then(() => {}));
    const [events, status] = [await stored(), await run(() => rec.status())];
    await focusElsewhere();
    await press(Key.TAB, Key.TAB);
    await becomes(focused, "Not interested: The teapot");
    await press(Key.ENTER);
    await says("#list", "[part=notice]:not(:empty), a", ["You will see less like this.", "The cups"]);
    assert.deepEqual(
      [await focused(), await stored()],
      ["Undo: The teapot", [...events, "dislike /teapot/"]],
    );
    await deliberate(driver);
    await press(Key.SPACE);
    await says("#list", "a", ["The teapot", "The cups"]);
    assert.deepEqual([await stored(), await run(() => rec.status())], [events, status]);
    await deliberate(driver);
    await press(Key.ENTER);
    await becomes(focused, "Undo: The teapot");
    await focusElsewhere();
    await eventually(async () => assert.equal((await idsOf("#list"))[0], "/cups/"));
    const dismissal = ["list", { id: "/teapot/", stored: true }];
    assert.deepEqual(await heard("dismiss"), [dismissal, dismissal]);
    assert.deepEqual(await heard("undo"), [["list", { id: "/teapot/" }]]);
  });

  test("the button of a recently viewed item removes its views, and leaves its rating", async (t) => {
    const history = ["/map/", "/tent/", { item: "/tent/", type: "rate", value: 5 }, "/tent/"];
    await show(t, site, `${BUTTON}<hush-rec id="list" item="" kind="recent"></hush-rec>`, { history });
    const events = await run(() => rec.history());
    await click("#list", '[aria-label="Remove: The tent"]');
    await says("#list", ".dismissed [part=notice]", ["Removed"]);
    assert.deepEqual(await stored(), ["view /map/", "rate /tent/ 5"]);
    await deliberate(driver);
    await click("#list", "[part=undo]");
    await becomes(() => run(() => rec.history()), events);
    await deliberate(driver);
    await click("#list", '[aria-label="Remove: The tent"]');
    await says("#list", ".dismissed [part=notice]", ["Removed"]);
    // WebKit's driver does not know that a click has moved the pointer, and would not move it back.
    await hover("#list", "[part=undo]");
    await parkPointer();
    await focusElsewhere();
    await lists("#list", ["/map/"]);
  });

  test("a double click or tap on a toggle does not undo itself", async (t) => {
    const body = `${LIST}<hush-rate item="/tent/"></hush-rate><hush-onboard count="0" interests="tea"></hush-onboard>`;
    const toggles = [
      ["#list", "button", "dislike /teapot/", "[part=undo]", "Undo"],
      ["hush-rate", "[part~=like]", "like /tent/", "[aria-pressed=true]", "Like"],
      ["hush-onboard", "[part~=chip]", "trait tags=tea", "[aria-pressed=true]", "tea"],
    ];
    for (const pressTwice of [doubleClick, doubleTap]) {
      await show(t, site, body);
      for (const [element, css, , pressed, label] of toggles) {
        const isPressed = () => says(element, pressed, [label]);
        await pressTwice(driver, await find(element, css), isPressed);
        await isPressed();
      }
      // A withdrawal that a second press has started would be stored before this view.
      await run(() => rec.track("/map/"));
      assert.deepEqual(await stored(), [
        "view /kettle/",
        ...toggles.map(([, , event]) => event),
        "view /map/",
      ]);
    }
  });

  test("a list stays as it is under the pointer or the focus, unless the history is erased", async (t) => {
    // The second list shows when the page has dealt with a change.
    const witness = '<hush-rec id="recent" item="" kind="recent" count="1" unique="off"></hush-rec>';
    await show(t, site, BUTTON + LIST + witness);
    const open = async (id) => {
      await run((id) => rec.track(id), id);
      await lists("#recent", [id]);
    };
    await hover("#list", "a");
    await open("/teapot/");
    await says("#list", "a", ["The teapot", "The cups"]);
    await parkPointer();
    await eventually(async () => assert.equal((await idsOf("#list"))[0], "/cups/"));
    await focusElsewhere();
    await press(Key.TAB);
    await becomes(focused, "The cups");
    await open("/cups/");
    assert.deepEqual([(await idsOf("#list"))[0], await focused()], ["/cups/", "The cups"]);
    await run(() => rec.erase());
    await says("#list", "a", ["The teapot", "The cups"]);
    await becomes(focused, "The teapot");
  });

  once("without consent a dismissal lasts for the page, and no element touches storage", async (t) => {
    const others = '<hush-rate item="/kettle/" consent="required"></hush-rate><hush-privacy></hush-privacy>';
    await show(t, site, BUTTON + LIST + others, { head: SPY });
    await click("#list", "button");
    await says("#list", ".dismissed [part=notice]", ["Hidden for now."]);
    await click("hush-rate", "[part~=like]");
    await says("hush-rate", "[part=note]", ["Not saved: history is off."]);
    await says("hush-rate", "[aria-pressed=true]", []);
    await eventually(async () => assert.equal((await idsOf("#list"))[0], "/cups/"));
    assert.match((await texts(PRIVACY, "[part=about]"))[0], /without your consent/);
    assert.deepEqual(await texts(PRIVACY, "[aria-disabled=true]"), ["Pause", "Export", "Import"]);
    assert.deepEqual([await run(() => touched), await heard("error")], [[], []]);
  });

  test("likes and stars are given, changed and taken back", async (t) => {
    const body =
      '<hush-rate id="likes" item="/tent/"></hush-rate><hush-rate id="stars" kind="stars" item="/tent/"></hush-rate>';
    const { reload } = await show(t, site, body, { history: ["/tent/", { item: "/map/", type: "like" }] });
    const others = await stored();
    const lit = (count) => says("#stars", "[part~=chosen]", Array(count).fill(""));
    await click("#likes", "[part~=like]");
    await becomes(stored, [...others, "like /tent/"]);
    await deliberate(driver);
    await click("#likes", "[part~=like]");
    await becomes(stored, others);
    await click("#likes", "[part~=dislike]");
    await says("#likes", "[aria-pressed=true]", ["Not for me"]);
    // After a click, WebKit's next Tab starts from the top of the element.
    await run(() => document.querySelector("#stars").shadowRoot.querySelector("input").focus());
    await press(Key.SPACE, Key.ARROW_RIGHT, Key.ARROW_RIGHT);
    await becomes(
      async () => (await heard("rate")).at(-1),
      ["stars", { id: "/tent/", type: "rate", value: 3 }],
    );
    await says("#likes", "[aria-pressed=true]", []);
    await becomes(focused, "3 of 5 stars");
    await reload();
    await lit(3);
    await click("#stars", "[part~=clear]");
    await becomes(() => heard("rate"), [["stars", { id: "/tent/", type: null }]]);
    assert.deepEqual(await stored(), others);
    await lit(0);
    await set("#likes", { item: "/map/" });
    await says("#likes", "[aria-pressed=true]", ["Like"]);
  });

  test("stars and a thumb stand together while they agree, and each is taken back alone", async (t) => {
    const body =
      '<hush-rate item="/tent/"></hush-rate><hush-rate id="stars" kind="stars" item="/tent/"></hush-rate>';
    const { reload } = await show(t, site, body);
    async function stand(events, stars, thumbs) {
      await becomes(stored, events);
      // Until then the elements may show what was pressed, and not what is stored.
      await reload();
      await says("#stars", "[part~=chosen]", Array(stars).fill(""));
      await says("hush-rate", "[aria-pressed=true]", thumbs);
    }
    const like = () => click("hush-rate", "[part~=like]");
    await click("#stars", "[value='4']");
    await like();
    await stand(["rate /tent/ 4", "like /tent/"], 4, ["Like"]);
    await like();
    await stand(["rate /tent/ 4"], 4, []);
    await like();
    await click("#stars", "[part~=clear]");
    await stand(["like /tent/"], 0, ["Like"]);
    await click("#stars", "[value='1']");
    await stand(["like /tent/", "rate /tent/ 1"], 1, []);
    await click("#stars", "[part~=clear]");
    await stand([], 0, []);
  });

  once("the panel does not say that nothing is stored beside other people's events", async (t) => {
    await show(t, site, "<hush-privacy></hush-privacy>", { history: EVENTS });
    await says(PRIVACY, "[part=empty]", ["No item is stored."]);
  });

  once("an interest is shown in words", async (t) => {
    const history = ["tags=a=b", "diet=vegan", "night owl"].map((item) => ({ item, type: "trait" }));
    await show(t, site, "<hush-privacy></hush-privacy>", { history });
    await says(PRIVACY, "[part=link]", ["night owl", "diet: vegan", "a=b"]);
  });

  /** Hands the element a file, as the browser's dialog would. */
  const choose = (text) =>
    run((text) => {
      const [picker, transfer] = [
        document.querySelector("hush-privacy").shadowRoot.querySelector("[type=file]"),
        new DataTransfer(),
      ];
      transfer.items.add(new File([text], "history.json"));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event("change"));
    }, text);

  test("the visitor sees what is stored, and forgets, pauses, exports, erases and imports", async (t) => {
    const history = [...EVENTS, "/tent/", "/tent/", { item: "/map/", type: "rate", value: 4 }, "<b>gone</b>"];
    const { reload } = await show(t, site, "<hush-privacy></hush-privacy>", { history });
    await run(() => rec.trackShown(["/cups/"]));
    await reload();
    await says(PRIVACY, "a", ["<b>gone</b>", "The map", "The tent", "The cups"]);
    assert.deepEqual(
      await texts(PRIVACY, "[part=facts]"),
      ["Viewed 1×", "Rated 4", "Viewed 2×", "Suggested 1×"].map((fact) => `${fact} · 1 minute ago`),
    );
    await click(PRIVACY, "[part~=forget]");
    await says(PRIVACY, "li:first-child p", ["Forgotten"]);
    await click(PRIVACY, "[part~=forget]");
    await click(PRIVACY, "[part~=pause]");
    await says(PRIVACY, "[part=summary]", [
      `Items: 3 · Other people’s events: ${EVENTS.length} · Recording is paused`,
    ]);
    await says(PRIVACY, "li a, li p:only-child", ["The map", "The tent", "The cups"]);
    await press(Key.ENTER);
    await says(PRIVACY, "[part~=pause]", ["Pause"]);

    await run(() => {
      // Keeps the file out of the tester's download folder, and the dialog shut.
      HTMLAnchorElement.prototype.click = () => {};
      HTMLInputElement.prototype.click = () => (window.asked = true);
      URL.createObjectURL = (blob) => (window.exported = blob);
    });
    await press(Key.TAB, Key.ENTER, Key.TAB, Key.ENTER);
    const file = await eventually(() => run(() => asked && exported.text()));
    const everything = await run(() => rec.export());
    assert.deepEqual(JSON.parse(file), everything);
    await press(Key.TAB, Key.ENTER);
    await becomes(focused, "Cancel");
    await press(Key.ESCAPE);
    await becomes(focused, "Erase all");
    assert.deepEqual(await run(() => rec.export()), everything);
    await press(Key.ENTER);
    await click(PRIVACY, "[part~=confirm]");
    await says(PRIVACY, "[part=empty], [part=message]", [
      "Nothing is stored about you.",
      "Everything was erased.",
    ]);
    assert.deepEqual(await everythingStored(driver), {});
    await choose(file);
    await says(PRIVACY, "a, [part=message]", [
      "The map",
      "The tent",
      `Imported. New events: ${EVENTS.length + 3}`,
    ]);
    assert.deepEqual(
      (await heard("privacy")).map(([, { action }]) => action),
      ["forget", "pause", "resume", "export", "erase", "import"],
    );
  });

  once("a bad import file is named for what it is, and stores nothing", async (t) => {
    await show(t, site, "<hush-privacy></hush-privacy>");
    const exported = (version, ...events) => JSON.stringify({ format: "hushrec-history", version, events });
    for (const [text, message] of [
      ["\u0089PNG", /not an exported history/],
      [exported(1, { item: "a" }, { item: "b", time: "never" }), /damaged/],
      ["null", /not an exported history/],
      [exported(1, { item: "a" }).slice(0, -5), /damaged/],
      [exported(1, { item: "a", type: "rate", value: 99 }), /outside this site’s scale/],
      [exported(2), /newer version/],
      ['[{"item":"a"}]', /not an exported history/],
    ]) {
      await choose(text);
      await eventually(async () => assert.match((await texts(PRIVACY, "[part=message]"))[0], message));
    }
    assert.deepEqual([await everythingStored(driver), await heard("privacy")], [{}, []]);
  });

  once("a long history comes a page at a time, and can be searched", async (t) => {
    const history = ["/tent/", ...Array.from({ length: 20_000 }, (_, index) => `/page-${index}/`)];
    await show(t, site, "<hush-privacy></hush-privacy>", { history });
    await says(PRIVACY, "[part=summary]", ["Items: 20,001"]);
    assert.equal((await texts(PRIVACY, "li")).length, 50);
    await click(PRIVACY, "[part~=more]");
    assert.deepEqual([(await texts(PRIVACY, "li")).length, await focused()], [100, "Forget: /page-19949/"]);
    await click(PRIVACY, "[part=search]");
    await press("THE T");
    await says(PRIVACY, "a", ["The tent"]);
    await press("x");
    await says(PRIVACY, "[part=empty]", ["Nothing matches."]);
  });

  once("profiles, tallies, interests and context are shown, and a profile is removed", async (t) => {
    const history = [
      { item: "/tent/", context: { company: "kids" } },
      { item: "tags=tea", type: "trait" },
    ];
    await show(t, site, `${BUTTON}<hush-privacy></hush-privacy>`, { history });
    await run(async () => {
      await (await rec.compare("trial", { a: rec, b: rec })).recommend({ count: 2 });
      await rec.import([{ item: "/map/" }, { item: "/map/", type: "like" }, { item: "/cups/" }], {
        profile: "<b>Ann",
      });
      await rec.track("/map/", { profile: "/tent/" });
    });
    const tallies = "Tallies of which suggestions you chose: 1";
    await says(PRIVACY, "[part=summary]", [`Items: 2 · Profiles: 2 · ${tallies}`]);
    await says(PRIVACY, "[part=link]", ["<b>Ann", "/tent/", "tea", "The tent"]);
    assert.deepEqual(
      (await texts(PRIVACY, "[part=facts]")).map((facts) => facts.replace(/ · [^·]+$/, "")),
      ["Profile · Items: 2", "Profile · Items: 1", "Stated by you", "Viewed 1× · company: kids"],
    );
    await click(PRIVACY, "[aria-label='Remove: /tent/']");
    await becomes(focused, "Removed");
    assert.deepEqual(await heard("privacy"), [["", { action: "remove-profile", id: "/tent/" }]]);
    await parkPointer();
    await focusElsewhere();
    await says(PRIVACY, "[part=link]", ["<b>Ann", "tea", "The tent"]);
    await run(() => Promise.all([rec.removeProfile("<b>Ann"), rec.forget("/tent/"), rec.forget("tags=tea")]));
    await says(PRIVACY, "[part=summary], [part=empty]", [tallies, "No item is stored."]);
  });

  once("a store that cannot be read is reported to the visitor, who can still erase it", async (t) => {
    const head = `<script>sessionStorage["hushrec:/"] = '{"version":200}'</script>`;
    await show(t, site, '<hush-privacy storage="session"></hush-privacy>', { head });
    assert.match((await texts(PRIVACY, "[part=message]"))[0], /storage cannot be used/);
    await click(PRIVACY, "[part~=erase]");
    await click(PRIVACY, "[part~=confirm]");
    await says(PRIVACY, "[part=empty]", ["Nothing is stored about you."]);
  });
});
