// Gives the site one of the compared models.

import { button, h, options } from "../../lib/dom.js";
import { change } from "../project/project.js";
import { MODEL_KEYS, without } from "../project/settings.js";
import { runs, trainedRuns } from "../state.js";

export function adopter() {
  const choice = h("select", { id: "adopted" });
  function adopt(): void {
    const run = runs.value.find(({ label }) => label === choice.value);
    if (run)
      change(`Took ${run.label} for the site`, (now) => ({ ...without(now, MODEL_KEYS), ...run.options }));
  }
  const element = h(
    "p",
    { class: "actions" },
    h("label", { class: "inline" }, "Model", choice),
    button("Use it for the site", adopt, { id: "adopt", class: "button primary" }),
  );
  runs.watch(() => {
    const [labels, chosen] = [trainedRuns().map(({ label }) => label), choice.value];
    choice.replaceChildren(...options(labels));
    if (labels.includes(chosen)) choice.value = chosen;
    element.hidden = labels.length === 0;
  });
  const suggest = (label: string) => {
    if ([...choice.options].some(({ value }) => value === label)) choice.value = label;
  };
  return { element, suggest };
}
