// `hushrec.js` in a built folder: the package, with the elements defined and the model beside it.

import type { Recommender } from "./api.js";
import { defineElements } from "./elements/define.js";
import { open as openAnywhere, siteOf } from "./open.js";
import type { OpenOptions } from "./types.js";

export { HushrecError } from "./errors.js";

const folder = new URL(".", import.meta.url);

export function open(options: OpenOptions = {}): Promise<Recommender> {
  // With no model to tell which site this is, the script's own place does.
  const isBare = typeof options === "object" && options?.model === undefined;
  return openAnywhere(isBare ? { site: siteOf(folder), ...options } : options);
}

defineElements({ model: folder });
