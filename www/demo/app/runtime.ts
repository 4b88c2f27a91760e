// Opens recommenders with the script that the page's `<hush-rec>` uses, so that each hears the other's changes.

import type { Recommender } from "hushrec";

const SCRIPT = "/hushrec/hushrec.js";
const opened = new Map<string | undefined, Promise<Recommender>>();

/** The recommender for a published model, or with none, for this device's data alone. */
export function recommenderFor(model?: string): Promise<Recommender> {
  const known = opened.get(model);
  if (known) return known;
  // One `site` gives all models one history.
  const opening = import(SCRIPT).then(({ open }: typeof import("hushrec")) => open({ model, site: "/" }));
  opened.set(model, opening);
  opening.catch(() => opened.delete(model));
  return opening;
}

/** With no published model and no history, only a model trained here can give a result. */
export async function hasDeviceModel(device: Recommender): Promise<boolean> {
  return (await device.recommend({ history: [], count: 1, reasons: 0 })).length > 0;
}
