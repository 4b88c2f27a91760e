// Puts a result's reasons into words.

import type { Reason } from "hushrec";
import { history } from "./visitor.js";

const RELATIONS: Record<string, string> = {
  similar: "Liked by those who like",
  next: "Often comes after",
  together: "Often goes with",
  neighbours: "Chosen by others who chose",
  content: "Alike in content to",
  link: "Linked from",
  new: "New, and like",
  again: "Visitors come back to",
};
const GENERAL: Record<string, string> = { popular: "Popular", fallback: "Fills the list" };

/** A kind that is not listed above still gets a sentence. */
export function sentence(reason: Reason): string {
  if (!("item" in reason)) return GENERAL[reason.kind] ?? reason.kind;
  const isDisliked = history.value.some(({ item, type }) => item === reason.item && type === "dislike");
  const terms = reason.terms?.length ? ` (${reason.terms.join(", ")})` : "";
  if (reason.contribution < 0) return `Held back by ${reason.title}`;
  return isDisliked
    ? `Unlike ${reason.title}`
    : `${RELATIONS[reason.kind] ?? "Because of"} ${reason.title}${terms}`;
}
