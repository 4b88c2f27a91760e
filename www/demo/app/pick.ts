// Draws one recommendation of the panel.

import type { OwnEvent, Reason, Recommendation, Recommender } from "hushrec";
import { element, showProblem } from "./dom.js";
import { thumb, thumbnail } from "./graphics.js";
import { type Magazine, titleOf } from "./magazine.js";
import { breakdown, sentence } from "./reasons.js";

export interface PickContext {
  device: Recommender;
  magazine: Magazine;
  history: OwnEvent[];
  /** The ids whose reasons are unfolded, which outlives a redraw. */
  unfolded: Set<string>;
}

export function drawPick(result: Recommendation, { device, magazine, history, unfolded }: PickContext) {
  const { id, rating, reasons } = result;
  const title = titleOf(magazine, id);
  const say = (reason: Reason) => sentence(reason, magazine, history);

  function vote(type: "like" | "dislike", label: string): HTMLElement {
    const onclick = () => device.track(id, { type }).catch(showProblem);
    const properties = { className: `vote ${type}`, title: label, ariaLabel: `${label}: ${title}`, onclick };
    return element("button", properties, thumb(type));
  }

  const predicted =
    rating === undefined
      ? []
      : [element("span", { className: "predicted" }, `★ ${rating.toFixed(1)} predicted`)];
  const why: HTMLDetailsElement = element(
    "details",
    { open: unfolded.has(id), ontoggle: () => (why.open ? unfolded.add(id) : unfolded.delete(id)) },
    element("summary", {}, element("span", { className: "why" }, "Why?"), ...predicted),
    breakdown(result, say),
  );

  return element(
    "li",
    { className: "pick" },
    thumbnail(magazine.cards.get(id)),
    element("a", magazine.cards.has(id) ? { href: id } : {}, title),
    element("p", { className: "because" }, reasons[0] ? say(reasons[0]) : ""),
    why,
    element("span", { className: "votes" }, vote("like", "Like"), vote("dislike", "Not for me")),
  );
}
