// Pages that report on themselves. They need no `eval`, so they work under any Content-Security-Policy.

import assert from "node:assert/strict";
import { eventually } from "./browser.mjs";

function watch() {
  const seen = { logged: [], uncaught: [] };
  const note = (list, entry) => {
    list.push(String(entry));
    document.documentElement.dataset.seen = JSON.stringify(seen);
  };
  document.documentElement.dataset.seen = JSON.stringify(seen);
  console.error = (...parts) => note(seen.logged, parts.join(" "));
  addEventListener("error", ({ message }) => note(seen.uncaught, message));
  addEventListener("unhandledrejection", ({ reason }) => note(seen.uncaught, reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) =>
    note(seen.logged, violatedDirective),
  );
}

async function train() {
  let outcome;
  try {
    const { open } = await import(document.querySelector("script[src$='hushrec.js']").src);
    const rec = await open({});
    await rec.import(["a", "b"].map((item) => ({ session: "one", item })));
    outcome = (await rec.train({ algorithm: "popular" })).algorithm;
  } catch ({ code, message }) {
    outcome = `${code}: ${message}`;
  }
  document.documentElement.dataset.trained = outcome;
}

export const PROBE_FILES = { "watch.js": `(${watch})()`, "train.js": `(${train})()` };
export const WATCH = '<script src="/watch.js"></script>';
export const TRAIN = '<script type="module" src="/train.js"></script>';

const reported = (driver, name) =>
  eventually(async () => {
    const value = await driver.executeScript((name) => document.documentElement.dataset[name], name);
    return value ?? assert.fail(`the page has not reported \`${name}\``);
  });

/** The console errors and policy violations (`logged`) and the `uncaught` errors of a page with `WATCH`. */
export const problemsOf = async (driver) => JSON.parse(await reported(driver, "seen"));

/** The algorithm that a page with `TRAIN` has trained, or the error's code and message. */
export const trainingOf = (driver) => reported(driver, "trained");
