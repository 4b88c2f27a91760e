import {
  quoted
} from "./chunk-W3VWRJGW.js";

// www/src/elements/list/strings.ts
var ROW_STRINGS = {
  heading: "More to explore",
  similar: "Similar to {title}",
  next: "Often opened after {title}",
  together: "Often goes with {title}",
  pooled: "Often goes with items like {title}",
  neighbours: "Chosen by others after {title}",
  content: "Related to {title}",
  link: "Linked from {title}",
  sequel: "Comes after {title}",
  new: "New, and like {title}",
  "similar-current": "Similar to this one",
  "next-current": "Often opened after this one",
  "together-current": "Often goes with this one",
  "pooled-current": "Often goes with items like this one",
  "neighbours-current": "Chosen by others after this one",
  "content-current": "Related to this one",
  "link-current": "Linked from this one",
  "sequel-current": "Comes after this one",
  "new-current": "New, and like this one",
  again: "Worth another visit",
  taste: "Suits your interests",
  popular: "Popular on this site",
  trait: "Matches what you told us",
  pinned: "Featured",
  friend: "Liked by a friend",
  member: "Suits your group",
  due: "Due again",
  context: "Suits the moment",
  fallback: "More from this site",
  current: "this one",
  "sale-price": "Sale price:",
  "regular-price": "Regular price:",
  dismiss: "Not interested",
  dismissed: "You will see less like this.",
  hidden: "Hidden for now.",
  undo: "Undo"
};
function reasonText(translate, kind, title) {
  if (title !== void 0) return translate(kind, { title: quoted(title) });
  const whole = `${kind}-current`;
  const { isReplaced } = translate;
  const isComposed = !isReplaced(whole) && (isReplaced(kind) || isReplaced("current"));
  return isComposed ? translate(kind, { title: translate("current") }) : translate(whole);
}

export {
  ROW_STRINGS,
  reasonText
};
