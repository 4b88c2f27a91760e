// What was read: the counts, the build's own summary, and the charts of the log.

import { activityFigure, lengthsFigure, tailFigure } from "../charts/profile.js";
import { h, message } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import type { Overview } from "../types.js";

/** Lines that the command prints. One that is indented adds to the line before it. */
export function summaryLines(lines: string[]): HTMLElement {
  const line = (text: string) =>
    h("li", { class: text.startsWith(" ") && "detail" }, ...message(text.trim()));
  return h("ul", { class: "lines" }, ...lines.map(line));
}

export function overviewPanel(overview: Overview): HTMLElement {
  const { profile } = overview;
  const counts = {
    Items: overview.items,
    Events: overview.events,
    Visitors: overview.visitors,
    Visits: overview.visits,
    ...(overview.steps > 0 && { Steps: overview.steps }),
    "Rows dropped": overview.droppedRows,
  };
  const tile = ([name, count]: [string, number]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, whole(count)));
  const sources = profile?.tail.items === 0 ? "content" : "totals and content";
  const charts = profile
    ? [
        profile.tail.items > 0 && tailFigure(profile.tail),
        profile.visitLengths.length > 0 && lengthsFigure(profile.visitLengths, profile.medianVisitLength),
        profile.activity && activityFigure(profile.activity),
      ]
    : [];
  return h(
    "section",
    { class: "stack", id: "overview" },
    h("h2", {}, "What was read"),
    h(
      "div",
      { class: "card" },
      h("dl", { class: "tiles" }, ...Object.entries(counts).map(tile)),
      overview.lines.length > 0 && summaryLines(overview.lines),
    ),
    ...overview.warnings.map((warning) => h("p", { class: "caution" }, ...message(warning))),
    overview.visits === 0 &&
      h("p", { class: "note" }, `There are no visits, so a model can learn from ${sources} alone.`),
    h("div", { class: "charts" }, ...charts),
  );
}
