// The three charts of a log, each with its numbers as a table.

import { disclosure, svg, table } from "../lib/dom.js";
import { counted, percent, whole } from "../lib/format.js";
import type { Activity, Tail } from "../types.js";
import { type Bar, barChart, countAxis } from "./bars.js";
import { canvas, figure } from "./canvas.js";
import { frame } from "./frame.js";

const DAY = 86_400;
const PERIODS: Record<number, string> = { 60: "minute", 3600: "hour", [DAY]: "day", [7 * DAY]: "week" };

export function tailFigure({ items, head, points, leaders }: Tail): HTMLElement {
  const finding = `Half of all choices go to ${counted(head, "item")}, ${percent(head / items)} of the ${whole(items)} that anyone chose.`;
  const [most, least] = [points[0]?.[1] ?? 0, points.at(-1)?.[1] ?? 0];
  const description = `Visitors for each item, falling from ${whole(most)} to ${whole(least)}.`;
  const chart = canvas(description, "low", (size) => {
    const across = countAxis("Items, by rank", items);
    const { x, y, bottom, axes } = frame(size, across, countAxis("Visitors", most));
    const area = (kind: string, end: number) => {
      const shown = points.filter(([rank]) => rank <= end);
      const steps = shown.map(
        ([rank, visitors], index) => `V${y(visitors)}H${x(index === shown.length - 1 ? end : rank)}`,
      );
      return svg("path", { class: kind, d: `M${x(0)},${bottom}${steps.join("")}V${bottom}Z` });
    };
    return [axes, area("bar faint", items), area("bar", head)];
  });
  const rows = leaders.map(([title, visitors]) => [title, whole(visitors)]);
  const numbers =
    rows.length > 0 &&
    disclosure("The most chosen", table("The most chosen items", ["Item", "Visitors"], rows));
  return figure("The long tail", finding, chart, numbers);
}

function barFigure(
  title: string,
  finding: string,
  titles: { x: string; y: string },
  bars: Bar[],
): HTMLElement {
  const rows = bars.map(({ name, count }) => [name, whole(count)]);
  const chart = barChart(`${titles.y}, by ${titles.x.toLowerCase()}. The numbers follow.`, titles, bars);
  return figure(title, finding, chart, disclosure("The numbers", table(title, [titles.x, titles.y], rows)));
}

export function lengthsFigure(visits: number[], median: number): HTMLElement {
  const bar = (count: number, power: number) => ({
    name: power < 2 ? `${2 ** power}` : `${2 ** (power - 1) + 1}–${2 ** power}`,
    count,
  });
  const single = (visits[0] ?? 0) / visits.reduce((sum, count) => sum + count);
  const finding = `The median visit has ${counted(median, "event")}, and ${percent(single)} have only one.`;
  return barFigure("Visit lengths", finding, { x: "Events in a visit", y: "Visits" }, visits.map(bar));
}

export function activityFigure({ start, period, events }: Activity): HTMLElement {
  const dates = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
  const clock = period < DAY ? ({ hour: "2-digit", minute: "2-digit" } as const) : {};
  const full = dates({ day: "numeric", month: "short", year: "numeric", ...clock });
  const short = dates(
    period > DAY ? { month: "short", year: "numeric" } : { day: "numeric", month: "short", ...clock },
  );
  const bars = events.map((count, index) => {
    const time = 1000 * (start + index * period);
    return { name: full.format(time), tick: short.format(time), count };
  });
  const busiest = bars.reduce((most, bar) => (bar.count > most.count ? bar : most));
  const unit = PERIODS[period] ?? `period of ${period / (7 * DAY)} weeks`;
  const finding = `The busiest ${unit}, ${period === DAY ? "" : "from "}${busiest.name}, has ${counted(busiest.count, "event")}.`;
  return barFigure("Activity over time", finding, { x: `Start of the ${unit}, UTC`, y: "Events" }, bars);
}
