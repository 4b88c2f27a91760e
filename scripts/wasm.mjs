// Compiles the wasm files and their JavaScript bindings into target/bindings.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, ROOT, run } from "./run.mjs";

export const BINDINGS = "target/bindings";
export const MODULES = ["engine", "scorers", "shards", "stages", "trainer", "cli"];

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

/**
 * Functions that a page's engine has no use for. It prints no panic, so what words one ends in a trap
 * anyway. It makes no closure and awaits no promise, but the function table keeps their code linked.
 */
const UNUSED = [
  /^<?(core|std)\S*::(panicking::|panic_[a-z_]+$|(slice_index|slice_error|len_mismatch)_fail|(unwrap|expect)_failed)/,
  /^alloc\S*::(handle_error|handle_alloc_error|capacity_overflow)$/,
  /^(wasm_bindgen::convert::closures|js_sys::futures)::/,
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

function optimise(from, to, ...flags) {
  run("wasm-opt", [...FEATURES.map((feature) => `--enable-${feature}`), ...flags, from, "-o", to]);
}

/** Makes a trap of each unused function, as wasm-snip does. Stable Rust has no flag for it. */
function snip(name) {
  const file = wasmPath(name);
  const path = join(ROOT, `${file}.wat`);
  optimise(file, path, "--emit-text", "--debuginfo", "--quiet");
  let text = readFileSync(path, "utf8");
  // Only panics name source files.
  text = text.replace(/(?<=\\00)[\w/.-]*src\/[\w/-]+\.rs(?=\\00)/g, (file) => "\\00".repeat(file.length));
  // A sharded page makes no engine of one file.
  if (name === "shards") text = text.replace(/^ \(export "(__wbg_)?engine_.*\n/gm, "");
  const trap = (whole, head, symbol) => {
    if (!UNUSED.some((pattern) => pattern.test(symbol))) return whole;
    if (text.includes(`" (func $${symbol}))`))
      throw new Error(`${file} exports ${symbol}, so it is not unused`);
    return `${head}\n  (unreachable)\n )`;
  };
  writeFileSync(path, text.replace(/^( \(func \$(\S+).*)\n(?: {2}.*\n)* \)$/gm, trap));
  optimise(path, file, "--debuginfo", "--quiet");
  rmSync(path);
}

export function buildWasm(name) {
  const isForPages = !["trainer", "cli"].includes(name);
  bind(compile([name], isForPages ? "wasm-small" : "wasm", hideFolders()), BINDINGS, name);
  cpSync(join(ROOT, BINDINGS, `${name}.d.ts`), join(ROOT, DECLARATIONS, `${name}.d.ts`));
  if (isForPages) snip(name);
  // The second pass clears up after the first one's inlining.
  // The trainers keep their functions apart, since a browser runs a huge one unoptimised for long.
  const passes = isForPages ? ["-Oz", "-Oz"] : ["-O3", "--one-caller-inline-max-function-size=40"];
  optimise(wasmPath(name), wasmPath(name), ...passes, "--strip-debug", "--strip-producers");
}

/** The declarations that tsc checks against, from one quick build of them all, for a fresh clone. */
export function buildDeclarations() {
  const file = compile(MODULES, "dev");
  for (const name of MODULES) bind(file, DECLARATIONS, name);
}
