// Opens recommenders with the script that the page's `<hush-rec>` uses, so that each hears the other's changes.

import type { OpenOptions, Recommender } from "hushrec";

const SCRIPT = "/hushrec/hushrec.js";
const opened = new Map<string | undefined, Promise<Recommender>>();

/** One `site` gives all models one history. */
export const openHere = (options: OpenOptions): Promise<Recommender> =>
  import(SCRIPT).then(({ open }: typeof import("hushrec")) => open({ ...options, site: "/" }));

/** The recommender for a published model, or with none, for this device's data alone. */
export function recommenderFor(model?: string): Promise<Recommender> {
  const known = opened.get(model);
  if (known) return known;
  const opening = openHere({ model });
  opened.set(model, opening);
  opening.catch(() => opened.delete(model));
  return opening;
}

/** Calls `listener` when the visitor has erased everything in the page's `<hush-privacy>`. */
export function onErase(listener: () => void): void {
  document.addEventListener("hush-privacy", ({ detail }) => detail.action === "erase" && listener());
}
