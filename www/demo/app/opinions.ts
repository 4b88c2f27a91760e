// Reads the visitor's opinions out of the history.

import type { OwnEvent } from "hushrec";

/** The newest like, dislike or rating of an item, which replaces the earlier ones. */
export function opinionOf(history: OwnEvent[], item: string): OwnEvent | undefined {
  return history.findLast((event) => event.item === item && event.type !== "view");
}

export function isAgainst(opinion: OwnEvent | undefined): boolean {
  return opinion?.type === "dislike" || (opinion?.type === "rate" && (opinion.value ?? 0) <= 2);
}
