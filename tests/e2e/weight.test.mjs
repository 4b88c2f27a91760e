// What a page fetches before a list is near the viewport, and how it records its view without the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { eventually, inEachBrowser } from "./support/browser.mjs";
import { FIRST_BUDGET, gzippedSize, settled, uncached } from "./support/downloads.mjs";
import { allDrawn, elementsIn } from "./support/elements.mjs";
import { builtSite, openAt } from "./support/fixtures.mjs";
import { deployNextRelease } from "./support/releases.mjs";
import { folder, holding, host, hushrec, page, SCRIPT } from "./support/site.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";

/** The bytes of script and wasm, gzipped, of a page that shows a list. */
const WHOLE_BUDGET = 107_500;

const GAP = '<div style="height: 5000px"></div>';
const HTML = { status: 200, headers: { "content-type": "text/html" } };

/** Holds back the timers of ten seconds until `tenSecondsPass()`. */
const HELD_TIMERS = `<script>{
  const held = [], real = setTimeout;
  window.setTimeout = (call, delay, ...rest) => (delay === 10000 && !rest[0] ? held.push(call) : real(call, delay, ...rest));
  window.tenSecondsPass = () => held.splice(0).map((call) => call()).length;
}</script>`;

/** A generated German blog under /blog/, whose posts come in pairs. Post 30 was once at /old/. */
function blog(posts, ...flags) {
  const post = (number) =>
    page(
      `<main><h1>Beitrag ${number}</h1><p>thema${number >> 1} thema${number >> 1} wort${number}</p>${GAP}</main>`,
      `<title>Beitrag ${number}</title>${HELD_TIMERS}`,
    ).replace('lang="en"', 'lang="de"');
  const files = Array.from({ length: posts }, (_, number) => [`blog/thé-${number}/index.html`, post(number)]);
  const root = folder({
    ...Object.fromEntries(files),
    "index.html": page(""),
    "blog/_redirects": "/old/ /thé-30/ 301",
  });
  hushrec(root, "build", "blog", "--inject", ...flags);
  return root;
}

const BLOGS = { "one file": blog(40), shards: blog(200, "--layout", "sharded") };
const BLOG = { model: "/blog/hushrec/" };
const site = builtSite();

const filesOf = ({ requests }) =>
  requests
    .map(({ path }) => path)
    .filter((path) => path.includes("/hushrec/"))
    .sort();
const namesOf = (server) => filesOf(server).map((path) => path.replace(/.*\/|-?[0-9a-f]{12,}/g, ""));

inEachBrowser(({ driver, run, once }) => {
  const { becomes, press, idsOf, lists, set } = elementsIn(() => driver);
  const records = async (name = "hushrec:/") => (await everythingStored(driver))[name] ?? {};
  const viewed = async (name) => ((await records(name)).recent ?? []).map(({ item }) => item);
  const state = () => run(() => document.querySelector("hush-rec").dataset.state);
  const scrollToList = () => run(() => document.querySelector("hush-rec").scrollIntoView());

  /** Opens a page whose list is far away, and waits for the view. */
  async function read(url, name = "hushrec:/blog/") {
    const before = (await driver.getCurrentUrl()).startsWith(new URL(url).origin) ? await viewed(name) : [];
    await driver.get(url);
    await becomes(async () => (await viewed(name)).length, before.length + 1);
    await settled(driver);
  }

  /** Shows `body` at /kettle/ to a new visitor. */
  async function showAtKettle(t, body, { head = "", alter = (answer) => answer } = {}) {
    const html = { ...HTML, body: page(body, head + SCRIPT) };
    const server = await host(t, site, (answer, path) => alter(path === "/kettle/" ? html : answer, path));
    await driver.get(`${server.origin}/kettle/`);
    await eventually(async () => assert.ok(await state()));
    return server;
  }

  async function staysLight(server) {
    await settled(driver);
    assert.deepEqual(namesOf(server), ["hushrec.js"]);
  }

  for (const [layout, root] of Object.entries(BLOGS)) {
    once(`a page fetches at most 15 kB until its list is near, with ${layout}`, async (t) => {
      const server = await host(t, root);
      await read(`${server.origin}/blog/thé-10/?from=feed`);
      assert.deepEqual(namesOf(server), ["hushrec.css", "hushrec.js", "manifest.json"]);
      const bytes = gzippedSize(root, filesOf(server));
      t.diagnostic(`${bytes} bytes`);
      assert.ok(bytes <= FIRST_BUDGET, `${bytes} bytes`);
      await scrollToList();
      await becomes(async () => (await idsOf("hush-rec"))[0], "/thé-11/");
      assert.deepEqual(await viewed("hushrec:/blog/"), ["/thé-10/"]);
    });

    once(`two visitors fetch the same before and after they scroll, with ${layout}`, async (t) => {
      const logs = [];
      const shown = [];
      for (const earlier of [[], [20, 30, 10]]) {
        const server = await host(t, root, uncached);
        for (const number of earlier) {
          await read(`${server.origin}/blog/thé-${number}/`);
          if (number === 20) await scrollToList().then(() => allDrawn(driver));
        }
        const log = () => server.requests.splice(0).map(({ method, url }) => `${method} ${url}`);
        log();
        await read(`${server.origin}/blog/thé-10/`);
        const before = log().sort();
        await scrollToList();
        await allDrawn(driver);
        await settled(driver);
        logs.push([before, log().sort()]);
        shown.push(await idsOf("hush-rec"));
      }
      assert.deepEqual(logs[1], logs[0]);
      assert.deepEqual(
        shown.map((ids) => ids.includes("/thé-21/")),
        [false, true],
      );
    });
  }

  once("no setting, string, filter or distant element adds to that", async (t) => {
    const body = `<hush-rec hidden item="" retention-days="30" respect-gpc></hush-rec>
      <button data-hushrec="pause">Pause</button>${GAP}
      <hush-rec kind="related" only-tags="tea" text-undo="Back" query='{"diversity":0.3}'></hush-rec>
      <hush-rate></hush-rate><hush-onboard></hush-onboard><hush-privacy></hush-privacy>`;
    const server = await showAtKettle(t, body);
    await becomes(viewed, ["/kettle/"]);
    await run(() => document.querySelector("button").click());
    await becomes(async () => (await records()).paused, true);
    await staysLight(server);
  });

  once("a list in view asks for all of its code before the manifest has come", async (t) => {
    const { alter, release } = holding(/manifest|runtime/);
    const server = await host(t, site, alter);
    const loading = driver.get(`${server.origin}/kettle/`);
    await becomes(
      () => namesOf(server),
      ["hushrec.js", "manifest.json", "client.js", "drawing.js", "engine.wasm"],
    );
    release();
    await loading;
    await allDrawn(driver);
    const code = filesOf(server).filter((path) => /\.(js|wasm)$/.test(path));
    const bytes = gzippedSize(site, code);
    t.diagnostic(`${bytes} bytes`);
    assert.equal(code.length, 4);
    assert.ok(bytes <= WHOLE_BUDGET, `${bytes} bytes`);
  });

  test("views that were recorded without the engine end up as it would have stored them", async (t) => {
    const root = BLOGS["one file"];
    const isPost = (path) => /^\/blog\/(old|tags)\/$/.test(path);
    const script = SCRIPT.replace("/hushrec/", "/blog/hushrec/");
    const other = { ...HTML, body: page(`${GAP}<hush-rec></hush-rec>`, script) };
    const { origin } = await host(t, root, (answer, path) => (isPost(path) ? other : answer));
    await openBlog(origin);
    await run(() => rec.track("/thé-2/").then(() => rec.trackShown(["/thé-10/", "/thé-12/"])));
    for (const path of ["thé-10/index.html?from=feed#top", "old/", "tags/"])
      await read(`${origin}/blog/${path}`);
    await openBlog(origin);
    const { history, impressions } = await run(() => rec.profile());
    const items = (list) => list.map(({ item }) => item);
    assert.deepEqual(items(history), ["/thé-2/", "/thé-10/", "/thé-30/", "/blog/tags/"]);
    assert.deepEqual(items(impressions), ["/thé-12/"]);
    assert.deepEqual(Object.keys(await records("hushrec:/blog/")), ["impressions", "recent"]);
  });

  async function openBlog(origin) {
    await driver.get(origin);
    const open = async (options) => {
      globalThis.rec = await (await import("/blog/hushrec/hushrec.js")).open(options);
    };
    await run(open, BLOG);
  }

  once(
    "the reading time grows without the engine, also after another page has resolved the view",
    async (t) => {
      const server = await host(t, BLOGS["one file"]);
      await read(`${server.origin}/blog/thé-10/`);
      await run(async (options) => {
        const frame = document.body.appendChild(
          Object.assign(document.createElement("iframe"), { src: "/" }),
        );
        await new Promise((resolve) => frame.addEventListener("load", resolve));
        const { open } = await frame.contentWindow.eval('import("/blog/hushrec/hushrec.js")');
        await (await open(options)).history();
        const now = performance.now();
        performance.now = () => now + 20_000;
        document.body.dispatchEvent(new Event("mousedown"));
      }, BLOG);
      await eventually(async () => {
        const [{ item, reading }] = (await records("hushrec:/blog/")).recent;
        assert.deepEqual([item, reading.seconds >= 20, reading.words], ["/thé-10/", true, 5]);
      });
      assert.equal(await state(), "loading");
    },
  );

  once("a router's views are recorded without the engine, however many", async (t) => {
    const server = await showAtKettle(t, `${GAP}<hush-rec></hush-rec>`);
    await becomes(viewed, ["/kettle/"]);
    const visit = async (count) => {
      for (let step = 0; step < count; step++) {
        const stored = new Promise((resolve) => addEventListener("hushrec:/", resolve, { once: true }));
        if (step === 0) history.pushState(null, "", "/tent/index.html");
        else document.querySelector("hush-rec").setAttribute("item", step % 2 ? "/map" : "/tent");
        await stored;
      }
    };
    await run(visit, 200);
    await staysLight(server);
    assert.equal((await records())["own/0"].length, 201);
    await openAt(driver, server.origin);
    const items = await run(async () => (await rec.history()).map(({ item }) => item));
    assert.deepEqual([items.length, ...new Set(items)], [201, "/kettle/", "/tent/", "/map/"]);
  });

  once("consent, Global Privacy Control and a pause hold without the engine", async (t) => {
    const gpc = '<script>Object.defineProperty(navigator, "globalPrivacyControl", { value: true })</script>';
    await staysLight(await showAtKettle(t, `${GAP}<hush-rec respect-gpc></hush-rec>`, { head: gpc + SPY }));
    assert.deepEqual(await run(() => touched), []);

    const server = await showAtKettle(t, `${GAP}<hush-rec consent="required"></hush-rec>`, { head: SPY });
    await staysLight(server);
    assert.deepEqual(await run(() => touched), []);
    await set("hush-rec", { consent: "granted" });
    await becomes(viewed, ["/kettle/"]);
    await staysLight(server);

    await run(() => document.body.insertAdjacentHTML("afterbegin", '<button data-hushrec="pause"></button>'));
    await run(() => document.querySelector("button").click());
    await becomes(async () => (await records()).paused, true);
    await set("hush-rec", { item: "/tent/" });
    await staysLight(server);
    assert.deepEqual(await viewed(), ["/kettle/"]);
  });

  once("a late requirement of consent takes such a view back, before or after it is resolved", async (t) => {
    for (const isResolved of [false, true]) {
      await showAtKettle(t, `${GAP}<hush-rec item="/tent/index.html"></hush-rec>`);
      await becomes(viewed, ["/tent/index.html"]);
      if (isResolved) await scrollToList().then(() => becomes(viewed, ["/tent/"]));
      await set("hush-rec", { consent: "required" });
      await becomes(() => everythingStored(driver), {});
      await set("hush-rec", { consent: "granted" });
      await becomes(viewed, [isResolved ? "/tent/" : "/tent/index.html"]);
    }
  });

  once(
    "with shards, a view gets its row when the list nears or the page has been open for a while",
    async (t) => {
      const { origin } = await host(t, BLOGS.shards);
      const rows = async () => (await records("hushrec:/blog/")).rows?.kept.map(({ item }) => item);
      await read(`${origin}/blog/thé-140/`);
      await run(() => tenSecondsPass());
      await becomes(rows, ["/thé-140/"]);
      await read(`${origin}/blog/thé-11/`);
      await read(`${origin}/blog/thé-10/`);
      await scrollToList();
      await allDrawn(driver);
      await becomes(rows, ["/thé-10/", "/thé-140/"]);
      const ids = await idsOf("hush-rec");
      // The view of post 11 has no row, and still counts as seen.
      assert.deepEqual([ids.includes("/thé-141/"), ids.includes("/thé-11/")], [true, false]);

      const server = await host(t, BLOGS["one file"]);
      await read(`${server.origin}/blog/thé-10/`);
      await run(() => tenSecondsPass());
      await becomes(() => namesOf(server).length, 3);
      await settled(driver);
      assert.deepEqual(namesOf(server), ["hushrec.css", "hushrec.js", "manifest.json"]);
    },
  );

  const list = (attributes = "") => `<hush-rec ${attributes}></hush-rec>`;
  const open = () => run(async () => void (await (await import("/hushrec/hushrec.js")).open()));
  const find = () => run(() => dispatchEvent(new KeyboardEvent("keydown", { key: "f", ctrlKey: true })));
  /** A page whose list waits, and what ends the wait. */
  const TRIGGERS = {
    "scrolling near it": [GAP + list(), () => run(() => scrollTo(0, 4700 - innerHeight))],
    "scrolling to one with no height": [GAP + list('reserve="off"'), scrollToList],
    "scrolling to one with no box": [
      `${GAP}<div>${list('style="display: contents"')}</div>`,
      () => run(() => scrollTo(0, 5000)),
    ],
    "scrolling inside a frame": [
      `<div style="height: 300px; overflow: auto">${GAP + list()}</div>`,
      scrollToList,
    ],
    "showing it": [
      list("hidden"),
      () => run(() => document.querySelector("hush-rec").removeAttribute("hidden")),
    ],
    "opening its details": [`<details>${list()}</details>`, () => set("details", { open: "" })],
    "the Tab key": [GAP + list(), () => press(Key.TAB)],
    "searching the page": [GAP + list(), find],
    "open()": [GAP + list(), open],
    'loading="eager"': [list("hidden"), () => set("hush-rec", { loading: "eager" })],
  };

  test("a list that is far away or hidden loads when something calls for it", async (t) => {
    for (const [name, [body, trigger]] of Object.entries(TRIGGERS)) {
      const server = await showAtKettle(t, body);
      await becomes(viewed, ["/kettle/"]);
      await settled(driver);
      assert.deepEqual(namesOf(server), ["hushrec.js"], name);
      await trigger();
      await eventually(async () => assert.equal(await state(), "ready", name));
      assert.deepEqual(await viewed(), ["/kettle/"], name);
    }
  });

  once("a list that the site's styles hide until it is ready loads at once", async (t) => {
    const head = "<style>section:not(:has([data-state=ready])) { display: none }</style>";
    await showAtKettle(t, `<section>${list()}</section>`, { head });
    await becomes(state, "ready");
  });

  once("a misspelt item records no view, wherever the list is", async (t) => {
    await showAtKettle(t, GAP + list('itme="/tent/"'));
    await becomes(state, "error");
    assert.deepEqual(await viewed(), []);
  });

  once("a list far away neither takes items from one in view nor holds it up", async (t) => {
    const { alter, release } = holding(/variants/);
    const body = `${GAP}${list('id="far" kind="next" count="1"')}
      ${list('id="near" count="1" style="position: absolute; top: 0; right: 0; width: 10em"')}`;
    // The lists come after the page's load, which a browser may hold back for a script.
    await showAtKettle(t, list("hidden"), { alter });
    await run((html) => {
      document.body.innerHTML = html;
    }, body);
    await lists("#near", ["/teapot/"]);
    release();
    await lists("#far", ["/cups/"]);
    await scrollToList();
    await set("#far", { count: "2" });
    await becomes(async () => (await idsOf("#far")).length, 2);
    await lists("#near", ["/teapot/"]);
  });

  once("a list that is reached only after a redeploy gets the new release", async (t) => {
    const root = builtSite({ pages: { "kettle/index.html": page(GAP + list(), SCRIPT) } });
    await read(`${(await host(t, root)).origin}/kettle/`, "hushrec:/");
    deployNextRelease(root);
    await scrollToList();
    await becomes(async () => (await idsOf("hush-rec"))[0], "/teapot/");
  });

  once("the script's address can name the site", async (t) => {
    const body = page(GAP + list(), SCRIPT.replace(".js", ".js?site=/all/"));
    const { origin } = await host(t, site, (answer, path) =>
      path === "/kettle/" ? { ...HTML, body } : answer,
    );
    await read(`${origin}/kettle/`, "hushrec:/all/");
    const history = await run(async () => {
      const { open, erase } = await import("/hushrec/hushrec.js?site=/all/");
      const events = await (await open({ model: "/hushrec/" })).history();
      await erase();
      return events.map(({ item }) => item);
    });
    assert.deepEqual([history, await everythingStored(driver)], [["/kettle/"], {}]);
  });
});
