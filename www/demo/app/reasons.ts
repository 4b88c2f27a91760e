// Puts a result's reasons into words, with the share of the score that each accounts for.

import type { OwnEvent, Reason, Recommendation } from "hushrec";
import { element } from "./dom.js";
import { type Magazine, titleOf } from "./magazine.js";
import { isAgainst, opinionOf } from "./opinions.js";

const RELATIONS: Record<string, string> = {
  similar: "Similar to",
  next: "Often read after",
  together: "Often read with",
  pooled: "Often read with guides like",
  neighbours: "Chosen by readers of",
  content: "On the same subject as",
  link: "Linked from",
  sequel: "Comes after",
  new: "New, and like",
  again: "Readers come back to",
};

const GENERAL: Record<string, string> = {
  taste: "Suits what you have read",
  popular: "Popular with readers",
  fallback: "Fills the list",
};

/** A kind that is not listed above still gets a sentence. */
export function sentence(reason: Reason, magazine: Magazine, history: OwnEvent[]): string {
  if (reason.kind === "trait") return `You chose “${titleOf(magazine, reason.terms[0])}”`;
  if (!("item" in reason)) return GENERAL[reason.kind] ?? `Another signal: ${reason.kind}`;
  const title = `“${titleOf(magazine, reason.item)}”`;
  if (reason.contribution < 0) {
    const isDisliked = isAgainst(opinionOf(history, reason.item));
    return isDisliked ? `Held back, since you did not care for ${title}` : `Held back by ${title}`;
  }
  return `${RELATIONS[reason.kind] ?? "Because of"} ${title}`;
}

const figure = (amount: number) => amount.toLocaleString("en", { maximumSignificantDigits: 3 });

function row(className: string, label: (Node | string)[], amount: number): HTMLElement {
  const value = element("data", { value: String(amount) }, figure(amount));
  return element("li", { className }, element("span", {}, ...label), value);
}

/** The reasons and whatever they leave over, which add up to the score. */
export function breakdown({ reasons, score }: Recommendation, say: (reason: Reason) => string): HTMLElement {
  const largest = Math.max(Number.MIN_VALUE, ...reasons.map((reason) => Math.abs(reason.contribution)));
  const rows = reasons.map((reason) => {
    const origin = reason.model === "device" ? [element("em", {}, " (trained here)")] : [];
    const share = row(
      reason.contribution < 0 ? "share against" : "share",
      [say(reason), ...origin],
      reason.contribution,
    );
    share.style.setProperty("--share", `${(100 * Math.abs(reason.contribution)) / largest}%`);
    return share;
  });
  const rest = reasons.reduce((left, reason) => left - reason.contribution, score);
  // Less than this is rounding in the engine's 32-bit sums.
  if (Math.abs(rest) > 1e-4 * largest) rows.push(row("remainder", ["Everything else"], rest));
  return element("ul", { className: "reasons" }, ...rows, row("total", ["Score"], score));
}
