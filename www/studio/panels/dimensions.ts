// The table of which dimensions of context matter.

import { h, table } from "../lib/dom.js";
import { clipped } from "../lib/format.js";
import type { Dimension } from "../types.js";

const row = ({ name, conditions, effect, p, matters }: Dimension) => [
  name,
  `${conditions.length}: ${clipped(conditions.join(", "), 48)}`,
  `${(100 * effect).toFixed(2)}%`,
  p < 1e-4 ? "<0.0001" : p.toFixed(4),
  matters ? "yes" : "no",
];

export function dimensionsPanel(dimensions: Dimension[]): HTMLElement {
  const about =
    "How much each dimension explains of the ratings, or of which items are chosen. p is the chance of so large an effect if it had none.";
  const head = ["Dimension", "Conditions", "Explains", "p", "Matters"];
  return h(
    "section",
    { class: "stack", id: "dimensions" },
    h("div", {}, h("h2", {}, "Context"), h("p", { class: "note" }, about)),
    h("div", { class: "card" }, table("The dimensions of context", head, dimensions.map(row))),
  );
}
