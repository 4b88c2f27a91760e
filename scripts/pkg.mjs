// Builds pkg/, the npm package: three wasm files, their scripts, the types and the demo's script.
// With --keep-wasm it reuses the wasm of the last run, for quick work on the TypeScript.

import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { writeFromRegistry } from "./registry.mjs";
import { output, ROOT, run } from "./run.mjs";
import { HASH_FILE, sourceHash } from "./source-hash.mjs";
import { ensureTools } from "./toolchain.mjs";
import { buildWasm, MODULES, wasmPath } from "./wasm.mjs";

process.chdir(ROOT);
ensureTools({ forTests: false });
const { bundle } = await import("./bundle.mjs");
const { buildStudio } = await import("./studio.mjs");
const keepWasm = process.argv.includes("--keep-wasm");

/** Writes a file that sites may cache forever, and returns its name. */
function writeHashed(stem, extension, bytes) {
  const name = `${stem}-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.${extension}`;
  writeFileSync(`pkg/site/runtime/${name}`, bytes);
  return name;
}

if (!keepWasm) MODULES.forEach(buildWasm);

rmSync("pkg", { recursive: true, force: true });
mkdirSync("pkg/site/runtime", { recursive: true });
mkdirSync("pkg/demo");

copyFileSync(wasmPath("cli"), "pkg/cli.wasm");
writeFileSync("pkg/cli.js", await bundle("www/node/cli.ts", { platform: "node", minify: false }));
chmodSync("pkg/cli.js", 0o755);
writeFromRegistry(JSON.parse(output("node", ["pkg/cli.js", "algorithms", "--json"])));

const assets = {
  ENGINE_PATH: writeHashed("engine", "wasm", readFileSync(wasmPath("engine"))),
  TRAINER_PATH: writeHashed("trainer", "wasm", readFileSync(wasmPath("trainer"))),
  WORKER_PATH: writeHashed("worker", "js", await bundle("www/src/worker.ts")),
};
const assetsIn = (folder) => ({
  define: {
    ...Object.fromEntries(Object.entries(assets).map(([key, name]) => [key, JSON.stringify(folder + name)])),
    // Drops what the bindings have for fetching and for `using`: they are given bytes, and collected.
    "Symbol.dispose": "undefined",
    Request: "undefined",
    Response: "undefined",
  },
});
const training = writeHashed("training", "js", await bundle("www/src/training.ts", assetsIn("./")));

/** A built folder loads the training code on demand. The npm package has it inline, which suits every bundler. */
function forSite(folder, define = {}) {
  const external = () => ({ path: folder + training, external: true });
  const setup = (build) => build.onResolve({ filter: /^\.\/training\.js$/ }, external);
  return { define: { ...assetsIn(folder).define, ...define }, plugins: [{ name: "on-demand", setup }] };
}
// The client names the other files, so its hash stands for the whole runtime.
const client = writeHashed("client", "js", await bundle("www/src/client.ts", forSite("./")));
const define = { CLIENT_PATH: JSON.stringify(`runtime/${client}`) };
writeFileSync("pkg/site/hushrec.js", await bundle("www/src/site.ts", forSite("./runtime/", define)));
writeFileSync(
  "pkg/index.js",
  await bundle("www/src/index.ts", { ...assetsIn("./site/runtime/"), minify: false }),
);
writeFileSync("pkg/demo/app.js", await bundle("www/demo/app/main.ts", { external: ["/hushrec/*"] }));
await buildStudio();
run("tsc", ["--project", "www/tsconfig.types.json"]);

if (!keepWasm) writeFileSync(HASH_FILE, sourceHash());
