// Builds what runs in a page: the scripts and wasm files that `hushrec build` copies into a site,
// and the npm package's index.js with its chunks.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import * as terser from "terser";
import * as vite from "vite";
import { bundle, bundleToFolder, exportsOf, minifyCss } from "./bundle.mjs";
import { buildLocales } from "./locales.mjs";
import { buildStylesheet } from "./stylesheet.mjs";
import { wasmPath } from "./wasm.mjs";

const SITE = "pkg/studio/site";

/** The scripts that load on demand, by name. Each comes after those that it imports, whose hashes it holds. */
const CHUNKS = {
  "engine-full": "www/src/engine/full.ts",
  sharded: "www/src/sharded/index.ts",
  comparison: "www/src/comparison.ts",
  training: "www/src/training.ts",
  reports: "www/src/reports/index.ts",
  ...Object.fromEntries(
    ["variants", "rate", "privacy", "report-panel", "onboard", "spelling"].map((name) => [
      name,
      `www/src/elements/${name}/index.ts`,
    ]),
  ),
  drawing: "www/src/elements/drawing.ts",
  client: "www/src/client.ts",
};

/** Writes a file that sites may cache forever, and returns its name. */
function writeHashed(stem, extension, bytes) {
  const name = `${stem}-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.${extension}`;
  writeFileSync(`${SITE}/runtime/${name}`, bytes);
  return name;
}

async function startEngine(name) {
  const bindings = await exportsOf(`wasm:${name}`);
  bindings.initSync({ module: readFileSync(wasmPath(name)) });
  return bindings;
}

/** The scripts must know of some query fields before an engine is loaded. The engines themselves say which. */
async function queryFields() {
  const { all, sharded } = (await startEngine("engine-full")).queryFields();
  const small = new (await startEngine("engine")).Engine(undefined, {});
  function needsFullEngine(field) {
    try {
      small.recommend({ [field]: 0 });
      return false;
    } catch ({ code }) {
      return code === "full-engine";
    }
  }
  return { RERANK_FIELDS: all.filter(needsFullEngine), SHARDED_FIELDS: sharded };
}

/** Minifies the style sheets in the sources, whose strings a script's minifier leaves alone. */
const minifiedStyles = {
  name: "styles",
  setup(build) {
    build.onLoad({ filter: /elements.*style\.ts$/ }, async ({ path }) => {
      const styles = await exportsOf(path);
      const minified = (_, name) => `export const ${name} = ${JSON.stringify(minifyCss(styles[name]))};`;
      const contents = readFileSync(path, "utf8").replace(
        /^export const (\w+_STYLE) = `[\s\S]*?`;$/gm,
        minified,
      );
      return { contents, loader: "ts" };
    });
  },
};

/** For what every page fetches. After gzip, these two minifiers in a row leave up to 5% less than esbuild does. */
async function smallest(script) {
  const settings = {
    module: true,
    ecma: 2022,
    mangle: false,
    compress: { passes: 3, hoist_funs: true, inline: 1 },
  };
  const { code } = await terser.minify(Buffer.from(script).toString(), settings);
  return (await vite.minify("hushrec.js", code, { module: true, compress: { target: "es2022" } })).code;
}

/** Leaves the dynamic imports of the sources in `files` to be made at run time, from `folder`. */
const onDemand = (files, folder) => ({
  name: "on-demand",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
      const source = relative(".", `${resolveDir}/${path}`).replaceAll("\\", "/").replace(/js$/, "ts");
      return kind === "dynamic-import" && files[source]
        ? { path: folder + files[source], external: true }
        : undefined;
    });
  },
});

/** Gives the npm package its own way of finding `files`, and names those in the form that bundlers find and copy. */
const forBundlers = (files) => ({
  name: "for-bundlers",
  setup(build) {
    // The query keeps Vite from writing a file into a script as base64.
    const urlOf = (name) => `new URL("../studio/site/runtime/${name}?no-inline", import.meta.url)`;
    const cases = files.map((name) => `case "${name}": return ${urlOf(name)};`).join("\n");
    build.onResolve({ filter: /\/runtime-files\.js$/ }, () => ({
      path: resolve("www/src/npm/runtime-files.ts"),
    }));
    build.onResolve({ filter: /^hushrec:files$/ }, () => ({ path: "files", namespace: "hushrec" }));
    build.onLoad({ filter: /^files$/, namespace: "hushrec" }, () => ({
      contents: `export function urlOf(name) { switch (name) { ${cases} } }`,
    }));
  },
});

export async function buildRuntime() {
  mkdirSync(`${SITE}/runtime`, { recursive: true });
  writeFileSync(`${SITE}/hushrec.css`, await buildStylesheet());
  const wasm = (name) => writeHashed(name, "wasm", readFileSync(wasmPath(name)));
  const constants = {
    SMALL_ENGINE_FILE: wasm("engine"),
    FULL_ENGINE_FILE: wasm("engine-full"),
    TRAINER_FILE: wasm("trainer"),
    WORKER_FILE: writeHashed("worker", "js", await bundle("www/src/worker.ts")),
    ...(await queryFields()),
    ...(await buildLocales(SITE)),
  };
  const notImported = readdirSync(`${SITE}/runtime`).sort();

  function options(plugin, moreConstants) {
    const values = Object.entries({ ...constants, ...moreConstants });
    const define = {
      ...Object.fromEntries(values.map(([key, value]) => [key, JSON.stringify(value)])),
      // This drops the bindings' code for fetching and for `using`: they are given bytes, and are garbage collected.
      "Symbol.dispose": "undefined",
      Request: "undefined",
      Response: "undefined",
    };
    return { define, plugins: [plugin, minifiedStyles] };
  }

  const chunks = {};
  /** The options for a script of a built folder, which finds the runtime's files in `folder`. */
  const inFolder = (folder, more) => options(onDemand(chunks, folder), { RUNTIME_FOLDER: folder, ...more });
  for (const [name, source] of Object.entries(CHUNKS)) {
    const script = await bundle(source, inFolder("./"));
    chunks[source] = writeHashed(name, "js", name === "drawing" ? await smallest(script) : script);
  }
  constants.CLIENT_PATH = `runtime/${chunks[CHUNKS.client]}`;

  // A folder whose manifest names the full engine gets the second script as its hushrec.js.
  for (const [name, IS_FOR_FULL_ENGINE] of [
    ["hushrec.js", false],
    ["hushrec-full.js", true],
  ]) {
    const script = await bundle("www/src/site.ts", {
      ...inFolder("./runtime/", { IS_FOR_FULL_ENGINE }),
      minify: false,
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    });
    writeFileSync(`${SITE}/${name}`, await smallest(script));
  }

  // The npm package is left for the owner's bundler to minify. Its index.js shares no chunk with the code that loads
  // later, or some bundlers would cut it into a dozen files.
  const later = { client: CHUNKS.client, drawing: CHUNKS.drawing, reports: CHUNKS.reports };
  await bundleToFolder(later, "pkg/browser", {
    ...options(forBundlers(notImported)),
    minify: false,
    splitting: true,
  });
  const laterFiles = Object.fromEntries(
    Object.entries(later).map(([name, source]) => [source, `${name}.js`]),
  );
  const index = await bundle("www/src/index.ts", {
    ...options(onDemand(laterFiles, "./browser/")),
    minify: false,
  });
  writeFileSync("pkg/index.js", index);
}
