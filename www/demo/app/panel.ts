// The "For you" panel, which is on every page.

import type { OwnEvent, Recommender } from "hushrec";
import type { AlgorithmSwitch } from "./algorithm-switch.js";
import { byId, counted, replaceRows, setText } from "./dom.js";
import { Flow } from "./flow.js";
import { live } from "./live.js";
import type { Magazine } from "./magazine.js";
import { drawPick } from "./pick.js";
import { clearProblem, showProblem } from "./problem.js";
import { recommenderFor } from "./runtime.js";
import { Votes } from "./votes.js";

const COUNT = 5;
/** Another list may hold on to some of them. */
const CANDIDATES = 3 * COUNT;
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
  const votes = new Votes(device, magazine);
  const flow = new Flow(magazine);

  async function draw(): Promise<void> {
    const { name, model } = algorithms.current();
    list.ariaBusy = "true";
    const [rec, history, { trained, paused }] = await Promise.all([
      recommenderFor(model),
      device.history(),
      device.status(),
    ]);
    const query = { item, history, skip: flow.starters, count: CANDIDATES, reasons: REASONS };
    const results = await rec.claim(list, await rec.recommend(query), COUNT);
    const rows = results.map((result) => drawPick(result, { votes, magazine, history, unfolded }));
    replaceRows(list, votes.among(rows, history), byId("for-you"));
    await flow.show(rec, history, results);
    list.dataset.algorithm = name;
    list.ariaBusy = "false";
    clearProblem();
    byId("no-picks").hidden = results.length > 0;
    byId("paused").hidden = !paused;
    setText(byId("basis"), basis(history, trained));
    byId("event-count").textContent = String(history.length);
  }

  const redraw: () => void = live(device, draw, (error) => {
    flow.stop();
    showProblem(error, redraw);
  });
  algorithms.onChange(redraw);
}
