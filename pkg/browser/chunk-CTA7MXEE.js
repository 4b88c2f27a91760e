import {
  knownBuilds
} from "./chunk-JWN5Z4RV.js";
import {
  download,
  imported,
  isForeign
} from "./chunk-MTORXEOI.js";
import {
  HushrecError,
  page,
  storeOf
} from "./chunk-AGR7BFPG.js";

// www/src/handover.ts
function importFrom(base, path) {
  const url = new URL(path, base).href;
  return imported(url, import(
    /* webpackIgnore: true */
    /* @vite-ignore */
    url
  ));
}

// www/src/npm/runtime-files.ts
var inModelFolder = (isWanted) => async (name) => {
  const path = `runtime/${name}`;
  const builds = await knownBuilds();
  const build = builds.find(({ folder, manifest }) => isWanted(folder) && manifest.runtime?.includes(path));
  return build && new URL(path, build.folder);
};
var onViteServer = async (name) => {
  const client = globalThis.document?.querySelector('script[src$="/@vite/client"]')?.src;
  if (!client) return;
  const asset = await importFrom(client, `../@id/hushrec/runtime/${name}?import&url`);
  return new URL(asset.default, client);
};
var inBundle = async (name) => {
  const { urlOf } = await imported("the list of files", import("./files-OB32LPZN.js"));
  return urlOf(name);
};
var inDefaultFolder = async (name) => {
  if (page().builds?.size) return;
  const sites = [...page().stores].map((store) => store.slice(storeOf("").length));
  const site = sites.find((site2) => /^\/.+\/$/.test(site2)) ?? "/";
  return new URL(`${site}hushrec/runtime/${name}`, location.href);
};
var PLACES = [
  inModelFolder((folder) => !isForeign(folder)),
  onViteServer,
  inBundle,
  inModelFolder(isForeign),
  inDefaultFolder
];
var proven;
async function* urlsOf(name) {
  for (const place of new Set(proven ? [proven, ...PLACES] : PLACES)) {
    const url = await place(name).catch(() => void 0);
    if (url) yield [url, place];
  }
}
function notFound(name, failures) {
  const advice = page().builds?.size ? "build the model with the release of hushrec that you bundle" : "if your bundler copies no files, serve node_modules/hushrec/pkg/studio/site/ as /hushrec/";
  const message = failures[0]?.message ?? `${name} is not in the bundle`;
  return new HushrecError("runtime", `${message}; ${advice}`, { cause: failures });
}
async function runtimeUrl(name) {
  for await (const [url] of urlsOf(name)) return url;
  throw notFound(name, []);
}
async function downloadRuntimeFile(name) {
  const failures = [];
  for await (const [url, place] of urlsOf(name)) {
    try {
      const bytes = await download(url, "runtime");
      proven = place;
      return bytes;
    } catch (error) {
      failures.push(error);
    }
  }
  throw notFound(name, failures);
}

export {
  runtimeUrl,
  downloadRuntimeFile
};
