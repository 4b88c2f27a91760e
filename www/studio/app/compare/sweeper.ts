// The form that measures a query option of one algorithm, step by step.

import { button, h, message, options } from "../../lib/dom.js";
import { AIMS } from "../../panels/sweeps.js";
import { messageOf } from "../remote.js";
import { data, runs, trainedRuns } from "../state.js";
import { isComparing, sweep } from "./queue.js";

export function sweeper(): HTMLElement {
  const algorithm = h("select", { id: "swept-algorithm" });
  const option = h("select", { id: "swept-option" }, ...options(Object.keys(AIMS)));
  const starter = button("Plot the trade-off", start, { id: "sweep" });
  const problem = h("div", { role: "alert", id: "sweep-problem" });
  const about =
    "An option of a query gives up some accuracy for a better list. See how much, from 0 upwards.";
  const element = h(
    "div",
    { class: "card stack" },
    h("div", {}, h("h3", {}, "Query options"), h("p", { class: "note" }, about)),
    h(
      "div",
      { class: "actions" },
      h("label", { class: "inline" }, "Algorithm", algorithm),
      h("label", { class: "inline" }, "Option", option),
      starter,
    ),
    problem,
  );

  function start(): void {
    const run = runs.value.find(({ label }) => label === algorithm.value);
    if (!run || !data.value || isComparing.value) return;
    problem.replaceChildren();
    const tell = (error: unknown) =>
      problem.append(h("p", { class: "problem" }, ...message(messageOf(error))));
    sweep(run, option.value, data.value.source, tell);
  }

  // Until the user chooses, it follows the most accurate.
  let chosen: string | undefined;
  algorithm.addEventListener("change", () => {
    chosen = algorithm.value;
  });
  runs.watch(() => {
    const labels = trainedRuns().flatMap(({ label, evaluation }) => (evaluation ? label : []));
    algorithm.replaceChildren(...options(labels));
    if (chosen && labels.includes(chosen)) algorithm.value = chosen;
  });
  // Not `disabled`, which would take the keyboard's focus away.
  isComparing.watch((now) => starter.setAttribute("aria-disabled", `${now}`));
  return element;
}
