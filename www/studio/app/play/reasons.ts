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

/** A kind that is not listed above still gets words. */
function opening(reason: Reason): string {
  if (!("item" in reason)) return GENERAL[reason.kind] ?? reason.kind;
  if (reason.contribution < 0) return "Held back by";
  const isDisliked = history.value.some(({ item, type }) => item === reason.item && type === "dislike");
  return isDisliked ? "Unlike" : (RELATIONS[reason.kind] ?? "Because of");
}

/** Reasons of one kind share a sentence. */
export function sentences(reasons: Reason[]): string[] {
  const subject = (reason: Reason) =>
    "item" in reason ? reason.title + (reason.terms?.length ? ` (${reason.terms.join(", ")})` : "") : [];
  return [...new Set(reasons.map(opening))].map((words) => {
    const subjects = reasons.filter((reason) => opening(reason) === words).flatMap(subject);
    return `${words} ${subjects.join(" and ")}`.trim();
  });
}
