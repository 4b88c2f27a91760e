// Puts a result's reasons into words.

import type { Reason } from "hushrec";

const RELATIONS: Record<string, string> = {
  similar: "Liked by those who like",
  next: "Often comes after",
  together: "Often goes with",
  pooled: "Often goes with items like",
  neighbours: "Chosen by others who chose",
  content: "Alike in content to",
  link: "Linked from",
  sequel: "Comes after",
  new: "New, and like",
  again: "Visitors come back to",
};
const GENERAL: Record<string, string> = {
  taste: "Suits the history as a whole",
  pinned: "Pinned by you",
  shelf: "On the shelf for",
  covers: "Covers",
  popular: "Popular",
  fallback: "Fills the list",
};

/** A kind that is not listed above still gets words. */
function opening(reason: Reason): string {
  if (!("item" in reason)) return GENERAL[reason.kind] ?? reason.kind;
  if (reason.contribution < 0) return "Held back by";
  return RELATIONS[reason.kind] ?? "Because of";
}

function subject(reason: Reason): string | string[] {
  if (reason.kind === "shelf" || reason.kind === "covers") return reason.terms;
  return "item" in reason ? reason.title + (reason.terms?.length ? ` (${reason.terms.join(", ")})` : "") : [];
}

/** Reasons of one kind share a sentence. */
export function sentences(reasons: Reason[]): string[] {
  return [...new Set(reasons.map(opening))].map((words) => {
    const subjects = reasons.filter((reason) => opening(reason) === words).flatMap(subject);
    return `${words} ${subjects.join(" and ")}`.trim();
  });
}
