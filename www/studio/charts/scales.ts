/** Takes a value to its place along an axis, from 0 to 1. */
export interface Scale {
  place(value: number): number;
  ticks: number[];
}

/** From zero to a round number at or above `most`. */
export function linear(most: number, { isWhole = false } = {}): Scale {
  const rough = (most > 0 ? most : 1) / 7;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(unit * ([1, 2, 5].find((round) => round * unit >= rough) ?? 10), isWhole ? 1 : 0);
  const steps = Math.max(1, Math.ceil(most / step - 1e-9));
  return {
    place: (value) => value / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
  };
}

/** Between round numbers that enclose `least` and `most`, which must be above zero. */
export function logarithmic(least: number, most: number): Scale {
  const [first, last] = [Math.floor(Math.log10(least)) - 1, Math.ceil(Math.log10(most)) + 1];
  const rounds = Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index)).flatMap(
    (unit) => [1, 2, 5].map((round) => round * unit),
  );
  const low = rounds.findLast((round) => round < least) ?? least;
  const high = rounds.find((round) => round > most) ?? most;
  const within = rounds.filter((round) => round >= low && round <= high);
  return {
    place: (value) => Math.log(value / low) / Math.log(high / low),
    ticks: within.length > 7 ? within.filter((round) => rounds.indexOf(round) % 3 === 0) : within,
  };
}

/**
 * Between round numbers that enclose `values`, with room for labels.
 * It need not start at zero, and has no tick above `ceiling`.
 */
export function spanning(values: number[], ceiling = Infinity): Scale {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // Values that hardly differ must not look far apart.
  const room = Math.max(0.08 * (most - least), 0.01 * most) || 0.5;
  const step = linear(most - least + 2 * room).ticks[1] ?? 1;
  const [first, last] = [Math.max(0, Math.floor((least - room) / step)), Math.ceil((most + room) / step)];
  return {
    place: (value) => (value / step - first) / (last - first),
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step).filter(
      (tick) => tick <= ceiling + 1e-9,
    ),
  };
}
