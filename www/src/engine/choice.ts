// Decides which of the two engines a page loads.
//
// The small engine reads the models of `auto` and ranks plain lists. The full one also has the other model parts,
// shards and the re-rankers. The host sees which is fetched, so the choice rests on the manifest, the markup and the
// page's code. It never rests on what the device has stored.

import { type Build, knownBuilds } from "../manifest.js";
import { page, turnOn } from "../page-state.js";
import { elements } from "../store/markup.js";

/** The query fields that only the full engine has. The package's build reads them from that engine. */
declare const RERANK_FIELDS: string[];

export const requireFullEngine = () => turnOn("needsFullEngine");

const isForFullEngine = ({ manifest }: Build) => manifest.engine === "full" || manifest.shards;

/**
 * With no published model, the only one is the device's, which may be of any kind. The page's other folders count
 * too, so that it loads only one engine.
 */
export async function chooseEngineFor(build: Build | undefined): Promise<void> {
  if (needsFullEngine()) return;
  if (!build || [build, ...(await knownBuilds())].some(isForFullEngine)) requireFullEngine();
}

const asksForFullEngine = (element: Element) =>
  element.matches("hush-onboard,[engine=full],[kind=shelves]") ||
  RERANK_FIELDS.some((field) => element.getAttribute("query")?.includes(`"${field}"`));

/** Once true, it stays so for as long as the page lasts. */
export function needsFullEngine(): boolean {
  if (!page().needsFullEngine && elements().some(asksForFullEngine)) requireFullEngine();
  return !!page().needsFullEngine;
}
