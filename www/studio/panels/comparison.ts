// Algorithms side by side, as both the studio and the report show them.

import { disclosure, h, options, redraw, table } from "../lib/dom.js";
import { counted, whole } from "../lib/format.js";
import { curvePlots } from "./curves.js";
import { accuracies, type Comparison, FURTHER, known, MAIN, margin, ranked, written } from "./figures.js";
import { rankingTable } from "./ranking.js";
import { tradeOffs } from "./trade-offs.js";
import { verdict } from "./verdict.js";

/** What each split holds out. */
export const SPLITS: Record<string, string> = {
  time: "the newest tenth of the visits",
  user: "a tenth of the visitors",
  "leave-last-out": "each visitor’s last event",
  "k-fold": "each visitor in turn",
  events: "each event in turn",
  cases: "the given file",
};

function everyFigure({ cuts, entries }: Comparison): HTMLElement {
  const rows = known([...accuracies(cuts), ...FURTHER, ...MAIN], entries).map((figure) => [
    figure.name,
    ...entries.map(({ outcome }) => written(figure, outcome) + margin(figure, outcome)),
  ]);
  return table("Every figure", ["Figure", ...entries.map((entry) => entry.label)], rows);
}

/**
 * It keeps the reader's choice of metric and order when `show` brings new figures. `sweeper` stands above the
 * curves of query options, and `onAdvice` is told the label of what to use.
 */
export function comparisonPanel(sweeper?: HTMLElement, onAdvice?: (label: string) => void) {
  let [shown, order]: [Comparison | undefined, string] = [undefined, ""];
  const choice = h("select", { id: "accuracy", onchange: () => reorder("") });
  const [about, ranking, all] = [h("p", { class: "note" }), h("div"), h("div")];
  const plots = h("div", { class: "charts" });
  const curves = h("div", { class: "charts", id: "curves" });
  const sentence = h("p", { class: "verdict", id: "verdict", role: "status" });
  const heading = h("div", {}, h("h2", {}, "Results"), about);
  const element = h(
    "section",
    { class: "stack", id: "comparison", hidden: true },
    h("div", { class: "spread" }, heading, h("label", { class: "inline" }, "Accuracy as", choice)),
    h("div", { class: "card" }, ranking, disclosure("Every figure", all)),
    plots,
    sweeper,
    curves,
    sentence,
  );

  function reorder(name: string): void {
    order = name;
    draw();
  }

  function draw(): void {
    if (!shown) return;
    const { cuts, entries, sweeps, usual } = shown;
    const metrics = known(accuracies(cuts), entries);
    const accuracy = metrics.find((metric) => metric.name === choice.value) ?? metrics[0];
    if (!accuracy) return;
    choice.replaceChildren(...options(metrics.map((metric) => metric.name)));
    choice.value = accuracy.name;
    const beside = metrics.slice(0, 3).filter((metric) => metric !== accuracy);
    redraw(ranking, [
      rankingTable({ entries, accuracy, others: [...beside, ...known(MAIN, entries)], order, reorder }),
    ]);
    redraw(all, [everyFigure({ ...shown, entries: ranked(entries, accuracy) })]);
    plots.replaceChildren(...tradeOffs(ranked(entries, accuracy), accuracy));
    curves.replaceChildren(...curvePlots(sweeps, accuracy));
    const { text, use } = verdict(
      entries.filter(({ holdsHistories }) => !holdsHistories),
      accuracy,
      usual,
    );
    if (sentence.textContent !== text) sentence.textContent = text;
    onAdvice?.(use ?? usual);
  }

  function show(comparison: Comparison | undefined): void {
    shown = comparison;
    element.hidden = !comparison;
    if (!comparison) return;
    const { cases, split, newVisitorCases } = comparison;
    about.textContent = `${counted(cases, "case")} from ${SPLITS[split] ?? split}, ${whole(newVisitorCases)} of them of new visitors. ± is half of the 95% interval.`;
    draw();
  }
  return { element, show };
}
