// Programs that tests start. Each has a process group of its own, so that it alone can be killed whole.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { locate, useInstalledTools } from "../../../scripts/toolchain.mjs";

useInstalledTools();

const running = new Set();
process.on("exit", () => running.forEach(killGroup));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

function killGroup(child) {
  if (!running.delete(child)) return;
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

export function program(name) {
  return locate(name) ?? assert.fail(`${name} is not on the PATH; \`npm test\` installs it`);
}

/** `kill()` ends the program and its children without warning. */
export function start(path, args, options = {}) {
  const child = spawn(path, args, { detached: true, stdio: "ignore", ...options });
  const exited = once(child, "exit");
  running.add(child);
  async function kill() {
    killGroup(child);
    await exited;
  }
  return { child, exited, kill };
}
