// Tells the visitor in their own words what has failed. The console gets the error itself.

import type { HushrecError } from "hushrec";
import { byId, setText } from "./dom.js";

export function explain(error: unknown): string {
  console.error(error);
  const { code, reason } = Object(error) as Partial<HushrecError>;
  if (reason === "quota") return "The browser’s storage is full.";
  if (code === "storage") return "The browser’s storage cannot be used.";
  return "A file could not be loaded. Check your connection.";
}

/** Takes the place of the list, which would otherwise pass for the one that has failed. */
export function showProblem(error: unknown, retry: () => void): void {
  const list = byId("picks");
  list.replaceChildren();
  list.ariaBusy = "false";
  delete list.dataset.algorithm;
  byId("no-picks").hidden = true;
  byId("flow-picks").replaceChildren();
  setText(byId("problem"), `There is no list just now. ${explain(error)}`);
  Object.assign(byId("retry"), { hidden: false, onclick: retry });
}

export function clearProblem(): void {
  const retry = byId("retry");
  if (document.activeElement === retry) byId("for-you").focus({ preventScroll: true });
  retry.hidden = true;
  setText(byId("problem"), "");
}
