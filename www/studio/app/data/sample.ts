// A generated shop, for a first look at the studio with no data at hand.

import type { Files } from "../../lib/paths.js";

const AISLES = {
  tea: ["kettle", "teapot", "strainer", "cup", "caddy", "tray"],
  camping: ["tent", "stove", "lantern", "flask", "compass", "rucksack"],
  garden: ["trowel", "rake", "watering can", "planter", "shears", "trellis"],
  baking: ["loaf tin", "whisk", "rolling pin", "scales", "sieve", "bowl"],
  cycling: ["pump", "bell", "saddle", "pannier", "helmet", "lock"],
  drawing: ["pencil", "sketchbook", "easel", "brush", "eraser", "palette"],
};
const STYLES = ["Classic", "Compact", "Large", "Travel", "Deluxe"];
const [VISITORS, VISITS, DAYS] = [900, 2400, 84];
const START = Date.UTC(2025, 0, 6);

/** Each visitor keeps mostly to one aisle and one style, and tends to go along the aisle in order. */
export function generatedShop(): Files {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const below = (end: number, skew = 1) => Math.floor(end * random() ** skew);
  const aisles = Object.entries(AISLES);
  const idOf = (style = "", thing = "") => `${style} ${thing}`.toLowerCase().replaceAll(" ", "-");
  const items = aisles.flatMap(([aisle, things]) =>
    things.flatMap((thing) => STYLES.map((style) => `${idOf(style, thing)},${style} ${thing},${aisle}`)),
  );
  const tastes = Array.from({ length: VISITORS }, () => [
    below(aisles.length, 1.4),
    below(STYLES.length, 1.8),
  ]);
  const events: string[] = [];
  for (let visit = 0; visit < VISITS; visit += 1) {
    const visitor = below(VISITORS);
    const [aisle = 0, style = 0] = tastes[visitor] ?? [];
    let [time, shelf] = [START + below(DAYS * 86_400_000, 0.8), below(6, 2)];
    do {
      const things = aisles[random() < 0.85 ? aisle : below(aisles.length)]?.[1] ?? [];
      const item = idOf(
        STYLES[random() < 0.6 ? style : below(STYLES.length, 2)],
        things[shelf % things.length],
      );
      events.push(`v${visitor},${item},${new Date(time).toISOString()},${random() < 0.08 ? "buy" : "view"}`);
      [time, shelf] = [time + 20_000 + below(200_000), shelf + 1 + below(3, 3)];
    } while (random() < 0.75);
  }
  const file = (header: string, rows: string[]) => new Blob([[header, ...rows].join("\n")]);
  return new Map([
    ["generated-events.csv", file("user,item,time,type", events)],
    ["generated-items.csv", file("id,title,tags", items)],
  ]);
}
