// WebKitGTK, which has no headless mode and so gets a display of its own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { program, start } from "./processes.mjs";
import { folder } from "./site.mjs";

export function miniBrowser() {
  const libraries = ["/usr/libexec", ...readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`)];
  const paths = ["webkit2gtk-4.1", "webkit2gtk-4.0", "webkitgtk-6.0"].flatMap((name) =>
    libraries.map((library) => `${library}/${name}/MiniBrowser`),
  );
  return paths.find(existsSync) ?? assert.fail("WebKit's MiniBrowser is missing; `npm test` installs it");
}

/** Starts a program on a new display, with all of its files under `home`. */
export async function startOnDisplay(path, args, home) {
  const screen = ["-displayfd", "1", "-screen", "0", "1400x1200x24", "-nolisten", "tcp"];
  const display = start(program("Xvfb"), screen, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await Promise.race([once(display.child.stdout, "data"), display.exited]);
  assert.ok(Buffer.isBuffer(number), "Xvfb did not start");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${Number(number)}`,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const started = start(path, args, { env });
  async function kill() {
    await started.kill();
    // Asked politely, Xvfb removes its socket.
    display.child.kill();
    await display.exited;
    await display.kill();
  }
  return { kill };
}

export async function launchWebKit(flags) {
  const port = await findFreePort("127.0.0.1");
  const url = `http://127.0.0.1:${port}`;
  const options = { binary: miniBrowser(), args: ["--automation", ...flags] };
  const server = await startOnDisplay(program("WebKitWebDriver"), [`--port=${port}`], folder());
  try {
    await waitForServer(url, 30_000);
    const driver = await new Builder()
      .usingServer(url)
      .withCapabilities({ browserName: "MiniBrowser", "webkitgtk:browserOptions": options })
      .build();
    driver.quit = server.kill;
    return driver;
  } catch (error) {
    await server.kill();
    throw error;
  }
}
