// Uses the studio and the report as an owner does.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { By, Key } from "selenium-webdriver";
import { eventually, inPage } from "./browser.mjs";
import { filesIn, hashOf } from "./files.mjs";
import { jsonLines } from "./fixtures.mjs";
import { start } from "./processes.mjs";
import { CLI, hushrec, writeFiles } from "./site.mjs";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const MARKUP = "</script><!--<img src=x onerror=alert(1)>$&";

const range = (length) => [...Array(length).keys()];
const AISLES = { tea: "Théière", camp: "Tent", yarn: "Needle" };

/** 120 visitors each walk three or four steps along one aisle of twelve items. Half start at `MARKUP`. */
export const SHOP = {
  items: jsonLines([
    { id: "door", title: MARKUP },
    ...Object.entries(AISLES).flatMap(([aisle, name]) =>
      range(12).map((shelf) => ({ id: `${aisle}-${shelf}`, title: `${name} ${shelf}`, tags: [aisle] })),
    ),
  ]),
  events: [
    "user,item,time",
    "v0,unlisted,1700000000",
    ...range(120).flatMap((visitor) => {
      const shelf = (step) => `${Object.keys(AISLES)[visitor % 3]}-${(Math.floor(visitor / 3) + step) % 12}`;
      const items = [...(visitor % 2 ? ["door"] : []), ...range(3 + (visitor % 5 === 0)).map(shelf)];
      return items.map((item, step) => `v${visitor},${item},${1_700_000_060 + visitor * 9000 + step * 60}`);
    }),
  ].join("\n"),
};

/** Sessions of four steps round a ring of 3,000 items. */
export const wideLog = () =>
  [
    "session,item",
    ...range(24_000).map((row) => `s${row >> 2},i${((row >> 2) * 7 + (row % 4)) % 3000}`),
  ].join("\n");

/** 2,000 items in 100 topics. Their URLs do not compress, so their model is above 5 MB and yet quick to train. */
export const largeCatalogue = () =>
  jsonLines(
    range(2000).map((item) => ({
      id: `i${item}`,
      title: `Item ${item}`,
      tags: [`topic${item % 100}`],
      url: `/${createHash("shake256", { outputLength: 2600 }).update(`${item}`).digest("base64url")}`,
    })),
  );

/** Starts `hushrec studio` under Node. */
export async function serveStudio(cwd, ...args) {
  const server = start(process.execPath, [CLI, "studio", ...args], { cwd, stdio: "pipe" });
  let printed = "";
  for (const stream of [server.child.stdout, server.child.stderr])
    stream.on("data", (text) => (printed += text));
  const url = await eventually(() => printed.match(/http:\S+(?=\n)/)?.[0] ?? assert.fail(printed));
  return { url, kill: server.kill };
}

export class Page {
  constructor(driver) {
    this.driver = driver;
  }

  find = (selector) => eventually(() => this.driver.findElement(By.css(selector)));

  run = (work, ...args) => inPage(this.driver, work, ...args);

  /** The text of each match, or one of its attributes. */
  all(selector, attribute) {
    const read = (selector, attribute) =>
      [...document.querySelectorAll(selector)].map((found) =>
        attribute ? found.getAttribute(attribute) : found.textContent,
      );
    return this.run(read, selector, attribute);
  }

  /** Waits until the text of the matches, a line each, matches `pattern`. */
  says = (selector, pattern) =>
    eventually(async () => assert.match((await this.all(selector)).join("\n"), pattern));

  /** Waits until `all()` gives `expected`. */
  has = (selector, expected, attribute) =>
    eventually(async () => assert.deepEqual(await this.all(selector, attribute), expected));

  /** By keyboard, which no change of layout can make miss. Space ticks a box and presses a button. */
  press = (selector, keys = " ") => eventually(async () => (await this.find(selector)).sendKeys(keys));

  async choose(selector, value) {
    const set = (selector, value) => {
      const control = document.querySelector(selector);
      control.value = value;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
      return control.value;
    };
    await eventually(async () => assert.equal(await this.run(set, selector, value), value));
  }

  async open(url) {
    // A page with changes asks before it is left.
    await this.run(() => addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true));
    await this.driver.get("about:blank");
    await this.driver.get(url);
    await this.find(".view:not([hidden])");
  }

  async go(view) {
    await this.press(`nav a[href="#${view}"]`, Key.ENTER);
    await this.has(".view:not([hidden])", [view], "data-view");
  }

  /** Chooses files as the browser's dialog would. */
  async give(root, ...names) {
    await (await this.find("#files")).sendKeys(names.map((name) => join(root, name)).join("\n"));
  }

  /** Ticks exactly these algorithms, besides the baseline, and starts them. */
  async train(...names) {
    await this.go("compare");
    const ticked = await this.all("#algorithms :checked:enabled", "value");
    const flipped = [...ticked, ...names].filter((name) => ticked.includes(name) !== names.includes(name));
    for (const name of flipped) await this.press(`#algorithms [value="${name}"]`);
    await this.press("#train");
  }

  /** Waits for the end of the job and of all drawing. */
  settled = () => this.has('.job:not([hidden]), [aria-busy="true"]', []);

  /** Waits until the project has lists, and nothing more is under way. */
  async built() {
    await this.find("#weak");
    await this.settled();
  }

  /** Sets a field of the settings, and waits until that has been built. */
  async set(name, value) {
    await this.choose(`#settings [name="${name}"]:not([type="checkbox"])`, value);
    await this.says("#step", new RegExp(`^Changed ${name}\\. .* changed\\.$`));
    await this.settled();
  }

  /** Presses a button, and takes the file before the browser can ask where to put it. */
  async download(selector) {
    await this.run(() => {
      globalThis.saved = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = () => {};
        URL.createObjectURL = (blob) => resolve(blob) ?? "";
      });
    });
    await this.press(selector);
    const read = async () => {
      const [reader, blob] = [new FileReader(), await saved];
      await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob));
      return reader.result.split(",")[1];
    };
    return Buffer.from(await this.run(read), "base64");
  }

  /** Saves the studio's hushrec.toml in `root`, and checks that `build` then writes the zip's folder in `parent`. */
  async assertEqualsBuild(root, parent = root, zip = undefined) {
    await this.settled();
    await this.go("publish");
    const unzipped = Object.entries(unzipSync(zip ?? (await this.download("#download"))));
    hushrec(writeFiles(root, { "hushrec.toml": await this.download("#save") }), "build");
    assert.deepEqual(
      Object.fromEntries(unzipped.map(([path, bytes]) => [path.replace(/^hushrec\//, ""), hashOf(bytes)])),
      filesIn(join(parent, "hushrec")),
    );
  }

  async assertAccessible() {
    await this.driver.executeScript(`if (!globalThis.axe) { ${AXE} }`);
    const check = async () =>
      (await axe.run({ preload: false })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`,
      );
    assert.deepEqual(await this.run(check), []);
  }

  /** What Chromium has logged as an error since it was last asked. */
  async errors() {
    const entries = await this.driver.manage().logs().get("browser");
    return entries.filter(({ level }) => level.name === "SEVERE").map(({ message }) => message);
  }
}
