// The figures of a comparison: what each is called, where it is found, and how it is written.

import type { Estimate, Evaluation, MetricName, Metrics, Outcome } from "hushrec";
import { brief, bytes } from "../lib/format.js";

export interface Entry {
  label: string;
  outcome: Outcome;
  /** Such a model is never advised, since it would publish what visitors did. */
  holdsHistories?: boolean;
}

/** One algorithm at each step of a query option. The first, 0, is its plain outcome. */
export interface Sweep {
  label: string;
  option: string;
  steps: { value: number; outcome: Outcome }[];
}

export interface Comparison extends Omit<Evaluation, "results"> {
  split: string;
  cuts: number[];
  entries: Entry[];
  sweeps: Sweep[];
  /** The label of what the site uses unless another is better. */
  usual: string;
}

export interface Figure {
  name: string;
  of(outcome: Outcome): number | undefined;
  write(value: number): string;
  isCost?: boolean;
}

export interface Metric extends Figure {
  estimate(outcome: Outcome): Estimate | undefined;
}

const ACCURACY = {
  ndcg: "nDCG",
  hit: "Hit",
  mrr: "MRR",
  recall: "Recall",
  precision: "Precision",
  map: "MAP",
};
const decimals =
  (count: number, unit = "") =>
  (value: number) =>
    value.toFixed(count) + unit;
/** A browser's clock is coarse, and gives zero for a quick query. */
const milliseconds = (value: number) => (value > 0 ? `${brief(Number(value.toPrecision(2)))} ms` : "≈0 ms");

function metric(name: string, key: string, part = (outcome: Outcome): Metrics => outcome.metrics): Metric {
  const estimate = (outcome: Outcome) => part(outcome)[key as MetricName];
  return { name, estimate, of: (outcome) => estimate(outcome)?.value, write: decimals(3) };
}

/** The metrics of accuracy. The first is the default. */
export const accuracies = (cuts: number[]): Metric[] => [
  ...cuts.flatMap((cut) =>
    Object.entries(ACCURACY).map(([key, name]) => metric(`${name}@${cut}`, `${key}@${cut}`)),
  ),
  metric("AUC", "auc"),
  metric(`New visitors’ nDCG@${cuts[0]}`, `ndcg@${cuts[0]}`, (outcome) => outcome.newVisitors),
  metric(`New items’ nDCG@${cuts[0]}`, `ndcg@${cuts[0]}`, (outcome) => outcome.newItems),
];

export const COVERAGE: Figure = {
  name: "Coverage",
  of: (outcome) => outcome.coverage,
  write: (share) => `${(100 * share).toFixed(1)}%`,
};
export const SIZE: Figure = { name: "Size", of: (outcome) => outcome.bytes, write: bytes, isCost: true };
export const NOVELTY: Figure = { ...metric("Novelty", "novelty"), write: decimals(2) };
export const DIVERSITY = metric("Diversity", "diversity");
export const SERENDIPITY = metric("Serendipity", "serendipity");
export const SURPRISE = metric("Surprise", "surprise");
export const CALIBRATION = metric("Calibration", "calibration");
/** The length of a list counts as a cost, since `minConfidence` is meant to shorten it. */
export const SHOWN: Figure = { ...metric("Length shown", "shown"), write: decimals(1), isCost: true };

/** The figures that the main table shows after accuracy. */
export const MAIN: Figure[] = [
  { ...metric("RMSE", "rmse"), isCost: true },
  COVERAGE,
  NOVELTY,
  SIZE,
  { name: "Fit", of: (outcome) => outcome.fitSeconds, write: decimals(2, " s"), isCost: true },
  { name: "Query", of: (outcome) => outcome.queryMs, write: milliseconds, isCost: true },
];

export const FURTHER: Figure[] = [
  metric("MAE", "mae"),
  DIVERSITY,
  SERENDIPITY,
  SURPRISE,
  CALIBRATION,
  SHOWN,
  metric("Right of those shown", "right"),
  { name: "Gini", of: (outcome) => outcome.gini, write: decimals(3) },
];

/** The figures that at least one entry has. */
export const known = <Kind extends Figure>(figures: Kind[], entries: Entry[]) =>
  figures.filter((figure) => entries.some(({ outcome }) => figure.of(outcome) !== undefined));

export function written(figure: Figure, outcome: Outcome): string {
  const value = figure.of(outcome);
  return value === undefined ? "–" : figure.write(value);
}

/** Half of the 95% interval, for a figure that has one. */
export function margin(figure: Figure | Metric, outcome: Outcome): string {
  const estimate = "estimate" in figure ? figure.estimate(outcome) : undefined;
  return estimate ? ` ±${figure.write((estimate.high - estimate.low) / 2)}` : "";
}

/** The best first, and those without the figure last. */
export function ranked(entries: Entry[], figure: Figure): Entry[] {
  const merit = ({ outcome }: Entry) => (figure.isCost ? -1 : 1) * (figure.of(outcome) ?? Number.NaN);
  const order = (entry: Entry) => (Number.isNaN(merit(entry)) ? -Number.MAX_VALUE : merit(entry));
  return entries.toSorted((a, b) => order(b) - order(a));
}
