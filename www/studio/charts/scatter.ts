import type { Estimate } from "hushrec";
import { svg } from "../lib/dom.js";
import { clipped } from "../lib/format.js";
import { canvas, textWidth } from "./canvas.js";
import { type Axis, frame } from "./frame.js";
import { around, overlap, roomFor } from "./labels.js";

export interface Dot {
  name: string;
  x: number;
  y: Estimate;
  /** No other dot is better on both axes. */
  isUnbeaten: boolean;
}

const RADIUS = 5;
const BESIDE = RADIUS + 4;
const DISTANCES = [BESIDE, 22, 30, 40, 55, 75, 100];

/** Named dots, each with its interval. A name that finds no room is left to the dot's tooltip. */
export function scatterChart(description: string, across: Axis, up: Axis, dots: Dot[]): HTMLElement {
  return canvas(description, dots.length > 12 ? "tall" : "medium", (size) => {
    const { x, y, axes, ...bounds } = frame(size, across, up);
    const spotOf = (dot: Dot) => ({ x: x(dot.x), y: y(dot.y.value) });
    const kindOf = (dot: Dot) => (dot.isUnbeaten ? "dot unbeaten" : "dot");
    const taken = dots.map((dot) => around(spotOf(dot), RADIUS + 1));

    const front = dots.filter((dot) => dot.isUnbeaten).sort((a, b) => a.x - b.x);
    const line = svg("polyline", {
      class: "front",
      points: front.map((dot) => `${x(dot.x)},${y(dot.y.value)}`).join(" "),
    });
    const label = (dot: Dot) => {
      const [spot, name] = [spotOf(dot), clipped(dot.name, 28)];
      // In a crowd, only a line tells whose name it is.
      const isCrowded = dots.some(
        (other) => other !== dot && overlap(around(spotOf(other), 0), around(spot, 14)),
      );
      const width = textWidth(name, dot.isUnbeaten ? 600 : 400) + 4;
      const room = roomFor(spot, width, bounds, taken, DISTANCES.slice(isCrowded ? 1 : 0));
      if (!room) return undefined;
      // The line is kept clear of later names too.
      const along = (share: number) => ({
        x: spot.x + share * (room.anchor.x - spot.x),
        y: spot.y + share * (room.anchor.y - spot.y),
      });
      taken.push(room.box, ...[0.4, 0.6, 0.8].map((share) => around(along(share), 1)));
      const leader = { class: "leader", x1: spot.x, y1: spot.y, x2: room.anchor.x, y2: room.anchor.y };
      const text = svg("text", { x: room.box.left + 2, y: room.box.bottom - 3 }, name);
      return svg("g", { class: kindOf(dot) }, room.distance > BESIDE && svg("line", leader), text);
    };
    const interval = (dot: Dot) =>
      svg("line", { class: "interval", x1: x(dot.x), x2: x(dot.x), y1: y(dot.y.low), y2: y(dot.y.high) });
    const mark = (dot: Dot) => {
      const tooltip = svg("title", {}, `${dot.name}: ${up.label(dot.y.value)} at ${across.label(dot.x)}`);
      return svg("circle", { class: kindOf(dot), cx: x(dot.x), cy: y(dot.y.value), r: RADIUS }, tooltip);
    };
    const others = dots.filter((dot) => !dot.isUnbeaten);
    return [
      axes,
      line,
      ...dots.map(interval),
      ...[...front, ...others].map(label),
      ...[...others, ...front].map(mark),
    ];
  });
}
