// The script of the page that `hushrec eval --report` writes.

import type { Evaluation } from "hushrec";
import { h } from "./lib/dom.js";
import { comparisonPanel } from "./panels/comparison.js";
import { dimensionsPanel } from "./panels/dimensions.js";
import { overviewPanel } from "./panels/overview.js";
import { sorted } from "./panels/sweeps.js";
import type { Dimension, Overview } from "./types.js";

interface Figures extends Evaluation {
  version: string;
  inputs: string[];
  split: string;
  cuts: number[];
  tuned?: { algorithm: string; settings: [key: string, value: string][] }[];
  dimensions?: Dimension[];
  overview: Overview;
}

const figures: Figures = JSON.parse(document.getElementById("figures")?.textContent ?? "");

function labelOf(algorithm: string): string {
  const settings = figures.tuned?.find((tuned) => tuned.algorithm === algorithm)?.settings ?? [];
  return [algorithm, ...settings.map((setting) => setting.join("="))].join(" ");
}

const comparison = comparisonPanel();
document
  .querySelector("main")
  ?.replaceChildren(
    h("h1", {}, "How the algorithms compare"),
    h("p", { class: "lead" }, `Measured by hushrec ${figures.version} on ${figures.inputs.join(", ")}.`),
    comparison.element,
    figures.dimensions ? dimensionsPanel(figures.dimensions) : "",
    overviewPanel(figures.overview),
  );
comparison.show({ ...figures, ...sorted(figures.results, labelOf) });
