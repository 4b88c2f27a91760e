// One view for each page shown: client-side routers, the back button, and pages that nobody has seen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By } from "selenium-webdriver";
import { eventually, inEachBrowser, linksOf } from "./support/browser.mjs";
import { awayAndBack, untilRestored } from "./support/cache.mjs";
import { builtSite, ITEMS, openAt } from "./support/fixtures.mjs";
import { host, page, SCRIPT } from "./support/site.mjs";

const NEXT = { "/kettle/": "/teapot/", "/tent/": "/stove/" };

/** Tells the host once the element has a list, which a test cannot see in a page that is not shown. */
const REPORT_LIST = `<script type="module">
  const report = () => fetch("/drawn?unseen=" + (document.hidden || document.prerendering));
  document.addEventListener("hush-render", report);
</script>`;

const site = builtSite({
  pages: {
    "app/index.html": page("", SCRIPT),
    "older-app/index.html": page(
      '<nav id="navigation"></nav>',
      `<script>delete window.navigation</script>${SCRIPT}`,
    ),
    "unseen/index.html": page('<hush-rec item="/tent/"></hush-rec>', REPORT_LIST + SCRIPT),
    "tracking/index.html": page(`<script type="module">
      import { open } from "/hushrec/hushrec.js";
      const rec = await open({ model: "/hushrec/" });
      rec.track("/map/");
      await rec.recommend();
      fetch("/drawn?unseen=" + document.prerendering);
    </script>`),
    "link/index.html": page('<a href="/unseen/">Go</a>'),
    "many/index.html": page(
      `<hush-rec item="/kettle/" count="1"></hush-rec><hush-rec item="/kettle/" unique="off" model="/hushrec" site="/"></hush-rec>
       <hush-rec item="/tent/" id="last"></hush-rec>`,
      SCRIPT,
    ),
  },
});

/** The ways in which a router puts a page's element in place. Each runs in the page. */
const RENDERERS = {
  "a lasting element": () => {
    if (!document.querySelector("hush-rec")) document.body.append(document.createElement("hush-rec"));
  },
  "a new element": () => {
    document.body.innerHTML = "<hush-rec></hush-rec>";
  },
  "a lasting element with an item": (item) => {
    if (!document.querySelector("hush-rec")) document.body.append(document.createElement("hush-rec"));
    document.querySelector("hush-rec").setAttribute("item", item);
  },
  "a new element with an item": (item) => {
    document.body.innerHTML = `<hush-rec item="${item}"></hush-rec>`;
  },
};

inEachBrowser(({ driver, run, once, browser }) => {
  const views = () =>
    run(async () => {
      const rec = await (await import("/hushrec/hushrec.js")).open({ model: "/hushrec/", engine: "small" });
      return (await rec.history()).map(({ item }) => item);
    });
  const hasViews = (expected) => eventually(async () => assert.deepEqual(await views(), expected));
  const leadsTo = (href, selector) =>
    eventually(async () => assert.equal((await linksOf(driver, selector))[0].href, href));
  const push = (url) => run((url) => history.pushState(null, "", url), url);
  const back = () =>
    run(
      () =>
        new Promise((resolve) => {
          addEventListener("popstate", () => resolve());
          history.back();
        }),
    );

  for (const [name, render] of Object.entries(RENDERERS)) {
    for (const app of ["app", "older-app"]) {
      // How the element is drawn does not depend on the browser; how the address changes does.
      (name === "a lasting element" ? test : once)(`a router with ${name}, in /${app}/`, async (t) => {
        const { origin, requests } = await host(t, site);
        await driver.get(`${origin}/${app}/`);
        const expected = [];
        async function show(item, ...steps) {
          for (const step of steps) await step();
          expected.push(item);
          await hasViews(expected);
          if (item in NEXT) await leadsTo(NEXT[item]);
        }
        const draw = (item) => () => run(render, item);
        await show("/kettle/", () => push("/kettle/"), draw("/kettle/"));
        await show("/tent/", () => push("/tent/"), draw("/tent/"));
        await show("/kettle/", back, draw("/kettle/"));
        await push("?page=2");
        await run(() => location.assign("#notes"));
        await run(render, "/kettle/");
        await show("/tent/", draw("/tent/"), () => run(() => history.replaceState(null, "", "/tent/")));
        await push("/about/").then(() => run(() => document.body.replaceChildren()));
        // An element without an item takes any page for one.
        if (!name.endsWith("item")) expected.push("/about/");
        await show("/tent/", back, draw("/tent/"));
        assert.equal(requests.filter(({ path }) => /manifest|\.bin|engine-/.test(path)).length, 3);
      });
    }
  }

  once("the query is part of an address only where it tells items apart", async (t) => {
    const items = ITEMS.map((item) => ({ ...item, url: `/show/?id=${item.id.slice(1, -1)}` }));
    const shop = builtSite({ items, pages: { "show/index.html": page("<hush-rec></hush-rec>", SCRIPT) } });
    await driver.get(`${(await host(t, shop)).origin}/show/?from=mail&id=kettle`);
    await leadsTo("/show/?id=teapot");
    await push("?id=kettle&tab=2");
    await push("?id=tent");
    await leadsTo("/show/?id=stove");
    await push("?id=unknown&token=secret");
    await hasViews(["/kettle/", "/tent/", "/show/?id=unknown"]);
  });

  once("pages shown before the engine has loaded count too", async (t) => {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const slow = (answer, path) => (path.endsWith(".wasm") ? released.then(() => answer) : answer);
    await driver.get(`${(await host(t, site, slow)).origin}/kettle/`);
    await push("/tent/");
    release();
    await leadsTo("/stove/");
    assert.deepEqual(await views(), ["/kettle/", "/tent/"]);
  });

  test("the back button restores the page from the cache, with a view and a fresh list", async (t) => {
    await untilRestored(t, async () => {
      await driver.get(`${(await host(t, site)).origin}/kettle/`);
      await leadsTo("/teapot/");
      return awayAndBack(driver, "/teapot/", () => leadsTo("/cups/"));
    });
    await hasViews(["/kettle/", "/teapot/", "/kettle/"]);
    await leadsTo("/cups/");
    await driver.navigate().refresh();
    await leadsTo("/cups/");
    assert.deepEqual(await views(), ["/kettle/", "/teapot/", "/kettle/", "/kettle/"]);
  });

  async function coveredByNewTab(t) {
    const { origin, requests } = await host(t, site);
    const first = await driver.getWindowHandle();
    // The engine loads only once another tab covers the page.
    await driver.get(`${origin}/app/`);
    await run(() => {
      const add = () => {
        document.body.innerHTML = '<hush-rec item="/tent/"></hush-rec>';
        document.addEventListener("hush-render", () => fetch("/drawn"));
      };
      document.addEventListener("visibilitychange", add, { once: true });
    });
    await driver.switchTo().newWindow("tab");
    await openAt(driver, origin);
    await eventually(() => assert.ok(requests.some(({ path }) => path === "/drawn")));
    assert.deepEqual(await views(), []);
    await driver.close();
    await driver.switchTo().window(first);
    await hasViews(["/tent/"]);
    await driver.switchTo().newWindow("tab");
    await driver.get(`${origin}/stove/`);
    await leadsTo("/map/");
    await driver.close();
    await driver.switchTo().window(first);
    await leadsTo("/map/");
    assert.deepEqual(await views(), ["/tent/", "/stove/"]);
  }

  /** WebKit opens a new tab behind the first, and its driver cannot bring one to the front. */
  async function openedBehind(t) {
    const { origin, requests } = await host(t, site);
    const first = await driver.getWindowHandle();
    await driver.switchTo().newWindow("tab");
    const second = await driver.getWindowHandle();
    await driver.get(`${origin}/unseen/`);
    await eventually(() => assert.ok(requests.some(({ url }) => url === "/drawn?unseen=true")));
    assert.deepEqual(await views(), []);
    await driver.switchTo().window(first);
    await driver.close();
    await driver.switchTo().window(second);
    await hasViews(["/tent/"]);
  }

  test("a page in the background records its view when first seen, and only then", (t) =>
    browser === "webkit" ? openedBehind(t) : coveredByNewTab(t));

  // Only Chromium prerenders.
  if (browser === "chromium") {
    for (const [path, item] of Object.entries({ "/unseen/": "/tent/", "/tracking/": "/map/" })) {
      test(`a prerendered ${path} records its view when it is opened`, async (t) => {
        const { origin, requests } = await host(t, site);
        await driver.get(`${origin}/link/`);
        await run((path) => {
          document.querySelector("a").href = path;
          const rules = document.createElement("script");
          rules.type = "speculationrules";
          rules.textContent = JSON.stringify({ prerender: [{ urls: [path] }] });
          document.head.append(rules);
        }, path);
        await eventually(() => assert.ok(requests.some(({ url }) => url === "/drawn?unseen=true")));
        assert.deepEqual(await views(), []);
        await driver.findElement(By.css("a")).click();
        await hasViews([item]);
        assert.equal(requests.filter((request) => request.path === path).length, 1);
      });
    }
  }

  once("several elements share one engine and one model, and record each item once", async (t) => {
    const { origin, requests } = await host(t, site);
    await driver.get(`${origin}/many/`);
    await leadsTo("/teapot/");
    await leadsTo("/teapot/", "[model]");
    await leadsTo("/stove/", "#last");
    assert.deepEqual(await views(), ["/kettle/", "/tent/"]);
    assert.equal(requests.filter(({ path }) => /manifest|\.bin|engine-/.test(path)).length, 3);
  });
});
