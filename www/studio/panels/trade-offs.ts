// The plots of accuracy against size and against coverage.

import { figure } from "../charts/canvas.js";
import type { Axis } from "../charts/frame.js";
import { linear, logarithmic } from "../charts/scales.js";
import { scatterChart } from "../charts/scatter.js";
import { brief, bytes, percent } from "../lib/format.js";
import { COVERAGE, type Entry, type Figure, type Metric, SIZE } from "./figures.js";

function plot(entries: Entry[], accuracy: Metric, other: Figure, axis: (values: number[]) => Axis) {
  const points = entries.flatMap(({ label, outcome }) => {
    const [x, y] = [other.of(outcome), accuracy.estimate(outcome)];
    return x === undefined || y === undefined ? [] : { name: label, x, y };
  });
  const dots = points.map((point) => {
    const beats = ({ x, y }: typeof point) => {
      const gains = [y.value - point.y.value, other.isCost ? point.x - x : x - point.x];
      return gains.every((gain) => gain >= 0) && gains.some((gain) => gain > 0);
    };
    return { ...point, isUnbeaten: !points.some(beats) };
  });
  const against = other.name.toLowerCase();
  const unbeaten = dots.filter((dot) => dot.isUnbeaten).sort((a, b) => b.y.value - a.y.value);
  const names = unbeaten.map((dot) => dot.name);
  // A variant's name has commas of its own.
  const finding = `Nothing beats these on both counts: ${names.join(names.join("").includes(",") ? "; " : ", ")}.`;
  const description = `${accuracy.name} against ${against} for each algorithm. The table above has the numbers.`;
  const across = axis(dots.map((dot) => dot.x));
  const up = { ...linear(Math.max(...dots.map((dot) => dot.y.high))), title: accuracy.name, label: brief };
  return figure(`Accuracy against ${against}`, finding, scatterChart(description, across, up, dots));
}

const sizeAxis = (sizes: number[]): Axis => ({
  ...logarithmic(Math.min(...sizes), Math.max(...sizes)),
  title: "Size of the model, on a log scale",
  label: bytes,
});

const coverageAxis = (shares: number[]): Axis => ({
  ...linear(Math.max(...shares)),
  title: "Share of the items that are ever listed",
  label: percent,
});

export const tradeOffs = (entries: Entry[], accuracy: Metric): HTMLElement[] => [
  plot(entries, accuracy, SIZE, sizeAxis),
  plot(entries, accuracy, COVERAGE, coverageAxis),
];
