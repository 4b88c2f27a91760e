// Downloads the engines' WebAssembly. `hushrec.js` starts that before the client has come, which then takes over.

import { cached } from "../once.js";
import { page } from "../page-state.js";
import { downloadRuntimeFile } from "../runtime-files.js";
import { elements } from "../store/markup.js";

// The build writes the files' content-hashed names in their place.
declare const SMALL_ENGINE_FILE: string;
declare const FULL_ENGINE_FILE: string;

export function downloadEngine(isFull: boolean): Promise<Uint8Array> {
  const [state, name] = [page(), isFull ? FULL_ENGINE_FILE : SMALL_ENGINE_FILE];
  state.engines ??= new Map();
  return cached(state.engines, name, () => downloadRuntimeFile(name));
}

/**
 * Starts the download of the engine, unless the markup or a second folder may yet choose the other one. Whoever then
 * waits for the engine reports a failure.
 */
export function preloadEngine(): void {
  const { needsFullEngine, builds } = page();
  const isOpen =
    (builds?.size ?? 0) > 1 ||
    elements().some((each) => each.matches("hush-onboard,[engine],[query],[kind=shelves]"));
  if (needsFullEngine || !isOpen) downloadEngine(!!needsFullEngine);
}
