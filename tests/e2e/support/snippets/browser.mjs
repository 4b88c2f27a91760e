// Runs the docs' HTML, scripts, styles and headers in a browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RenderPlugin } from "@11ty/eleventy";
import { ROOT } from "../../../../scripts/run.mjs";
import { answerFrom, listen } from "../../../../www/demo/server.mjs";
import { inPage } from "../browser.mjs";
import { allDrawn } from "../elements.mjs";
import { page, SCRIPT } from "../site.mjs";
import { EVENTS, itemPage, PAGE } from "./workspace.mjs";

const LIST = "<hush-rec></hush-rec>";

/** `open()` from `url`, but a list that is empty is an error: the example would show nothing. */
const strictly = (url) => `
  import * as real from "${url}";
  export * from "${url}";
  export async function open(options) {
    const rec = await real.open(options);
    const filled = (method) => async (...args) => {
      const results = await rec[method](...args);
      if (!results.length) throw new Error(method + "() gave an empty list");
      return results;
    };
    return { ...rec, recommend: filled("recommend"), similar: filled("similar") };
  }`;

const IMPORT_MAP = '<script type="importmap">{ "imports": { "hushrec": "/package.js" } }</script>';

/** Opens `body` on a new origin, runs `work` there, and fails on any complaint in the console. */
async function show({ driver, model }, { body, headers, script }, work) {
  const file = (type, body) => ({ status: 200, headers: { "content-type": type, ...headers }, body });
  const head = (script ? IMPORT_MAP : "") + (body.includes("hushrec.js") ? "" : SCRIPT);
  const files = {
    [itemPage(model)]: file("text/html", page(body, head).replace("data:,", "/icon.svg")),
    "/package.js": file("text/javascript", strictly("/pkg/index.js")),
    "/block.js": file("text/javascript", script),
  };
  const { origin, close } = await listen((path) => {
    if (path.startsWith("/pkg/")) return answerFrom(ROOT, path);
    if (path.includes("/hushrec/")) return answerFrom(model, path.replace(/^.*?\/hushrec\//, "/"));
    if (/\.(jpg|png|svg)$/.test(path)) return answerFrom(ROOT, "/www/studio/icon.svg");
    return files[path] ?? { status: 404 };
  });
  const logged = () => driver.manage().logs().get("browser");
  async function assertQuiet() {
    const complaints = (await logged()).filter(({ level }) => ["SEVERE", "WARNING"].includes(level.name));
    assert.equal(complaints.map(({ message }) => message).join("\n"), "");
  }
  try {
    await logged();
    await driver.get(origin + itemPage(model));
    await assertQuiet();
    await allDrawn(driver);
    await work();
    await assertQuiet();
  } finally {
    // The page is left first, or it would log errors when its server closes.
    await driver.get("about:blank");
    close();
  }
}

/** A list may be empty only where it waits for a cart or a history, or has a filter that the model cannot know. */
function unfilledLists() {
  const excused = "[cart], [filter], [hidden], [kind=recent], [kind=because]";
  return [...document.querySelectorAll("hush-rec:not([data-state=ready])")]
    .filter((list) => list.dataset.state !== "empty" || !list.matches(excused))
    .map((list) => list.outerHTML);
}

function html(code, context, headers) {
  context.html = code;
  const body = code.includes("<hush-") ? code : code + LIST;
  return show(context, { body, headers }, async () => {
    assert.deepEqual(await inPage(context.driver, unfilledLists), []);
  });
}

async function runWithGivens(events, areStored) {
  const { open } = await import("/package.js");
  const rec = await open({ model: "/hushrec/" });
  if (areStored) await rec.import(events);
  Object.assign(globalThis, { open, rec, events, onProgress() {}, signal: new AbortController().signal });
  await import("/block.js");
}

function js(script, context) {
  // Other people's visits are stored only for a script that measures them, and would mislead any other.
  return show(context, { body: context.html ?? "", script }, async () => {
    await inPage(context.driver, runWithGivens, EVENTS, script.includes(".evaluate("));
    await allDrawn(context.driver);
  });
}

/** The selectors and declarations that the browser would drop. */
function unsupported(css) {
  const rules = [...css.replace(/\/\*.*?\*\//gs, "").matchAll(/([^{}]+)\{([^{}]*)\}/g)];
  const conditions = rules.flatMap(([, selectors, body]) => [
    `selector(${selectors.trim().includes("::") ? selectors : `:not(${selectors})`})`,
    ...body.split(";").filter((declaration) => declaration.trim()),
  ]);
  return rules.length ? conditions.filter((condition) => !CSS.supports(condition)) : [css];
}

async function css(code, { driver }) {
  assert.deepEqual(await inPage(driver, unsupported, code), []);
  const elements = join(ROOT, "www/src/elements");
  const source = readdirSync(elements, { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(join(elements, path), "utf8"))
    .join();
  for (const name of code.match(/--hush-[\w-]+/g) ?? []) assert.ok(source.includes(`var(${name},`), name);
  for (const part of code.match(/(?<=::part\([^)]*)[\w-]+/g) ?? []) {
    assert.ok(RegExp(`["\`][\\w ]*\\b${part}\\b[\\w ]*["\`]`).test(source), `no part is named ${part}`);
  }
}

export const BROWSER_RUNNERS = {
  html,
  js,
  css,

  async njk(code, context) {
    const render = await new RenderPlugin.RenderManager().compile(code, "njk");
    const related = { [PAGE]: [{ url: "/posts/mulch/", title: "Mulch" }] };
    const rendered = await render({ page: { url: PAGE }, related });
    assert.match(rendered, /<hush-rec/);
    await html(rendered, context);
  },

  http(code, context) {
    const headers = [...code.matchAll(/^([\w-]+): (.+)/gm)].map((header) => header.slice(1));
    assert.equal(headers.length, code.trim().split("\n").length, "each line is a header");
    return html(LIST, context, Object.fromEntries(headers));
  },

  async json(code, context) {
    if (JSON.parse(code).format !== "hushrec-history") return;
    await js(`console.assert(await rec.import(${code}) > 0);`, { ...context, html: "" });
  },

  jsonl(code) {
    for (const line of code.trim().split("\n")) JSON.parse(line);
  },
};
