// Builds pkg/, the npm package: three wasm files, their scripts, the types and the demo's script.
// With --keep-wasm it reuses the wasm of the last run, for quick work on the TypeScript.

import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeFromRegistry } from "./registry.mjs";
import { output, ROOT, run } from "./run.mjs";
import { HASH_FILE, sourceHash } from "./source-hash.mjs";
import { ensureTools } from "./toolchain.mjs";

const BINDINGS = "target/bindings";
const TARGET = "wasm32-unknown-unknown";
const WASM_FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
];

process.chdir(ROOT);
ensureTools({ forTests: false });
const esbuild = await import("esbuild");

const keepWasm = process.argv.includes("--keep-wasm");

function buildWasm(name, profile, optimisation) {
  const path = `${BINDINGS}/${name}_bg.wasm`;
  if (keepWasm) return path;
  // Panic messages name source files, and must not name the folders of whoever built them.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const crates = JSON.parse(
    output("cargo", ["metadata", "--format-version=1", "--filter-platform", TARGET]),
  ).packages;
  const registry = join(crates.find((crate) => crate.source).manifest_path, "../..");
  const remaps = [`${cargoHome}=cargo`, `${registry}=crates`].map((remap) => `--remap-path-prefix=${remap}`);
  run("cargo", [
    ...["rustc", "--locked", "--lib", "--crate-type=cdylib", `--target=${TARGET}`, `--profile=${profile}`],
    ...["--no-default-features", `--features=wasm-${name}`],
    `--config=target.${TARGET}.rustflags=${JSON.stringify(remaps)}`,
  ]);
  run("wasm-bindgen", [
    ...["--target=web", "--omit-default-module-path", `--out-dir=${BINDINGS}`, `--out-name=${name}`],
    `target/${TARGET}/${profile}/hushrec.wasm`,
  ]);
  const features = WASM_FEATURES.map((feature) => `--enable-${feature}`);
  run("wasm-opt", [optimisation, ...features, "--strip-debug", "--strip-producers", path, "-o", path]);
  return path;
}

async function bundle(entry, options = {}) {
  const alias = { "hushrec:host": "./www/node/host.ts" };
  for (const name of ["engine", "trainer", "cli"]) alias[`wasm:${name}`] = `./${BINDINGS}/${name}.js`;
  const common = { bundle: true, format: "esm", target: "es2022", minify: true, write: false, alias };
  return (await esbuild.build({ entryPoints: [entry], ...common, ...options })).outputFiles[0].contents;
}

/** Writes a file that sites may cache forever, and returns its name. */
function writeHashed(stem, extension, bytes) {
  const name = `${stem}-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.${extension}`;
  writeFileSync(`pkg/site/runtime/${name}`, bytes);
  return name;
}

const engine = buildWasm("engine", "wasm-small", "-Os");
const trainer = buildWasm("trainer", "wasm", "-O3");
const cli = buildWasm("cli", "wasm", "-O3");

rmSync("pkg", { recursive: true, force: true });
mkdirSync("pkg/site/runtime", { recursive: true });
mkdirSync("pkg/demo");

copyFileSync(cli, "pkg/cli.wasm");
writeFileSync("pkg/cli.js", await bundle("www/node/cli.ts", { platform: "node", minify: false }));
chmodSync("pkg/cli.js", 0o755);
writeFromRegistry(JSON.parse(output("node", ["pkg/cli.js", "algorithms", "--json"])));

const assets = {
  ENGINE_PATH: writeHashed("engine", "wasm", readFileSync(engine)),
  TRAINER_PATH: writeHashed("trainer", "wasm", readFileSync(trainer)),
  WORKER_PATH: writeHashed("worker", "js", await bundle("www/src/worker.ts")),
};
const assetsIn = (folder) => ({
  define: Object.fromEntries(
    Object.entries(assets).map(([key, name]) => [key, JSON.stringify(folder + name)]),
  ),
});
writeFileSync("pkg/site/hushrec.js", await bundle("www/src/site.ts", assetsIn("./runtime/")));
writeFileSync(
  "pkg/index.js",
  await bundle("www/src/index.ts", { ...assetsIn("./site/runtime/"), minify: false }),
);
writeFileSync("pkg/demo/app.js", await bundle("www/demo/app/main.ts", { external: ["/hushrec/*"] }));
run("tsc", ["--project", "www/tsconfig.types.json"]);

if (!keepWasm) writeFileSync(HASH_FILE, sourceHash());
