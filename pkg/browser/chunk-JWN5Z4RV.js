import {
  download,
  isForeign
} from "./chunk-MTORXEOI.js";
import {
  HushrecError,
  page
} from "./chunk-AGR7BFPG.js";

// www/src/once.ts
function once(load) {
  let loading;
  return () => loading ??= load().catch((error) => {
    loading = void 0;
    throw error;
  });
}
function cached(cache, key, load) {
  let loading = cache.get(key);
  if (!loading) {
    loading = load();
    cache.set(key, loading);
    loading.catch(() => cache.delete(key));
  }
  return loading;
}

// www/src/manifest.ts
var rootOf = ({ folder, manifest: { site } }) => site && !isForeign(folder) ? new URL(site, folder).pathname : void 0;
function builds() {
  const state = page();
  state.builds ??= /* @__PURE__ */ new Map();
  return state.builds;
}
async function fetchBuild(folder) {
  const url = new URL("manifest.json", folder);
  const text = new TextDecoder().decode(await download(url, "model", "reload"));
  try {
    const manifest = JSON.parse(text);
    if (typeof manifest.model === "string") {
      page().parameters = [...page().parameters ?? [], ...manifest.parameters ?? []];
      return { folder, manifest };
    }
  } catch {
  }
  throw new HushrecError("model", `${url} is not a hushrec manifest; give the folder that the build wrote`);
}
var buildIn = (folder) => cached(builds(), folder.href, () => fetchBuild(folder));
async function knownBuilds() {
  return (await Promise.all([...builds().values()].map((build) => build.catch(() => [])))).flat();
}
async function withBuild(folder, load) {
  const known = buildIn(folder);
  const build = await known;
  try {
    return await load(build);
  } catch (error) {
    if (error instanceof HushrecError && error.code === "input") throw error;
    if (builds().get(folder.href) === known) builds().delete(folder.href);
    const latest = await buildIn(folder).catch(() => build);
    if (JSON.stringify(latest) === JSON.stringify(build)) throw error;
    return load(latest);
  }
}

export {
  once,
  cached,
  rootOf,
  buildIn,
  knownBuilds,
  withBuild
};
