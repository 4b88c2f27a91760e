// The map of one model's items, with the history and that model's list marked on it.

import { h, options } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import type { ItemMap } from "../../types.js";
import { latestInto } from "../latest.js";
import type { Model } from "../state.js";
import { mapper } from "../workers.js";
import { explorer } from "./explorer.js";
import { listOf } from "./lists.js";
import { history, models } from "./visitor.js";

const maps = new WeakMap<Model, ItemMap>();

async function mapOf(model: Model): Promise<ItemMap> {
  const map = maps.get(model) ?? (await mapper.call("map", model.bytes));
  maps.set(model, map);
  return map;
}

export function mapSection(): HTMLElement {
  /** By default the map is of the first model. */
  let picked: string | undefined;
  let drawn: { model: Model; mark?: ReturnType<typeof explorer>["mark"] } | undefined;
  const [choice, card] = [h("select", { id: "mapped" }), h("div", { class: "card stack", id: "map-card" })];
  const chosen = () => models.value.find(({ label }) => label === picked) ?? models.value[0];

  async function mark(): Promise<void> {
    if (!drawn?.mark) return;
    const { model, mark } = drawn;
    // An error is ignored here, since the lists above show it.
    const list = await listOf(model).catch(() => undefined);
    mark({ visited: history.value.map(({ item }) => item), listed: list?.items.map(({ id }) => id) ?? [] });
  }

  const draw = latestInto(card, async () => {
    const own = drawn;
    if (!own) return [];
    card.replaceChildren(h("p", { class: "note waiting" }, "Laying out the map…"));
    const { places, hasOwnFactors } = await mapOf(own.model);
    if (places.length === 0)
      return [
        h("p", { class: "note" }, `${own.model.label} relates too few items to each other to map them.`),
      ];
    const map = explorer(places);
    own.mark = map.mark;
    mark();
    const factors = hasOwnFactors ? "the model’s factors" : "the factors of the model’s lists";
    const about = `The ${counted(places.length, "most popular item")} that it relates, laid out from ${factors}. Near means alike; the axes mean nothing.`;
    return [...map.elements, h("p", { class: "note" }, about)];
  });

  /** A layout takes seconds, so none is made while the view is hidden. */
  function refresh(): void {
    const model = chosen();
    if (model === drawn?.model || (model && element.offsetWidth === 0)) return;
    mapper.stop();
    drawn = model && { model };
    draw();
  }

  const top = h(
    "div",
    { class: "spread" },
    h("h2", {}, "Map of the items"),
    h("label", { class: "inline" }, "Model", choice),
  );
  const element = h("section", { class: "stack" }, top, card);
  choice.addEventListener("change", () => {
    picked = choice.value;
    refresh();
  });
  models.watch((now) => {
    choice.replaceChildren(...options(now.map(({ label }) => label)));
    choice.value = chosen()?.label ?? "";
    refresh();
  });
  history.watch(mark);
  new ResizeObserver(() => requestAnimationFrame(refresh)).observe(top);
  return element;
}
