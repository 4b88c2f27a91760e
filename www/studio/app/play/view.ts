// The third view: be a visitor, and see what each model would show.

import { h } from "../../lib/dom.js";
import { data, runs } from "../state.js";
import { nextStep, prerequisite, view } from "../view.js";
import { historyCard } from "./history.js";
import { listsSection } from "./lists.js";
import { mapSection } from "./map.js";
import { searchCard } from "./search.js";
import { findModels, history, models } from "./visitor.js";

export function playView(): HTMLElement {
  const empty = prerequisite("There is no model to play with yet.", "Train one", "compare");
  const onward = h("p", { class: "actions" }, nextStep("Publish a model", "publish"));
  const content = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, searchCard(), historyCard()),
    listsSection(),
    mapSection(),
    onward,
  );
  models.watch((now) => {
    [content.hidden, empty.hidden] = [now.length === 0, now.length > 0];
  });
  runs.watch((all) => {
    onward.hidden = !all.some((run) => run.model);
    findModels();
  });
  data.watch(() => {
    history.value = [];
  });
  const lead = "Click a history together, and see what each model would show that visitor, and why.";
  return view("play", "Play a visitor", lead, empty, content);
}
