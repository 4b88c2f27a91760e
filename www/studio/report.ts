// The script of the page that `--report` writes, for `hushrec eval` or for `hushrec results`.

import { h } from "./lib/dom.js";
import { comparisonPanel } from "./panels/comparison.js";
import { dimensionsPanel } from "./panels/dimensions.js";
import { overviewPanel } from "./panels/overview.js";
import { resultsPanel } from "./panels/results.js";
import { sorted } from "./panels/sweeps.js";
import type { Findings, Measured, Overview } from "./types.js";

interface Figures extends Measured {
  split: string;
  cuts: number[];
  overview: Overview;
}

function showEvaluation(figures: Figures): void {
  function labelOf(algorithm: string): string {
    const settings = figures.tuned?.find((tuned) => tuned.algorithm === algorithm)?.settings ?? [];
    return [algorithm, ...settings.map((setting) => setting.join("="))].join(" ");
  }
  const comparison = comparisonPanel();
  const dimensions = figures.dimensions ? dimensionsPanel(figures.dimensions) : "";
  show("How the algorithms compare", comparison.element, dimensions, overviewPanel(figures.overview));
  comparison.show({ ...figures, ...sorted(figures.results, labelOf), usual: "auto" });
}

function show(title: string, ...panels: (Node | string)[]): void {
  const lead = `Measured by hushrec ${content.version} on ${content.inputs.join(", ")}.`;
  document
    .querySelector("main")
    ?.replaceChildren(h("h1", {}, title), h("p", { class: "lead" }, lead), ...panels);
}

const content: { version: string; inputs: string[] } & (Figures | Findings) = JSON.parse(
  document.getElementById("figures")?.textContent ?? "",
);
if ("findings" in content) show("How your lists are doing", resultsPanel(content));
else showEvaluation(content);
