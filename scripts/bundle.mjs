// Bundles TypeScript for the package. Import it once the tools are installed.

import * as esbuild from "esbuild";
import { BINDINGS, MODULES } from "./wasm.mjs";

export async function bundle(entry, { alias: aliases, ...options } = {}) {
  const alias = { "hushrec:host": "./www/node/host.ts", ...aliases };
  for (const name of MODULES) alias[`wasm:${name}`] = `./${BINDINGS}/${name}.js`;
  const common = { bundle: true, format: "esm", target: "es2022", minify: true, write: false, alias };
  return (await esbuild.build({ entryPoints: [entry], ...common, ...options })).outputFiles[0].contents;
}
