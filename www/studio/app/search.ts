// Finds items by their titles, ids and tags.

import { button, h } from "../lib/dom.js";
import type { ItemView } from "../types.js";
import { latestInto } from "./latest.js";
import type { Model, Watched } from "./state.js";
import { openInPlayer, player } from "./workers.js";

const COUNT = 8;

function hit(item: ItemView, pick: (item: ItemView) => void): HTMLElement {
  const detail = item.tags.slice(0, 3).join(", ") || (item.id === item.title ? "" : item.id);
  const label = h("span", {}, h("b", {}, item.title), h("span", { class: "note" }, detail));
  return h(
    "li",
    {},
    button(label, () => pick(item), { class: "item", "data-id": item.id }),
  );
}

/** With `offersPopular`, the most popular items stand there until something is typed. */
export function searchCard(
  id: string,
  title: string,
  models: Watched<Model[]>,
  pick: (item: ItemView) => void,
  offersPopular = false,
): HTMLElement {
  const input = h("input", {
    type: "search",
    id,
    placeholder: "Title, id or tag",
    autocomplete: "off",
  });
  const hits = h("div", { id: `${id}-hits` });
  const refresh = latestInto(hits, async () => {
    const words = input.value;
    if (!words.trim() && !offersPopular) return [];
    // All trained models have the same items, but the model of `hushrec studio DIR` may have others.
    const asked = [...new Set([models.value[0], models.value.at(-1)])].flatMap((model) => model ?? []);
    const found = new Map<string, ItemView>();
    for (const model of asked) {
      await openInPlayer(model);
      for (const item of await player.call("search", model.label, words, COUNT)) found.set(item.id, item);
    }
    const items = [...found.values()].slice(0, COUNT);
    return [
      items.length > 0
        ? h("ul", { class: "hits" }, ...items.map((item) => hit(item, pick)))
        : h("p", { class: "note", role: "status" }, "No item matches."),
    ];
  });
  input.addEventListener("input", refresh);
  models.watch(refresh);
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, h("label", { for: input.id }, title)),
    input,
    hits,
  );
}
