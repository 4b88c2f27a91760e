// The plots of accuracy against what a query option is for.

import { figure } from "../charts/canvas.js";
import { type Curve, curveChart } from "../charts/curve.js";
import { spanning } from "../charts/scales.js";
import { disclosure, table } from "../lib/dom.js";
import { percent, precise } from "../lib/format.js";
import { COVERAGE, type Metric, margin, type Sweep, written } from "./figures.js";
import { AIMS, type Aim } from "./sweeps.js";

/** The share of the plain accuracy that a step must keep to be singled out. */
const KEPT = 0.9;

function curveOf({ label, steps }: Sweep, accuracy: Metric, aim: Aim): Curve {
  const points = steps.flatMap(({ value, outcome }) => {
    const [x, y] = [aim.figure.of(outcome), accuracy.of(outcome)];
    return x === undefined || y === undefined ? [] : { step: value, x, y };
  });
  return { name: label, points };
}

function findingOf({ name, points }: Curve, accuracy: Metric, { figure }: Aim): string {
  const [plain, ...steps] = points;
  if (!plain) return "";
  const reach = ({ x }: typeof plain) => (figure.isCost ? plain.x - x : x - plain.x);
  const [best] = steps
    .filter((step) => step.y >= KEPT * plain.y && reach(step) > 0)
    .sort((a, b) => reach(b) - reach(a));
  const what = figure.name.toLowerCase();
  if (!best || !plain.y)
    return `${name}: no step improves the ${what} and keeps ${percent(KEPT)} of ${accuracy.name}.`;
  const change = `from ${figure.write(plain.x)} to ${figure.write(best.x)}`;
  return `${name}: ${best.step} takes the ${what} ${change}, at ${percent(best.y / plain.y)} of ${accuracy.name}.`;
}

function plot(option: string, sweeps: Sweep[], accuracy: Metric, aim: Aim): HTMLElement {
  const against = aim.figure.name.toLowerCase();
  const title = `The option ${option}: accuracy against ${against}`;
  const curves = sweeps.map((sweep) => curveOf(sweep, accuracy, aim)).filter(({ points }) => points.length);
  const rows = sweeps.flatMap(({ label, steps }) =>
    steps.map(({ value, outcome }) => [
      value ? `${label}, ${option} ${value}` : label,
      written(accuracy, outcome) + margin(accuracy, outcome),
      written(aim.figure, outcome),
    ]),
  );
  const numbers = disclosure("The numbers", table(title, ["Variant", accuracy.name, aim.figure.name], rows));
  if (!curves.length) return figure(title, `This data gives no figure for the ${against}.`, numbers);
  const points = curves.flatMap((curve) => curve.points);
  const [label, ceiling] = aim.figure === COVERAGE ? [percent, 1] : [precise, undefined];
  const across = {
    ...spanning(
      points.map(({ x }) => x),
      ceiling,
    ),
    title: aim.title,
    label,
  };
  const up = { ...spanning(points.map(({ y }) => y)), title: accuracy.name, label: precise };
  const description = `${accuracy.name} against ${against} at each step of ${option}. The numbers follow.`;
  const findings = curves.map((curve) => findingOf(curve, accuracy, aim)).join(" ");
  return figure(title, findings, curveChart(description, across, up, curves), numbers);
}

/** One plot for each aim of each swept option, with a curve for each algorithm. */
export const curvePlots = (sweeps: Sweep[], accuracy: Metric): HTMLElement[] =>
  Object.entries(AIMS).flatMap(([option, aims]) => {
    const own = sweeps.filter((sweep) => sweep.option === option);
    return own.length ? aims.map((aim) => plot(option, own, accuracy, aim)) : [];
  });
