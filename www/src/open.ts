import type { Recommender } from "./api.js";
import { loadEngine } from "./engine.js";
import { expected } from "./errors.js";
import { createRecommender } from "./recommender.js";
import { Store } from "./store.js";
import type { OpenOptions } from "./types.js";

/** Loads the engine and, if one is named, a published model. */
export async function open(options: OpenOptions = {}): Promise<Recommender> {
  if (typeof options !== "object" || options === null)
    throw expected("options", 'like { model: "/hushrec/" }');
  const folder = options.model === undefined ? undefined : folderUrl(options.model);
  const store = new Store(`hushrec:${options.site ?? siteOf(folder)}`);
  return createRecommender(await loadEngine(folder, options), store, options);
}

export function folderUrl(model: string | URL): URL {
  try {
    const url = new URL(model, globalThis.document?.baseURI ?? globalThis.location?.href);
    url.pathname = url.pathname.replace(/\/(manifest\.json)?$/, "").concat("/");
    return url;
  } catch {
    throw expected("model", "the URL of the folder that `hushrec build` wrote");
  }
}

/** Sites under different paths of one origin keep their histories apart. */
export function siteOf(folder: URL | undefined): string {
  return folder && folder.origin === globalThis.location?.origin ? new URL("..", folder).pathname : "/";
}
