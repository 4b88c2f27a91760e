// The "For you" panel, which is on every page.

import type { OwnEvent, Recommender } from "hushrec";
import { type AlgorithmSwitch, forgetChoice } from "./algorithm-switch.js";
import { byId, counted, replaceRows } from "./dom.js";
import { live } from "./live.js";
import type { Magazine } from "./magazine.js";
import { drawPick } from "./pick.js";
import { onErase, recommenderFor } from "./runtime.js";

const COUNT = 5;
const REASONS = 4;

function basis(history: OwnEvent[], isTrained: boolean): string {
  const distinct = (events: OwnEvent[]) => new Set(events.map(({ item }) => item)).size;
  const interests = distinct(history.filter(({ type }) => type === "trait"));
  const guides = distinct(history) - interests;
  const parts = [guides && counted(guides, "guide"), interests && counted(interests, "interest")].filter(
    Boolean,
  );
  const from = parts.length
    ? `From the ${parts.join(" and ")} in your history.`
    : "No history yet. Open or like a guide and this list changes.";
  return isTrained ? `${from} A model trained on this device takes part.` : from;
}

export function startPanel(
  device: Recommender,
  magazine: Magazine,
  algorithms: AlgorithmSwitch,
  item?: string,
): void {
  const list = byId("picks");
  const unfolded = new Set<string>();

  const redraw = live(device, async () => {
    const { name, model } = algorithms.current();
    list.ariaBusy = "true";
    const [rec, history, { trained }] = await Promise.all([
      recommenderFor(model),
      device.history(),
      device.status(),
    ]);
    const results = await rec.recommend({ item, history, count: COUNT, reasons: REASONS });
    const rows = results.map((result) => drawPick(result, { device, magazine, history, unfolded }));
    replaceRows(list, rows, byId("for-you"));
    list.dataset.algorithm = name;
    list.ariaBusy = "false";
    byId("no-picks").hidden = results.length > 0;
    byId("problem").textContent = "";
    byId("basis").textContent = basis(history, trained);
    byId("event-count").textContent = String(history.length);
  });
  algorithms.select.addEventListener("change", redraw);
  onErase(() => {
    forgetChoice();
    redraw();
  });
}
