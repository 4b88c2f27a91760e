// The demo, started as `npm start` starts it and used as a visitor uses it.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { Key } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { GUIDES } from "../../www/demo/content/index.mjs";
import { answerFrom } from "../../www/demo/server.mjs";
import { generateSite } from "../../www/demo/site/generate.mjs";
import { eventually, inEachBrowser, inPage, linksOf } from "./support/browser.mjs";
import { settled, uncached } from "./support/downloads.mjs";
import { allDrawn, elementsIn } from "./support/elements.mjs";
import { deliberate, doubleClick, doubleTap } from "./support/presses.mjs";
import { listenIn, namesOf } from "./support/screen-reader.mjs";
import { folder, host, hushrec } from "./support/site.mjs";
import { everythingStored, fillDisk } from "./support/storage.mjs";
import { tabsOf } from "./support/tabs.mjs";

const START = JSON.parse(readFileSync(join(ROOT, "package.json")))
  .scripts.start.split(" ")
  .slice(1);
const ALGORITHMS = JSON.parse(hushrec(ROOT, "algorithms", "--json")).map(({ name }) => name);
const [STARTER, LOAF] = ["/guides/raise-a-sourdough-starter/", "/guides/bake-a-loaf-in-an-iron-pot/"];
const AXE = readFileSync(join(ROOT, "node_modules/axe-core/axe.min.js"), "utf8");
const site = await generateSite(folder());

test("npm start serves every page without node_modules, and cleans up", async (t) => {
  const [clone, TMPDIR] = [folder(), folder()];
  for (const path of ["package.json", "pkg", "www/demo"])
    cpSync(join(ROOT, path), join(clone, path), { recursive: true });
  const options = (PORT) => ({ cwd: clone, env: { PORT, TMPDIR }, encoding: "utf8" });
  const server = spawn(process.execPath, START, options("0"));
  t.after(() => server.kill());
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  const url = await eventually(() => new URL(printed.match(/http:\S+/)?.[0] ?? assert.fail(printed)), 90);

  assert.equal(url.hostname, "127.0.0.1");
  assert.ok(new Set(GUIDES.map(({ id }) => id)).size >= 64);
  for (const path of ["/", "/kitchen/", "/your-data/", ...GUIDES.map(({ id }) => id)]) {
    assert.match(
      await (await fetch(new URL(path, url))).text(),
      /visits behind its models are generated/,
      path,
    );
  }
  const manifest = await (await fetch(new URL("/hushrec/manifest.json", url))).text();
  assert.equal(manifest, readFileSync(join(site, "hushrec/manifest.json"), "utf8"), "the model is seeded");

  for (const [port, message] of [
    [url.port, /is in use. Set PORT/],
    ["eighty", /PORT must be a number/],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, START, options(port));
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  server.kill("SIGINT");
  await once(server, "exit");
  assert.deepEqual(readdirSync(TMPDIR), []);
});

inEachBrowser(({ driver, run, browser, once: inFirst }) => {
  before(async () => {
    await driver.manage().window().setRect({ width: 1360, height: 1100 });
  });

  const click = (css) =>
    eventually(async () => {
      const control = await driver.findElement({ css });
      assert.ok(await control.isEnabled(), css);
      await control.click();
    });
  const texts = (css) =>
    // biome-ignore lint/performance/useDomNodeTextContent: only what the visitor can see should count
    inPage(driver, (css) => [...document.querySelectorAll(css)].map((node) => node.innerText), css);
  const shows = (css, pattern) =>
    eventually(async () => assert.match((await texts(css)).join("\n"), pattern));
  const elements = elementsIn(() => driver);
  const reads = (element, css, pattern) =>
    eventually(async () => assert.match((await elements.texts(element, css)).join("\n"), pattern));
  const storeShows = (css, pattern) => reads("hush-privacy", css, pattern);
  const counts = (events) => shows("#event-count", new RegExp(`^${events}$`));
  const picks = () =>
    eventually(async () => {
      const ids = await inPage(driver, () =>
        [...document.querySelectorAll(".pick > a")].map((link) => link.pathname),
      );
      assert.equal(new Set(ids).size, 5);
      return ids;
    });
  const stored = () =>
    inPage(driver, async () => {
      const rec = await (await import("/hushrec/hushrec.js")).open({ site: "/" });
      return (await rec.history()).map(({ item, type, value }) => [item, type, value ?? 0]);
    });

  async function choose(name) {
    await click(`#algorithm [value="${name}"]`);
    await eventually(() => driver.findElement({ css: `#picks[data-algorithm="${name}"]` }));
  }

  /** Opens a page on a new origin, and so as a new visitor. */
  async function arrive(t, path, alter) {
    const server = await host(t, site, alter);
    await driver.get(server.origin + path);
    await picks();
    return server;
  }

  test("browsing changes the list, records each view once, and survives a reload", async (t) => {
    await arrive(t, "/");
    const first = await picks();
    await shows(".because", /^(Popular with readers\n?){5}$/);
    await click('nav [href="/kitchen/"]');
    await click(`.card [href="${STARTER}"]`);
    await counts(1);
    const second = await picks();
    assert.notDeepEqual(second, first);
    assert.ok(second.includes(LOAF) && !second.includes(STARTER), String(second));

    await click(`.pick [href="${LOAF}"]`);
    await counts(2);
    await click('.masthead [href="/your-data/"]');
    await storeShows("a", /^Bake a loaf in an iron pot\nRaise a sourdough starter/);
    const third = await picks();
    await driver.navigate().refresh();
    await counts(2);
    assert.deepEqual(await picks(), third);
    await click(".masthead .brand");
    await reads("[kind=because]", "h2", /^Because you viewed Bake a loaf in an iron pot$/);
    await reads("[kind=recent]", "a", /^Bake a loaf in an iron pot\nRaise a sourdough starter$/);
    assert.deepEqual(await stored(), [
      [STARTER, "view", 0],
      [LOAF, "view", 0],
    ]);
  });

  inFirst("the front page asks a newcomer, and the list follows", async (t) => {
    await arrive(t, "/");
    await elements.click("hush-onboard", "[part~=chip]");
    await shows("#picks", /You chose “.+”/);
    await elements.click("hush-onboard", "[part~=like]");
    await shows("#basis", /^From the 1 guide and 1 interest in your history/);
    await click('.masthead [href="/your-data/"]');
    await storeShows("[part=link]", /^beginner$/m);
  });

  inFirst("ratings steer the list, and a dislike removes a guide at once", async (t) => {
    await arrive(t, STARTER);
    await counts(1);
    await click(`.pick:has([href="${LOAF}"]) .dislike`);
    await counts(2);
    assert.ok(!(await picks()).includes(LOAF));
    await eventually(async () => assert.ok((await linksOf(driver)).every(({ href }) => href !== LOAF)));
    assert.ok(await inPage(driver, () => document.activeElement.matches(".undo")), "focus is kept");

    await elements.click("#likes", "[part~=like]");
    await counts(3);
    await elements.click("#stars", '[value="5"]');
    await counts(4);
    await click('.masthead [href="/your-data/"]');
    await storeShows("[part=facts]", /^Viewed 1× · (Left|Read) [^·]+ · Rated 5 .*\nNot interested/);
    const loved = await picks();
    await elements.click("hush-privacy", `[href="${STARTER}"]`);
    await counts(5);
    await elements.click("#stars", '[value="1"]');
    await counts(6);
    await click('.masthead [href="/your-data/"]');
    await storeShows("[part=facts]", /Rated 1/);
    assert.notDeepEqual(await picks(), loved);
  });

  inFirst("every algorithm gives a list from the one history, with reasons that add up", async (t) => {
    await arrive(t, STARTER);
    await counts(1);
    const lists = new Set();
    for (const name of ALGORITHMS) {
      await choose(name);
      lists.add(String(await picks()));
      const amounts = await inPage(driver, () =>
        [...document.querySelectorAll(".pick:first-child data")].map((amount) => Number(amount.value)),
      );
      const score = amounts.pop();
      const sum = amounts.reduce((total, amount) => total + amount);
      assert.ok(score > 0 && Math.abs(sum - score) < 1e-3 * score, `${name}: ${amounts} make ${score}`);
    }
    assert.ok(lists.size > ALGORITHMS.length / 2);
    assert.equal((await stored()).length, 1);

    await choose("svd");
    await click('.masthead [href="/your-data/"]');
    await shows(".predicted", /★ [1-5]\.\d predicted/);
    await click(".pick summary");
    await shows("details[open] .share", /Similar to “Raise a sourdough starter”\s+0\.\d+/);
  });

  inFirst("a reason of an unknown kind is still put into words", async (t) => {
    const script = `import { open as real } from "./real.js";
        export async function open(options) {
          const rec = await real(options);
          const reasons = [{ kind: "fresh", contribution: 2 }, { kind: "rival", item: "${LOAF}", contribution: 1 }];
          return { ...rec, recommend: async (query) => (await rec.recommend(query)).map((pick) => ({ ...pick, reasons })) };
        }`;
    await arrive(t, "/", (answer, path) => {
      if (path === "/hushrec/real.js") return answerFrom(site, "/hushrec/hushrec.js");
      return path === "/hushrec/hushrec.js" ? { ...answer, body: script } : answer;
    });
    await click(".pick summary");
    await shows("details[open] .share", /Another signal: fresh\s+2\s+Because of “Bake a loaf/);
  });

  inFirst("training can be cancelled, then gives a model that survives a reload", async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await arrive(t, STARTER, (answer, path) => (path.includes("trainer") ? held.then(() => answer) : answer));
    await counts(1);
    await click('.masthead [href="/your-data/"]');
    await click("#train");
    await shows("#train-status", /Training…/);
    assert.ok(await driver.findElement({ id: "progress" }).isDisplayed());
    await click("#cancel");
    await shows("#train-status", /cancelled/);
    const { events } = await run(async () => (await (await import("/hushrec/hushrec.js")).open({})).export());
    assert.equal(events.length, 1, "no generated event is left");
    await choose("device");
    assert.deepEqual(await texts(".pick"), []);

    release();
    await click('#train-algorithm [value="item-knn"]');
    await click("#train");
    await shows(
      "#train-status",
      new RegExp(`Trained item-knn on [\\d,]+ events and ${GUIDES.length} guides`),
    );
    await driver.navigate().refresh();
    await storeShows("[part=summary]", /^Items: 1 · A model trained/);
    await click(".pick summary");
    await shows("details[open] .share", /“Raise a sourdough starter” \(trained here\)/);
  });

  inFirst("erasing leaves only its time, and not even the choice of algorithm", async (t) => {
    const { origin } = await arrive(t, "/");
    const first = await picks();
    for (const [index, path] of [STARTER, LOAF].entries()) {
      await driver.get(origin + path);
      await counts(index + 1);
    }
    await click('.masthead [href="/your-data/"]');
    await choose("svd");
    await click("#train");
    await storeShows("[part=summary]", /A model trained/);
    await elements.click("hush-privacy", "[part~=erase]");
    await elements.click("hush-privacy", "[part~=confirm]");
    await storeShows("[part=empty]", /^Nothing is stored/);
    await eventually(() => driver.findElement({ css: '#picks[data-algorithm="auto"]' }));
    await counts(0);
    assert.deepEqual(await picks(), first);
    const left = await inPage(driver, async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const records = {};
      for (const { name } of await indexedDB.databases()) {
        const db = await result(indexedDB.open(name));
        records[name] = 0;
        for (const store of db.objectStoreNames)
          records[name] += await result(db.transaction(store).objectStore(store).count());
      }
      return {
        records,
        keys: Object.keys({ ...localStorage, ...sessionStorage }),
        cookie: document.cookie,
      };
    });
    assert.deepEqual(left, { records: { "hushrec:/": 0 }, keys: ["hushrec-erased"], cookie: "" });
  });

  inFirst("a page asks the host for the same files whatever the history", async (t) => {
    const { origin, requests } = await arrive(t, "/", uncached);
    // Browsers fetch the icon when they please.
    const asked = () =>
      new Set(
        requests
          .splice(0)
          .map(({ url }) => url)
          .filter((url) => url !== "/icon.svg"),
      );
    await allDrawn(driver);
    const withoutHistory = asked();
    await driver.get(origin + STARTER);
    await counts(1);
    await allDrawn(driver);
    asked();
    await click(".masthead .brand");
    await shows("h1", /Your list follows/);
    await counts(1);
    await allDrawn(driver);
    assert.deepEqual(asked(), withoutHistory);
  });

  const press = (css) => deliberate(driver).then(() => click(css));
  const control = (css) => driver.findElement({ css });
  const sectionOf = (id) => GUIDES.find((guide) => guide.id === id).section;
  /** The sections of the pictures on both sides of the arrow. */
  const flow = () =>
    run(() =>
      ["#flow-opened", "#flow-picks"].map((row) =>
        [...document.querySelectorAll(`${row} .art`)].map(({ classList }) => classList[1]),
      ),
    );

  inFirst(
    "with no click, the front page shows three lists that follow a guide, and stores nothing",
    async (t) => {
      const head = `<script src="/watch.js"></script></head>`;
      const watch = `window.examples = [];
        new MutationObserver(() => {
          const rows = [...document.querySelectorAll(".flow-row")].map((row) => row.dataset.ids?.split(","));
          if (rows[1] && rows[0][0] !== examples.at(-1)?.[0][0]) examples.push(rows);
        }).observe(document, { childList: true, subtree: true });`;
      await arrive(t, "/", (answer, path) => {
        if (path === "/watch.js")
          return { status: 200, headers: { "content-type": "text/javascript" }, body: watch };
        return path === "/" ? { ...answer, body: `${answer.body}`.replace("</head>", head) } : answer;
      });
      await elements.becomes(() => run(() => examples.length), 3);
      const examples = await run(() => examples);
      assert.equal(new Set(examples.map(([[opened]]) => sectionOf(opened))).size, 3);
      for (const [[opened], results] of examples)
        assert.ok(
          results.filter((id) => sectionOf(id) === sectionOf(opened)).length >= 3,
          `${opened} ${results}`,
        );
      await shows(".flow", /If you open.*History\s+never sent/s);
      assert.deepEqual(await everythingStored(driver), {});
    },
  );

  inFirst("the picture follows what is opened, and a thumb changes it with no request", async (t) => {
    const { requests } = await arrive(t, "/", uncached);
    await click('.starters [href*="meteor"]');
    await counts(1);
    await allDrawn(driver);
    await shows("#flow-label", /^You opened$/);
    const [opened, results] = await flow();
    assert.deepEqual([opened, results], [["sky"], (await picks()).map(sectionOf)]);
    await settled(driver);
    requests.length = 0;
    await click(".pick .like");
    await elements.becomes(async () => (await flow())[0].length, 2);
    await settled(driver);
    assert.deepEqual(
      requests.map(({ path }) => path).filter((path) => path !== "/icon.svg"),
      ["/settled"],
    );
  });

  test("no guide is in the panel and in another list", async (t) => {
    await arrive(t, STARTER);
    async function differ(list, count) {
      await eventually(async () => {
        const ids = [...(await picks()), ...(await elements.idsOf(list))];
        assert.equal(new Set(ids).size, 5 + count, String(ids));
      });
    }
    await counts(1);
    await differ("hush-rec", 3);
    await click(".masthead .brand");
    await shows("h1", /Your list follows/);
    await elements.parkPointer();
    await differ("[kind=because]", 6);
  });

  test("a double click on a thumb judges one guide, which can be undone", async (t) => {
    await arrive(t, "/your-data/");
    const before = await picks();
    const announced = await listenIn(driver);
    const { title } = GUIDES.find(({ id }) => id === before[1]);
    assert.deepEqual(await namesOf(driver, ".pick:nth-child(2) :is(a, button)"), [
      `link: ${title}`,
      `button: Like: ${title}`,
      `button: Not for me: ${title}`,
    ]);
    await doubleClick(driver, await control(".pick:nth-child(2) .dislike"));
    await shows("#picks > :nth-child(2).judged", /You will see less like this/);
    assert.deepEqual(await stored(), [[before[1], "dislike", 0]]);
    await press(".undo");
    await counts(0);
    assert.deepEqual([await picks(), await texts(".judged")], [before, []]);
    assert.deepEqual(
      (await announced()).filter((text) => text.startsWith(title)),
      [`${title}: You will see less like this.`, `${title}: Undone.`],
    );
    await deliberate(driver);
    await doubleTap(driver, await control(".pick .like"), () => counts(1));
    assert.deepEqual(await stored(), [[before[0], "like", 0]]);
  });

  inFirst("a thumb says why it is not saved, during a pause and with full storage", async (t) => {
    await arrive(t, "/your-data/");
    await elements.click("hush-privacy", "[part~=pause]");
    await shows("#paused", /^Recording is paused/);
    await click(".pick .like");
    await shows(".pick:first-child .because", /^Not saved. Recording is paused.$/);
    await elements.click("hush-privacy", "[part~=pause]");
    await elements.becomes(() => control("#paused").isDisplayed(), false);
    await run(fillDisk);
    await press(".pick .like");
    await shows(".pick:first-child .because", /^Not saved. The browser’s storage is full.$/);
    assert.deepEqual([await stored(), await texts(".judged")], [[], []]);
  });

  async function train(name) {
    await click(`#train-algorithm [value="${name}"]`);
    await run(() => void document.querySelector("#train-status").replaceChildren());
    await click("#train");
    await shows("#train-status", /\.$/);
    return (await texts("#train-status"))[0];
  }

  inFirst(
    "a training that says it is done gives a list, and says if it had too little to learn from",
    async (t) => {
      await arrive(t, STARTER);
      await counts(1);
      await click('.masthead [href="/your-data/"]');
      await choose("device");
      assert.match(await train("content"), /^Trained content on [\d,]+ events and 66 guides.$/);
      await shows(".because", /^On the same subject as “Raise a sourdough starter”/);
      await click("#with-generated");
      assert.match(
        await train("item-knn"),
        /^Trained item-knn on 1 event .* too little to learn from. Include/,
      );
      await picks();
      assert.match(await train("mf"), /too little to learn from/);
    },
  );

  test("a change appears in a second window, and erasing there resets the algorithm", async (t) => {
    const { origin } = await arrive(t, "/kitchen/");
    await choose("svd");
    const tabs = await tabsOf(t, driver);
    const toSecond = await tabs.add("window");
    await driver.get(origin + STARTER);
    await counts(1);
    await tabs.toFirst();
    await counts(1);
    await toSecond();
    await driver.get(`${origin}/your-data/`);
    await allDrawn(driver);
    await elements.click("hush-privacy", "[part~=erase]");
    await elements.click("hush-privacy", "[part~=confirm]");
    await storeShows("[part=message]", /erased/);
    await tabs.toFirst();
    await counts(0);
    await eventually(() => control('#picks[data-algorithm="auto"]'));
    assert.deepEqual(await everythingStored(driver), {});
  });

  inFirst("a failed fetch takes the list away, is put into words, and can be tried again", async (t) => {
    let broken = /^\/(models|catalogue)/;
    await arrive(t, "/your-data/", (answer, path) => (broken?.test(path) ? { status: 503 } : answer));
    const UNLOADED = "A file could not be loaded. Check your connection.";
    async function recovers() {
      await shows("#problem", new RegExp(`^There is no list just now. ${UNLOADED}$`));
      assert.deepEqual([await texts(".pick"), (await flow())[1]], [[], []]);
      broken = undefined;
      await click("#retry");
      await picks();
      await shows("#problem", /^$/);
    }
    assert.equal(await train("auto"), `Training failed. ${UNLOADED}`);
    await click('#algorithm [value="svd"]');
    await recovers();
    broken = /magazine/;
    await driver.navigate().refresh();
    await recovers();
  });

  // Only Chromium's driver can make a screen this narrow.
  if (browser === "chromium") {
    test("on a phone the picture and the questions are near, and every button suits a finger", async (t) => {
      const screen = { width: 375, height: 667, deviceScaleFactor: 1, mobile: false };
      await driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", screen);
      t.after(() => driver.sendDevToolsCommand("Emulation.clearDeviceMetricsOverride", {}));
      const boxesOf = (css) =>
        run((css) => [...document.querySelectorAll(css)].map((node) => node.getBoundingClientRect()), css);
      const { origin } = await arrive(t, "/");
      await allDrawn(driver);
      for (const { bottom } of await boxesOf(".flow, .starters, #new-here h2"))
        assert.ok(bottom < screen.height);
      await elements.press(Key.TAB, Key.TAB, Key.ENTER, Key.TAB);
      assert.equal(await elements.focused(), "beginner");

      for (const path of ["/", STARTER, "/your-data/"]) {
        await driver.get(origin + path);
        await picks();
        await press(".pick .like");
        await shows(".judged", /Undo/);
        await allDrawn(driver);
        const sizes = await boxesOf("button:not([hidden]), select, summary, .masthead a");
        assert.deepEqual(
          sizes.filter(({ width, height }) => Math.min(width, height) < 44),
          [],
          path,
        );
        const [like, dislike] = await boxesOf(".vote");
        assert.ok(dislike.left - like.right >= 8);
        assert.ok(
          await run(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
        );
        await driver.executeScript(AXE);
        const violations = await run(async () => (await axe.run({ preload: false })).violations);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
          path,
        );
      }
    });
  }
});
