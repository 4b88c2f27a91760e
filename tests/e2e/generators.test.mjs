// The examples that have a generator, each built by its own `npm run build`.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { By, until } from "selenium-webdriver";
import { ROOT } from "../../scripts/run.mjs";
import { answerFrom } from "../../www/demo/server.mjs";
import { eventually, inPage, linksOf, useBrowser } from "./support/browser.mjs";
import { elementsIn } from "./support/elements.mjs";
import { copyOf, EXAMPLES, startExample } from "./support/examples.mjs";
import { CLI, folder, host, hushrec, succeed } from "./support/site.mjs";

const { driver } = useBrowser("chromium");

/** A copy of an example, built with this package installed in it and the repository's generators. */
function built(name) {
  const root = copyOf(name);
  for (const path of ["package.json", "pkg"]) {
    cpSync(join(ROOT, path), join(root, "node_modules/hushrec", path), { recursive: true });
  }
  mkdirSync(join(root, "node_modules/.bin"));
  symlinkSync("../hushrec/pkg/cli.js", join(root, "node_modules/.bin/hushrec"));
  succeed(root, "npm", ["run", "build", "--no-update-notifier"]);
  return root;
}

const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const published = (root, dir) =>
  jsonLines(hushrec(root, "inspect", dir, "--items")).map(({ id, url, title }) => ({ id, url, title }));

/** The items that an example's Markdown posts should become. */
function postsIn(dir, base = "") {
  return readdirSync(dir)
    .filter((name) => name.endsWith(".md"))
    .sort()
    .map((name) => {
      const id = `/posts/${name.slice(0, -3)}/`;
      return { id, url: base + id, title: readFileSync(join(dir, name), "utf8").match(/^title: (.*)/m)[1] };
    });
}

function idsFor(root, dir, query) {
  const args = [CLI, "recommend", dir, "--batch", "-"];
  const [answer] = jsonLines(succeed(root, process.execPath, args, { input: JSON.stringify(query) }));
  return answer.items.map(({ id }) => id);
}

const titles = async () => (await linksOf(driver)).map(({ text }) => text);

/** Waits until the list starts with one of these titles and has none of `read`, and returns the list. */
const leadsWith = (topic, read = []) =>
  eventually(async () => {
    const shown = await titles();
    assert.ok(topic.includes(shown[0]), `${shown} starts with one of ${topic}`);
    assert.ok(!shown.some((title) => read.includes(title)), `${shown} has none of ${read}`);
    return shown;
  });

const arriveAt = (title) => driver.wait(until.elementLocated(By.xpath(`//h1[.="${title}"]`)), 20_000);

async function follow(text, title = text) {
  await driver.findElement(By.linkText(text)).click();
  await arriveAt(title);
}

async function followRecommended(title) {
  await eventually(async () => {
    const shadow = await driver.findElement(By.css("hush-rec")).getShadowRoot();
    const links = await shadow.findElements(By.css("a"));
    await links[(await titles()).indexOf(title)].click();
  });
  await arriveAt(title);
}

test("Hugo, with --inject under a sub-path", async (t) => {
  const { root, served: output } = startExample("hugo");
  assert.deepEqual(published(root, "public/hushrec"), postsIn(join(root, "content/posts"), "/notes"));
  const { base, skipped } = JSON.parse(hushrec(root, "build", "public", "--json"));
  assert.equal(base, "/notes");
  const files = Object.values(skipped).flat();
  for (const file of ["404.html", "page/2/index.html", "tags/bread/index.html", "starter/index.html"]) {
    assert.ok(files.includes(file), file);
  }
  const ask = (query) => idsFor(root, "public/hushrec", query);
  const bread = ["/posts/crust/", "/posts/shaping-a-loaf/", "/posts/sourdough-starter/"];
  assert.deepEqual(ask({ filter: { tags: "bread" } }).sort(), bread);
  assert.deepEqual(ask({ history: ["/notes/starter/"] }), ask({ history: [bread[2]] }));

  const served = folder();
  renameSync(output, join(served, EXAMPLES.get("hugo").serve[1]));
  const { origin } = await host(t, served);
  await driver.get(`${origin}/notes/`);
  await eventually(async () => assert.equal((await titles()).length, 3));
  const [crust, loaf, starter] = ["Steam & a crisp crust", "Shaping a loaf", "Feeding a sourdough starter"];
  await follow(crust);
  await leadsWith([loaf, starter], [crust]);
  await followRecommended(loaf);
  assert.equal(await driver.getCurrentUrl(), `${origin}/notes/posts/shaping-a-loaf/`);
  await leadsWith([starter], [crust, loaf]);

  // The front page is no item, so its list comes from the history alone.
  await follow("Weekend Notes");
  await leadsWith([starter], [crust, loaf]);
  const stored = async () => {
    const { open } = await import("/notes/hushrec/hushrec.js");
    return (await (await open({ model: "/notes/hushrec/" })).history()).map(({ item }) => item);
  };
  assert.deepEqual(await inPage(driver, stored), bread.slice(0, 2));
});

test("Eleventy, with the plugin and hushrec.toml", async (t) => {
  const root = built("eleventy");
  const items = published(root, "_site/hushrec");
  assert.deepEqual(items, postsIn(join(root, "posts")));
  const ask = (query) => idsFor(root, "_site/hushrec", query);
  const sky = ["/posts/dark-skies/", "/posts/jupiter/", "/posts/moon-craters/"];
  assert.deepEqual(ask({ filter: { tags: "sky" } }).sort(), sky);
  assert.deepEqual(ask({ history: ["/moon/"] }), ask({ history: [sky[2]] }));

  // The pages now hold their lists' links, which must not feed back into the model.
  const models = readdirSync(join(root, "_site/hushrec/model"));
  const { skipped } = JSON.parse(hushrec(root, "build", "_site", "--base", "/", "--inject", "--json"));
  assert.deepEqual(readdirSync(join(root, "_site/hushrec/model")), models);
  const files = Object.values(skipped).flat();
  for (const file of ["404.html", "1/index.html", "tags/sky/index.html", "about/index.html"]) {
    assert.ok(files.includes(file), file);
  }

  const { origin } = await host(t, join(root, "_site"));
  const [milk, pourOver, grind] = ["Café au lait", "A first pour-over", "Choosing a grind size"];
  await driver.get(`${origin}/`);
  await follow(milk);
  const first = await leadsWith([pourOver, grind], [milk]);
  await followRecommended(pourOver);
  await leadsWith([grind], [milk, pourOver]);

  // Without the script, the page shows what a new visitor would have got.
  const withoutScript = (answer, path) => (path.startsWith("/hushrec/") ? { status: 404 } : answer);
  await driver.get(`${(await host(t, join(root, "_site"), withoutScript)).origin}/posts/cafe-au-lait/`);
  const fallback = await driver.findElements(By.css("hush-rec [part~=link]"));
  assert.deepEqual(await Promise.all(fallback.map((link) => link.getText())), first);
});

test("Vite, with the npm package, routes and training", async (t) => {
  const dist = join(built("vite"), "dist");
  const toApp = (answer, path) => (path.startsWith("/recipes/") ? answerFrom(dist, "/") : answer);
  const { origin, requests } = await host(t, dist, toApp);
  await driver.get(`${origin}/`);
  await follow("Lentil soup");
  await leadsWith(["Leek soup", "Minestrone"], ["Lentil soup"]);
  await followRecommended("Leek soup");
  await leadsWith(["Minestrone"], ["Lentil soup", "Leek soup"]);
  await follow("All recipes", "Recipe box");
  await follow("Brownies");
  await leadsWith(["Apple cake", "Lemon cake", "Minestrone"], ["Brownies"]);
  await follow("All recipes", "Recipe box");
  await follow("Leek soup");
  await leadsWith(["Minestrone"]);

  await driver.findElement(By.css("button")).click();
  const output = driver.findElement(By.css("output"));
  await driver.wait(until.elementTextMatches(output, /./), 20_000);
  assert.equal(await output.getText(), "Learnt from 4 views. Your usual next: Brownies.");
  const { click, says } = elementsIn(() => driver);
  await click("hush-rate", "[part~=like]");
  await says("hush-rate", "[aria-pressed=true]", ["Like"]);
  const chunks = requests.flatMap(({ path }) => path.match(/\b(rate|privacy|variants)(?=-)/)?.[0] ?? []);
  assert.deepEqual(chunks, ["rate"], "the bundler keeps the chunks apart");

  const paths = requests.map(({ path }) => path);
  // No click loaded a page, and of hushrec's code only the worker and the wasm files came from the built folder.
  const loaded = paths.filter((path) => /^\/(recipes\/|hushrec\/.*\.(js|wasm)$)/.test(path));
  assert.deepEqual([...new Set(loaded.map((path) => basename(path).replace(/-[0-9a-f]{12}/, "")))].sort(), [
    "engine-full.wasm",
    "engine.wasm",
    "trainer.wasm",
    "worker.js",
  ]);

  // A new visitor who arrives on a route.
  await driver.get(`${(await host(t, dist, toApp)).origin}/recipes/tabbouleh`);
  await leadsWith(["Fennel salad", "Greek salad"], ["Tabbouleh"]);
});
