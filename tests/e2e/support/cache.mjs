// Tests that need the back/forward cache, which a browser may always decline to use.

import assert from "node:assert/strict";
import { eventually, inPage } from "./browser.mjs";

const ATTEMPTS = 6;

// Firefox's `executeScript` holds an `unload` listener while it runs, which bars the page from the cache.
// So nothing but `inPage` may look at a page that is being left.
const pathOf = (driver) => inPage(driver, () => document.readyState === "complete" && location.pathname);

/** WebKit's driver waits for ever on a script whose page is frozen meanwhile, so the address is watched first. */
async function arrival(driver, path) {
  await eventually(async () => assert.equal(new URL(await driver.getCurrentUrl()).pathname, path));
  await eventually(async () => assert.equal(await pathOf(driver), path));
}

/** Goes to `path`, runs `meanwhile` there, and comes back. Resolves to whether the first page was kept. */
export async function awayAndBack(driver, path, meanwhile) {
  const home = await eventually(async () => (await pathOf(driver)) || assert.fail("the page is loading"));
  const leave = (path) => {
    globalThis.isKept = true;
    // Later, so that the driver has its answer before the page is frozen.
    setTimeout(() => location.assign(path));
  };
  await inPage(driver, leave, path);
  await arrival(driver, path);
  await meanwhile();
  await inPage(driver, () => void setTimeout(() => history.back()));
  await arrival(driver, home);
  return inPage(driver, () => globalThis.isKept === true);
}

/** Repeats `attempt` until it resolves to `true`, which says that its page came from the cache. */
export async function untilRestored(test, attempt) {
  for (let tried = 1; tried <= ATTEMPTS; tried++) {
    if (await attempt()) return;
    test.diagnostic(`attempt ${tried}: the page was loaded anew`);
  }
  assert.fail(`the page was not kept in the back/forward cache in ${ATTEMPTS} attempts`);
}
