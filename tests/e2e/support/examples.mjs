// Starts an example by the commands that examples/README.md gives, in a copy of the clone's layout.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { useInstalledTools } from "../../../scripts/toolchain.mjs";
import { folder, succeed } from "./site.mjs";

useInstalledTools();

const README = readFileSync(join(ROOT, "examples/README.md"), "utf8").split("## Examples")[1];
const codeIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);

/** The rows of the README's table, by name. `serve` has the folder, and then any path or command beside it. */
export const EXAMPLES = new Map(
  [...README.matchAll(/^\| \[(.+?)\].*?\|.*\|(.*)\|(.*)\|$/gm)].map(([, name, commands, serve]) => [
    name,
    { commands: codeIn(commands).join(" && "), serve: codeIn(serve) },
  ]),
);

/** What a build in the example's own folder leaves behind. */
const GENERATED = ["node_modules", "public", "_site", "dist", "hushrec"];

export function copyOf(name, to = folder()) {
  const from = join(ROOT, "examples", name);
  cpSync(from, to, { recursive: true, filter: (path) => !GENERATED.includes(basename(path)) });
  return to;
}

/** What npm and the test runner tell their own children would point the example's tools at the checkout. */
const isInherited = ([name]) => !/^(NODE_TEST_CONTEXT|npm_config_local_prefix|INIT_CWD)$/.test(name);

export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(isInherited)),
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
};

const shell = (cwd, commands, env) => succeed(cwd, "sh", ["-ec", commands], { env: { ...ENV, ...env } });

let clone;

/** Gives the example's folder, and the one to serve. Unless it `needsRegistry`, npm may ask none. */
export function startExample(name, { needsRegistry = false } = {}) {
  const { commands, serve } = EXAMPLES.get(name) ?? assert.fail(`the README has no ${name}`);
  if (!clone) {
    clone = folder();
    // npm installs into the nearest folder that has one.
    cpSync(join(ROOT, "package.json"), join(clone, "package.json"));
    shell(ROOT, README.match(/```sh\n(.*?)```/s)[1], { npm_config_pack_destination: clone });
  }
  const root = copyOf(name, join(clone, "examples", name));
  shell(root, commands, { [needsRegistry ? "npm_config_prefer_offline" : "npm_config_offline"]: "true" });
  return { root, served: join(root, serve[0]) };
}
