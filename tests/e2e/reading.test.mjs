// Reading time: how a page measures it, and how it reaches the next list and the privacy panel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By } from "selenium-webdriver";
import { eventually, inEachBrowser, linksOf } from "./support/browser.mjs";
import { awayAndBack, untilRestored } from "./support/cache.mjs";
import { allDrawn, elementsIn } from "./support/elements.mjs";
import { builtSite, openAt } from "./support/fixtures.mjs";
import { host, page, SCRIPT } from "./support/site.mjs";
import { everythingStored, SPY } from "./support/storage.mjs";
import { tabsOf } from "./support/tabs.mjs";

/**
 * Time stands still until `pass(seconds, isActive)`, which also fires the timers of one second. `leave()` does what
 * precedes most departures. `puts` has the key of each record that was written to IndexedDB.
 */
const FAKE_CLOCK = `<script>{
  let now = performance.now(), timers = [];
  const { setTimeout: real } = window, { put } = IDBObjectStore.prototype;
  performance.now = () => now;
  window.setTimeout = (call, delay, ...rest) => (delay === 1000 ? timers.push(call) : real(call, delay, ...rest));
  window.pass = async (seconds, isActive = true) => {
    for (let second = 0; second < seconds; second++) {
      if (isActive) document.body.dispatchEvent(new Event("pointermove"));
      now += 1000.001;
      for (const call of timers.splice(0)) call();
      for (let turn = 0; turn < 20; turn++) await null;
    }
  };
  window.leave = () => document.body.dispatchEvent(new Event("mousedown"));
  window.puts = [];
  IDBObjectStore.prototype.put = function (value, key) {
    puts.push(key);
    return put.call(this, value, key);
  };
}</script>`;

const words = (count) => "word ".repeat(count);
const article = (attributes = "") =>
  `<nav>${words(50)}</nav><main><p>${words(460)}</main><hush-rec discount="off" ${attributes}></hush-rec>`;

const site = builtSite({
  pages: {
    "kettle/index.html": page(article(), FAKE_CLOCK + SCRIPT),
    "tent/index.html": page(article(), FAKE_CLOCK + SCRIPT),
    "real/index.html": page(
      '<a href="/home/">Home</a><hush-rec item="/kettle/"></hush-rec>',
      `${SCRIPT}<style>a { display: block }</style>`,
    ),
    "home/index.html": page('<hush-rec item=""></hush-rec>', SCRIPT),
  },
});

inEachBrowser(({ driver, run, once, browser }) => {
  const { show, becomes, says } = elementsIn(() => driver);
  const showArticle = (t, attributes = "", options = {}) =>
    show(t, site, article(`item="/kettle/" ${attributes}`), { head: FAKE_CLOCK, ...options });
  const pass = (...args) => run((...args) => pass(...args), ...args);
  const read = (seconds) => run((seconds) => pass(seconds).then(leave), seconds);
  const seconds = () =>
    run(async () => (await rec.history()).map(({ item, reading }) => `${item} ${reading?.seconds}`));
  const hasSeconds = (...expected) => becomes(seconds, expected);
  const leadsTo = (href) => eventually(async () => assert.equal((await linksOf(driver))[0].href, href));
  async function visit(url) {
    await driver.get(url);
    await allDrawn(driver);
  }

  test("on a real clock, the time is there for the page that a link leads to", async (t) => {
    const { origin } = await host(t, site);
    await visit(`${origin}/real/`);
    await driver.sleep(3200);
    await driver.findElement(By.css("a")).click();
    await leadsTo("/teapot/");
    await openAt(driver, origin);
    const [{ reading }, ...others] = await run(() => rec.history());
    t.diagnostic(`${reading.seconds} seconds were stored`);
    assert.ok(reading.seconds >= 2 && reading.seconds <= 30, `${reading.seconds} seconds`);
    assert.deepEqual([reading.words, others], [1, []]);
  });

  test("the next list follows the page that was read, and not a later bounce", async (t) => {
    const { origin } = await host(t, site);
    await visit(`${origin}/kettle/`);
    await pass(60);
    // A real minute gives the writes time to finish, and a read waits for them.
    await everythingStored(driver);
    await visit(`${origin}/tent/`);
    await visit(`${origin}/home/`);
    await leadsTo("/teapot/");
    await openAt(driver, origin);
    const [kettle, tent] = await run(() => rec.history());
    assert.ok(kettle.reading.seconds >= 48, "the time is stored with no warning of the departure");
    assert.deepEqual([kettle.reading.words, tent.reading], [460, { seconds: 0 }]);
    assert.equal((await run(() => ids({ history: ["/kettle/", "/tent/"] })))[0], "/stove/");
  });

  test("time counts only within 30 seconds of activity", async (t) => {
    await showArticle(t);
    await pass(300, false);
    await read(10);
    await hasSeconds("/kettle/ 40");
  });

  // WebKit opens a new tab behind the first, and its driver cannot bring one to the front.
  if (browser !== "webkit") {
    test("a tab saves its time when it is covered, and counts none until it is shown", async (t) => {
      await showArticle(t);
      await pass(13);
      await run(() => {
        const whileHidden = () => pass(100).then(() => (window.hasPassed = true));
        document.addEventListener("visibilitychange", whileHidden, { once: true });
      });
      const { origin } = await run(() => ({ origin: location.origin }));
      const tabs = await tabsOf(t, driver);
      await tabs.add();
      await openAt(driver, origin);
      await hasSeconds("/kettle/ 13");
      await tabs.toFirst();
      await becomes(() => run(() => window.hasPassed && !document.hidden), true);
      await read(2);
      await hasSeconds("/kettle/ 15");
    });
  }

  test("a page from the back/forward cache begins a new view, and the first keeps its time", async (t) => {
    await untilRestored(t, async () => {
      await showArticle(t);
      await read(60);
      await hasSeconds("/kettle/ 60");
      return awayAndBack(driver, "/home/", () => {});
    });
    await hasSeconds("/kettle/ 60", "/kettle/ 0");
    await read(3);
    await hasSeconds("/kettle/ 60", "/kettle/ 3");
  });

  for (const storage of ["local", "session", "memory"]) {
    once(
      `a router's next page finds the exact time and words of the last, in ${storage} storage`,
      async (t) => {
        await show(t, site, article(`storage="${storage}"`), { head: FAKE_CLOCK });
        await run(() => rec.erase());
        const go = (path, text) =>
          run(
            (path, text) => {
              history.pushState(null, "", path);
              document.querySelector("main").textContent = text;
            },
            path,
            text,
          );
        await go("/kettle/", words(100));
        await hasSeconds("/kettle/ 0");
        await pass(25);
        await go("/tent/", words(7));
        await hasSeconds("/kettle/ 25", "/tent/ 0");
        await read(4);
        await becomes(
          () => run(async () => (await rec.history()).map(({ reading }) => reading)),
          [
            { seconds: 25, words: 100 },
            { seconds: 4, words: 7 },
          ],
        );
      },
    );
  }

  test("the words are those of the main content, in any script", async (t) => {
    await showArticle(t);
    const pages = [
      [`<header>a b</header><p>It’s well-known, <b>3.5</b> — naïve</p><footer>c</footer>`, 4],
      [`<p>a b</p><div role="main">один два три<aside>x</aside><script>var x</script><p hidden>x</div>`, 3],
      [`<p>${words(10)}</p><article>${words(20)}</article>`, 20],
      [`<p>${words(50)}</p><article>${words(5)}</article>`, 55],
      [`<main>${"日本語の文章です。".repeat(10)}</main>`, 40],
      [`<main>使用Rust编程</main>`, 3],
      [`<main>${"ภาษาไทยง่าย".repeat(5)}</main>`, 11],
      [`<main>${`<p>${words(100)}`.repeat(1000)}</main>`, 5000],
    ];
    for (const [html, expected] of pages) {
      const counted = await run(async (html) => {
        const list = document.querySelector("hush-rec");
        for (const node of [...document.body.childNodes]) if (node !== list) node.remove();
        list.insertAdjacentHTML("beforebegin", html);
        await pass(120);
        return (await rec.history())[0].reading.words;
      }, html);
      assert.equal(counted, expected, html.slice(0, 80));
    }
  });

  once(
    "ten minutes take few small writes, and cause no request, drawing or call of a subscriber",
    async (t) => {
      const history = Array.from({ length: 5000 }, (_, index) => `${index}`);
      const { requests } = await showArticle(t, "", { history });
      const before = requests.length;
      const { changes, events, written } = await run(async () => {
        // This moves the view to the long list.
        await rec.import([{ item: "/map/" }]);
        await new Promise((resolve) => setTimeout(resolve, 500));
        let changes = 0;
        rec.subscribe(() => changes++);
        await pass(2);
        await rec.history();
        puts.length = heard.length = 0;
        await pass(598);
        leave();
        await rec.history();
        return { changes, events: heard, written: puts };
      });
      assert.deepEqual([changes, events, requests.length], [0, [], before]);
      assert.ok(written.length <= 22 && written.every((key) => key === "recent"), `${written}`);
      await becomes(async () => (await seconds()).slice(5000), ["/kettle/ 600", "/map/ undefined"]);
    },
  );

  once("nothing is stored before consent, and then the time so far is", async (t) => {
    await showArticle(t, 'consent="required"', { head: SPY + FAKE_CLOCK });
    await read(20);
    assert.deepEqual(await run(() => touched), []);
    await run(() => rec.consent(true));
    await hasSeconds("/kettle/ 20");
    await run(() => rec.consent(false));
    const stored = await everythingStored(driver);
    await read(100);
    assert.deepEqual(await everythingStored(driver), stored);
    await run(() => rec.consent(true));
    await read(5);
    await hasSeconds("/kettle/ 25");
  });

  once("a late requirement of consent removes the time, and agreeing goes on with it", async (t) => {
    await showArticle(t);
    await read(20);
    await hasSeconds("/kettle/ 20");
    await run(() => document.querySelector("hush-rec").setAttribute("consent", "required"));
    await becomes(() => everythingStored(driver), {});
    await read(10);
    assert.deepEqual(await everythingStored(driver), {});
    await run(() => rec.consent(true));
    await hasSeconds("/kettle/ 20");
    await read(10);
    await hasSeconds("/kettle/ 40");
  });

  once("a pause ends the timing of a view", async (t) => {
    await showArticle(t);
    await read(20);
    await run(() => rec.pause());
    await read(20);
    await run(() => rec.resume());
    await read(20);
    assert.deepEqual(await seconds(), ["/kettle/ 20"]);
  });

  for (const [name, remove] of Object.entries({
    erased: () => rec.erase(),
    forgotten: () => rec.forget("/kettle/"),
    withdrawn: () => rec.withdraw("/kettle/", { type: "view" }),
  })) {
    once(`reading on does not bring back a view that was ${name}`, async (t) => {
      await showArticle(t);
      await read(20);
      await run(remove);
      await read(60);
      assert.deepEqual(await seconds(), []);
      assert.deepEqual(await everythingStored(driver), {});
    });
  }

  test("the privacy panel says how long each page was read", async (t) => {
    const timed = (item, seconds) => ({ item, reading: { seconds, words: 460 } });
    const history = [
      "/puzzle/",
      timed("/map/", 0),
      timed("/stove/", 3),
      timed("/tent/", 125),
      timed("/tent/", 1),
      timed("/cups/", 45),
    ];
    const body = `${article('item="/kettle"')}<hush-privacy text-left="Gone after {duration}"></hush-privacy>`;
    await show(t, site, body, { head: FAKE_CLOCK, history });
    await says(
      "hush-privacy",
      "[part=facts]",
      [
        "Viewed 1× · Open now",
        "Viewed 1× · Read for 45 seconds",
        "Viewed 2× · Read for 2 minutes",
        "Viewed 1× · Gone after 3 seconds",
        "Viewed 1× · Left at once",
        "Viewed 1×",
      ].map((facts) => `${facts} · 1 minute ago`),
    );
  });
});
