// Draws one recommendation of the panel.

import type { OwnEvent, Reason, Recommendation } from "hushrec";
import { element } from "./dom.js";
import { thumbnail } from "./graphics.js";
import { type Magazine, titleOf } from "./magazine.js";
import { breakdown, sentence } from "./reasons.js";
import type { Votes } from "./votes.js";

export interface PickContext {
  votes: Votes;
  magazine: Magazine;
  history: OwnEvent[];
  /** The ids whose reasons are unfolded, which outlives a redraw. */
  unfolded: Set<string>;
}

export function drawPick(result: Recommendation, { votes, magazine, history, unfolded }: PickContext) {
  const { id, rating, reasons } = result;
  const title = titleOf(magazine, id);
  const say = (reason: Reason) => sentence(reason, magazine, history);

  const predicted =
    rating === undefined
      ? []
      : [element("span", { className: "predicted" }, `★ ${rating.toFixed(1)} predicted`)];
  const why: HTMLDetailsElement = element(
    "details",
    { open: unfolded.has(id), ontoggle: () => (why.open ? unfolded.add(id) : unfolded.delete(id)) },
    element(
      "summary",
      {},
      element("span", { className: "why" }, "Why?"),
      element("span", { className: "unseen" }, ` ${title} `),
      ...predicted,
    ),
    breakdown(result, say),
  );

  return element(
    "li",
    { className: "pick" },
    thumbnail(magazine.cards.get(id)),
    element("a", magazine.cards.has(id) ? { href: id } : {}, title),
    element("p", { className: "because" }, reasons[0] ? say(reasons[0]) : ""),
    why,
    votes.thumbs(id),
  );
}
