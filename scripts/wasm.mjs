// Compiles the wasm files and their JavaScript bindings into target/bindings.

import { cpSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, ROOT, run } from "./run.mjs";

export const BINDINGS = "target/bindings";
export const MODULES = ["engine", "scorers", "shards", "trainer", "cli"];

/** Where tsconfig.json looks for the bindings' types. */
const DECLARATIONS = "target/declarations";
const TARGET = "wasm32-unknown-unknown";
const FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
];

export const wasmPath = (name) => `${BINDINGS}/${name}_bg.wasm`;

function compile(features, profile, ...flags) {
  run("cargo", [
    ...["rustc", "--locked", "--lib", "--crate-type=cdylib", `--target=${TARGET}`, `--profile=${profile}`],
    ...["--no-default-features", `--features=${features.map((name) => `wasm-${name}`)}`, ...flags],
  ]);
  return `target/${TARGET}/${profile === "dev" ? "debug" : profile}/hushrec.wasm`;
}

function bind(file, folder, name) {
  run("wasm-bindgen", [
    "--target=web",
    "--omit-default-module-path",
    `--out-dir=${folder}`,
    `--out-name=${name}`,
    file,
  ]);
}

/** Panic messages name source files, and must not name the folders of whoever built them. */
function hideFolders() {
  const crates = JSON.parse(
    output("cargo", ["metadata", "--format-version=1", "--filter-platform", TARGET]),
  ).packages;
  const registry = join(crates.find((crate) => crate.source).manifest_path, "../..");
  const remaps = [`${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`, `${registry}=crates`];
  return `--config=target.${TARGET}.rustflags=${JSON.stringify(remaps.map((remap) => `--remap-path-prefix=${remap}`))}`;
}

export function buildWasm(name) {
  const [profile, level] = ["trainer", "cli"].includes(name) ? ["wasm", "-O3"] : ["wasm-small", "-Oz"];
  bind(compile([name], profile, hideFolders()), BINDINGS, name);
  cpSync(join(ROOT, BINDINGS, `${name}.d.ts`), join(ROOT, DECLARATIONS, `${name}.d.ts`));
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  run("wasm-opt", [
    level,
    ...features,
    "--strip-debug",
    "--strip-producers",
    wasmPath(name),
    "-o",
    wasmPath(name),
  ]);
}

/** The declarations that tsc checks against, from one quick build of them all, for a fresh clone. */
export function buildDeclarations() {
  const file = compile(MODULES, "dev");
  for (const name of MODULES) bind(file, DECLARATIONS, name);
}
