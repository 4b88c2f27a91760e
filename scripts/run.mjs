// Runs programs for the other scripts, from the root of the project.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a command with its output shown, and ends this script if it fails. */
export function run(program, args, options = {}) {
  console.error(`\n$ ${[program, ...args].join(" ")}`);
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (status !== 0) fail(`${program} failed${error ? `: ${error.message}` : ""}`);
}

/** What a command prints, or `undefined` if it is missing or fails. */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
