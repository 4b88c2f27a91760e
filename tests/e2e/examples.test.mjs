// The folders of examples/, run as their README says.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { By, Key, until } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { eventually, linksOf, useBrowser } from "./support/browser.mjs";
import { elementsIn } from "./support/elements.mjs";
import { EXAMPLES, startExample } from "./support/examples.mjs";
import { host } from "./support/site.mjs";
import { Page } from "./support/studio.mjs";

const { driver } = useBrowser("chromium");

test("the README has the commands of every example", () => {
  const names = readdirSync(join(ROOT, "examples")).filter((name) => name !== "README.md");
  assert.deepEqual([...EXAMPLES.keys()].sort(), names.sort());
  // generators.test.mjs starts Hugo's. tests/generators/examples.test.mjs starts those that need a registry or Rust.
  assert.deepEqual(names, [
    "build.rs",
    "device",
    "eleventy",
    "film-night",
    "hugo",
    "meal-planner",
    "shop",
    "vite",
  ]);
});

test("shop", async (t) => {
  await driver.get((await host(t, startExample("shop").served)).origin);
  const { says, click } = elementsIn(() => driver);
  const cards = () =>
    driver.executeScript(() =>
      [...document.querySelectorAll("[data-field]")].map((field) => field.textContent),
    );
  await eventually(async () => assert.deepEqual(await cards(), ["Paper filters", "4", "Pair of cups", "12"]));
  await driver.findElement(By.css("[data-add=dripper]")).click();
  await driver.findElement(By.css("[data-id=filters] [data-add]")).click();
  assert.equal(await driver.findElement(By.css("output")).getText(), "dripper, filters");
  await eventually(async () =>
    assert.deepEqual((await linksOf(driver, "#extras")).map(({ text }) => text).sort(), [
      "Hand grinder",
      "Pair of cups",
    ]),
  );
  await click("hush-rate", "[value='2']");
  await says("hush-rate", "[part~=chosen]", ["", ""]);
});

test("device", async (t) => {
  await driver.get((await host(t, startExample("device").served)).origin);
  await driver.wait(until.elementLocated(By.css("body[data-ready]")));
  const output = driver.findElement(By.css("output"));
  for (const track of ["Dawn", "Tide", "Rain", "Dawn"]) {
    await driver.findElement(By.xpath(`//button[.="${track}"]`)).click();
    await eventually(async () => assert.match(await output.getText(), new RegExp(`after ${track}`)));
  }
  assert.equal(await output.getText(), "Tide (after Dawn)");
});

test("film-night", async (t) => {
  const { root, served } = startExample("film-night");
  await driver.get((await host(t, served)).origin);
  const page = new Page(driver);
  await page.find("body[data-ready]");
  for (const [name, ...films] of [
    ["Ann", "cold-harbour", "deep-field", "night-ferry", "deep-field"],
    ["Ben", "paper-whale", "little-comet"],
  ]) {
    await page.press("#name", name + Key.ENTER);
    await page.has("#who", [name]);
    for (const film of films) await page.press(`#films [value=${film}]`);
  }
  await page.says("#picks span", /Ben/);
  await page.choose("#strategy", "fairness");
  await page.says("#picks span", /^Suits Ann.*\nSuits .*Ben/);

  const events = [{ item: "city-of-bees", type: "like" }];
  writeFileSync(join(root, "cy.json"), JSON.stringify({ format: "hushrec-history", version: 1, events }));
  for (const [file, message] of [
    ["films.csv", /not an exported history/],
    ["cy.json", /Added the history of Cy/],
  ]) {
    await page.press("#name", "Cy");
    await page.press("#file", join(root, file));
    await page.says("#message", message);
  }
  await page.says("#picks span", /Cy/);
  await page.assertAccessible();

  await driver.navigate().refresh();
  await page.has("#people label", ["Ann", "Ben", "Cy"]);
  await page.has("#films :checked", ["cold-harbour", "night-ferry"], "value");
  await page.press("#leave");
  await page.has("#people label", ["Ben", "Cy"]);
});

test("meal-planner", async (t) => {
  await driver.get((await host(t, startExample("meal-planner").served)).origin);
  const page = new Page(driver);
  const read = (css) => [...document.querySelectorAll(css)].map(({ textContent }) => textContent);
  const texts = (css) => driver.executeScript(read, css);
  async function assertWithin(low, high) {
    const calories = (await texts("#plan li > :last-child")).map((text) => Number.parseInt(text, 10));
    const sum = calories.reduce((sum, each) => sum + each, 0);
    assert.ok(calories.length === 3 && sum >= low && sum <= high, `${calories}`);
    assert.deepEqual(await texts("#total"), [`${sum.toLocaleString("en")} kcal in all`]);
  }
  await eventually(() => assertWithin(1600, 1900));

  for (const [meal, cuisine] of [
    ["fish-tacos", "Mexican"],
    ["cold-soba", "Japanese"],
  ]) {
    await page.press(`#meals [value=${meal}]`);
    const ofCuisine = await texts(`fieldset:has([value=${meal}]) label`);
    await eventually(async () => {
      assert.equal((await texts("#plan b")).filter((title) => ofCuisine.includes(title)).length, 3);
      await assertWithin(1600, 1900);
    });
    await elementsIn(() => driver).says("hush-rec", "[part=shelf]:first-child h3", [cuisine]);
    await page.assertAccessible();
    await page.press(`#meals [value=${meal}]`);
  }

  const enter = (css, text) => page.press(css, Key.chord(Key.CONTROL, "a") + text);
  await enter("#low", "0");
  await enter("#high", "900");
  await page.says("#total", /^No plan fits/);
  assert.deepEqual(await texts("#plan li"), []);
  await enter("#high", "1000");
  await eventually(() => assertWithin(0, 1000));
});
