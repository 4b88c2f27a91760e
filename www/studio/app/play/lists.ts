// Each model's list for the history, side by side.

import type { Recommendation } from "hushrec";
import { button, h, redraw } from "../../lib/dom.js";
import { bytes, counted } from "../../lib/format.js";
import { latestInto } from "../latest.js";
import { sentences } from "../reasons.js";
import { type Model, opened } from "../state.js";
import { openInPlayer, player } from "../workers.js";
import { history, models, queryHistory, visit } from "./visitor.js";

const SHOWN_AT_FIRST = 4;
const REASONS = 2;

export async function listOf(model: Model, seen: "include" | "exclude" = "exclude") {
  await openInPlayer(model);
  return player.call("recommend", model.label, {
    defaults: model.defaults,
    history: queryHistory(),
    seen,
    reasons: REASONS,
  });
}

function result(item: Recommendation): HTMLElement {
  const rating = item.rating === undefined ? [] : [`Predicted rating ${item.rating.toFixed(1)}`];
  const why = h("span", { class: "note" }, `${[...sentences(item.reasons), ...rating].join(". ")}.`);
  const label = h("span", {}, h("b", {}, item.title), why);
  return h(
    "li",
    {},
    button(label, () => visit(item), { class: "item", "data-id": item.id }),
  );
}

export function listsSection(): HTMLElement {
  /** The owner's own choices, by label. The other models are shown if they are among the first. */
  const wishes = new Map<string, boolean>();
  const shown = () => models.value.filter(({ label }, index) => wishes.get(label) ?? index < SHOWN_AT_FIRST);
  const [heading, columns] = [h("h2", { tabindex: -1 }, "Lists"), h("div", { class: "lists", id: "lists" })];
  const again = h("input", { type: "checkbox", id: "again" });

  async function column(model: Model): Promise<HTMLElement> {
    const { algorithm, items: known } = await openInPlayer(model);
    const { items, unknown } = await listOf(model, again.checked ? "include" : "exclude");
    return h(
      "div",
      { class: "card", "data-model": model.label },
      h("h3", {}, model.label),
      model === opened.value &&
        h("p", { class: "note" }, `${algorithm}, ${counted(known, "item")}, ${bytes(model.bytes.length)}`),
      unknown.length > 0 &&
        h("p", { class: "note" }, `It does not know ${counted(unknown.length, "item")} of the history.`),
      items.length > 0
        ? h("ol", {}, ...items.map(result))
        : h("p", { class: "note" }, "It has nothing left to list."),
    );
  }
  const refresh = latestInto(columns, () => Promise.all(shown().map(column)), heading);

  function toggle(model: Model): HTMLElement {
    const box = h("input", { type: "checkbox", value: model.label, checked: shown().includes(model) });
    box.addEventListener("change", () => {
      wishes.set(model.label, box.checked);
      refresh();
    });
    return h("label", { class: "check chip" }, box, model.label);
  }
  const toggles = h("div", { class: "chips", id: "shown", role: "group", "aria-label": "Models to show" });
  models.watch((now) => {
    redraw(toggles, now.length > 1 ? now.map(toggle) : []);
    refresh();
  });
  history.watch(refresh);
  again.addEventListener("change", refresh);
  const top = h(
    "div",
    { class: "spread" },
    heading,
    h("label", { class: "check" }, again, "Items already seen may come back"),
  );
  return h("section", { class: "stack" }, top, toggles, columns);
}
