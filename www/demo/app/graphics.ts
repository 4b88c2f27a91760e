// Inline SVG, so that showing a result fetches nothing.

import type { Card } from "./magazine.js";

const THUMB = "M7 11v9H3v-9zM7 11l4-8c2 0 3 1.5 2.5 3.5L13 9h6a2 2 0 0 1 2 2.4l-1.4 7A2 2 0 0 1 17.6 20H7";

function shape(tag: "svg" | "path", attributes: Record<string, string>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function thumbnail(card: Card | undefined): SVGElement {
  const { palette = "", shapes = [] } = card?.art ?? {};
  const paths = shapes.map(([tone, d]) => shape("path", { class: tone, d }));
  return shape("svg", { class: `art ${palette}`, viewBox: "60 0 200 200", "aria-hidden": "true" }, ...paths);
}

export function thumb(type: "like" | "dislike"): SVGElement {
  const attributes = { class: `thumb thumb-${type}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return shape("svg", attributes, shape("path", { d: THUMB }));
}
