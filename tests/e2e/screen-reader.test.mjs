// The names and announcements that each browser gives a screen reader for the elements.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser } from "./support/browser.mjs";
import { elementsIn } from "./support/elements.mjs";
import { builtSite } from "./support/fixtures.mjs";
import { listenIn, namesOf } from "./support/screen-reader.mjs";

const site = builtSite();
const BODY = `<hush-rec item="/kettle/" count="1" heading="Next" discount="off"></hush-rec>
  <hush-rate id="likes" item="/map/"></hush-rate><hush-rate id="stars" item="/map/" kind="stars" max="2"></hush-rate>
  <hush-onboard count="2" interests="tea" strategy="popular" filter='{"price":40}'></hush-onboard>`;
const PANEL = "<hush-privacy></hush-privacy>";

inEachBrowser(({ driver }) => {
  const { run, show, click, becomes } = elementsIn(() => driver);

  test("every control has a role, and a name that says what it acts on", async (t) => {
    await show(t, site, BODY + PANEL);
    const buttons = (...names) => names.map((name) => `button: ${name}`);
    for (const [element, ...expected] of [
      ["hush-rec", "heading: Next", "link: The teapot", "button: Not interested: The teapot"],
      ["#likes", "group: Your opinion", ...buttons("Like", "Not for me")],
      ["#stars", "group: Your opinion", "radio: 1 of 2 stars", "radio: 2 of 2 stars"],
      [
        "hush-onboard",
        "group: What are you interested in?",
        "button: tea",
        "group: Is this for you?",
        ...buttons("Like", "Not for me", "Don’t know", "Undo last answer", "Finish"),
      ],
      [
        "hush-privacy",
        "searchbox: Search",
        "group: Your history",
        "link: The kettle",
        ...buttons("Forget: The kettle", "Pause", "Export", "Import", "Erase all"),
      ],
    ])
      await becomes(() => namesOf(driver, "h2, a, button, input, [role=group]", element), expected);
  });

  test("a dismissal, a new question and a refusal are each announced once", async (t) => {
    await show(t, site, BODY);
    const announced = await listenIn(driver);
    const said = [];
    const announces = (...texts) => said.push(...texts) && becomes(announced, said);
    await click("hush-rec", "button");
    await announces("You will see less like this.");
    await click("hush-onboard", "[part~=like]");
    await announces("All done Your suggestions follow what you have told us.");
    await click("hush-onboard", "[part~=back]");
    await announces("The tent outdoors");
    await run(() => rec.pause());
    await announces("History is off, so answers cannot be saved.");
    await click("#likes", "[part~=like]");
    await announces("Not saved: history is off.");
  });

  test("the panel announces a pause, asks before it erases, and says that it has", async (t) => {
    await show(t, site, PANEL, { history: ["/map/"] });
    const announced = await listenIn(driver);
    await click("hush-privacy", "[part~=pause]");
    await becomes(announced, ["Items: 1 · Recording is paused"]);
    await click("hush-privacy", "[part~=erase]");
    await click("hush-privacy", "[part~=confirm]");
    await becomes(async () => (await announced()).length, 4);
    assert.deepEqual((await announced()).slice(1).sort(), [
      "Erase everything? This cannot be undone.",
      "Everything was erased.",
      "Recording is paused",
    ]);
  });
});
