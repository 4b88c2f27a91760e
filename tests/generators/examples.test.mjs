// The examples that need a registry or Rust, started by the commands of their README.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../../scripts/run.mjs";
import { eventually, linksOf, useBrowser } from "../e2e/support/browser.mjs";
import { ENV, EXAMPLES, startExample } from "../e2e/support/examples.mjs";
import { start } from "../e2e/support/processes.mjs";
import { host, succeed } from "../e2e/support/site.mjs";

const { driver } = useBrowser("chromium");

/** Resolves to the address that a development server prints. */
function develop(t, cwd, command) {
  // Vite's server stops when its input ends, so that stays open.
  const { child, kill } = start("sh", ["-c", command], { cwd, env: ENV, stdio: "pipe" });
  t.after(kill);
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const address = () => stripVTControlCharacters(printed).match(/http:\/\/localhost:\d+/)?.[0];
  return eventually(() => address() ?? assert.fail(printed), 300);
}

for (const [name, opened, related] of [
  ["eleventy", "Café au lait", /pour-over|grind size/],
  ["vite", "Lentil soup", /Leek soup|Minestrone/],
]) {
  test(`${name}, built and in its development server`, async (t) => {
    const { root, served } = startExample(name, { needsRegistry: true });
    async function follows(origin) {
      await driver.get(`${origin}/`);
      await eventually(() => driver.findElement({ linkText: opened }).click());
      await eventually(async () => assert.match((await linksOf(driver))[0].text, related));
    }
    await follows((await host(t, served)).origin);
    await follows(await develop(t, root, EXAMPLES.get(name).serve[1]));
  });
}

test("build.rs", () => {
  assert.match(succeed(ROOT, "sh", ["-ec", EXAMPLES.get("build.rs").commands]), /With a kettle goes: \w/);
});
