// Be a visitor, and see what each model would show.

import { h } from "../../lib/dom.js";
import { built } from "../project/build.js";
import { searchCard } from "../search.js";
import { data, runs } from "../state.js";
import { prerequisite, view } from "../view.js";
import { historyCard } from "./history.js";
import { listsSection } from "./lists.js";
import { mapSection } from "./map.js";
import { findModels, history, models, visit } from "./visitor.js";

export function playView(): HTMLElement {
  const empty = prerequisite("There is no model to play with yet.", "Add your files", "data");
  const content = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, searchCard("search", "Find an item", models, visit, true), historyCard()),
    listsSection(),
    mapSection(),
  );
  models.watch((now) => {
    [content.hidden, empty.hidden] = [now.length === 0, now.length > 0];
  });
  for (const watched of [runs, built]) watched.watch(findModels);
  data.watch(() => {
    history.value = [];
  });
  const lead = "Click a history together, and see what each model would show that visitor, and why.";
  return view("play", "Play a visitor", lead, empty, content);
}
