// Ends a comparison with one sentence that says what to use.

import type { Estimate } from "hushrec";
import { type Entry, type Metric, ranked, written } from "./figures.js";

const halfWidth = ({ low, high }: Estimate) => (high - low) / 2;

/** The test takes the two for independent, which errs towards noise, since both had the same cases. */
function isClearlyBetter(a: Entry, b: Entry, accuracy: Metric): boolean {
  const [first, second] = [accuracy.estimate(a.outcome), accuracy.estimate(b.outcome)];
  return Boolean(
    first && second && first.value - second.value > Math.hypot(halfWidth(first), halfWidth(second)),
  );
}

/** `usual` is the label of what the site has now, which only a clear gain displaces. */
export function verdict(entries: Entry[], accuracy: Metric, usual: string): { text: string; use?: string } {
  const [best, runnerUp] = ranked(entries, accuracy);
  if (!best || !runnerUp) return { text: "" };
  const current = entries.find(({ label }) => label === usual);
  const rival = current && current !== best ? current : runnerUp;
  const [own, other] = [best, rival].map(({ outcome }) => written(accuracy, outcome));
  if (!isClearlyBetter(best, rival, accuracy)) {
    const advice = current ? `keep ${usual}` : "either will do";
    const difference = `The difference between ${best.label} and ${rival.label}`;
    return {
      text: `${difference} is within the noise (${accuracy.name} ${own} and ${other}), so ${advice}.`,
    };
  }
  const figures = `its ${accuracy.name} is ${own}, against ${other} for ${rival.label}, which is more than the noise`;
  if (best === current) return { text: `Keep ${best.label}: ${figures}.` };
  return { text: `Use ${best.label}: ${figures}.`, use: best.label };
}
