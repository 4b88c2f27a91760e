// The settings of the build. Each change is a step of the project.

import { type Child, disclosure, h, message } from "../../lib/dom.js";
import type { Choices, Options } from "../../types.js";
import { changesIn, checkbox, choice, field, showIn, textArea } from "../fields.js";
import { hasInputs } from "../project/build.js";
import { change, project } from "../project/project.js";
import { without } from "../project/settings.js";
import { messageOf } from "../remote.js";
import { nextStep, prerequisite, view } from "../view.js";
import { flagFields } from "./flag-fields.js";
import { settingField } from "./setting-field.js";

/** The keys that have a place of their own, here or among the files. */
const ELSEWHERE = ["events", "items", "counts", "algorithm", "set", "include", "exclude"];
const SHARES = {
  diversity: ["Variety", "From 0 to 1: how much a result must differ from those above it."],
  novelty: ["Novelty", "From 0 to 1: how much items with few visitors are favoured."],
  minConfidence: ["Least confidence", "From 0 to 1: weaker matches are left out."],
} as const;

const card = (title: string, ...content: Child[]) =>
  h("section", { class: "card stack" }, h("h2", {}, title), ...content);
const fields = (...content: Child[]) => h("div", { class: "fields wide" }, ...content);

/** `readingKeys` have their fields beside the files. */
export function settingsView(
  { algorithms, defaultAlgorithm, flags }: Choices,
  readingKeys: string[],
): HTMLElement {
  const share = ([name, [label, note]]: [string, readonly [string, string]]) =>
    field(label, { key: "query", name }, h("input", { type: "number", min: 0, max: 1, step: 0.05 }), note);
  const names = algorithms.map(({ name }) => name);
  const [algorithm, ownSettings] = [choice(`Default (${defaultAlgorithm})`, names), fields()];
  const rare = flags.filter(({ key }) => ![...ELSEWHERE, ...readingKeys].includes(key));
  const globs = (label: string, key: string, example: string) =>
    field(label, { key, kind: "list" }, textArea(`Such as ${example}`), "One path or pattern on each line.");
  const form = h(
    "div",
    { class: "stack", id: "settings" },
    card(
      "Lists",
      fields(...Object.entries(SHARES).map(share)),
      field("Write a list into each page", { key: "inject" }, checkbox()),
    ),
    card(
      "Items",
      fields(globs("Leave out", "exclude", "drafts/**"), globs("Publish only", "include", "posts/**")),
    ),
    card("Model", fields(field("Algorithm", { key: "algorithm" }, algorithm)), ownSettings),
    h(
      "div",
      { class: "card" },
      disclosure("Every other option", h("div", { class: "stack" }, ...flagFields(rare))),
    ),
    h("p", { class: "actions" }, nextStep("Check the lists", "lists")),
  );
  const problem = h("span", { class: "problem", role: "alert", id: "settings-problem" });
  const empty = prerequisite("There is nothing to build yet.", "Add your files", "data");

  form.addEventListener("change", async ({ target }) => {
    const control = target as HTMLInputElement;
    const apply = changesIn(control, project.value.settings);
    // Settings belong to the algorithm that they were written for.
    const replaced = { algorithm: ["set", "hybrid"], hybrid: ["set", "algorithm"] }[control.name] ?? [];
    problem.remove();
    control.ariaInvalid = null;
    try {
      await change(`Changed ${control.name}`, (settings: Options) => apply(without(settings, replaced)));
    } catch (error) {
      control.ariaInvalid = "true";
      control.after(problem);
      problem.replaceChildren(...message(messageOf(error)));
    }
  });

  let [shownAlgorithm, shown]: [unknown, Options] = [null, {}];
  project.watch((now) => {
    [form.hidden, empty.hidden] = [!hasInputs(now), hasInputs(now)];
    const name = now.settings.hybrid ? undefined : (now.settings.algorithm ?? defaultAlgorithm);
    if (name !== shownAlgorithm) {
      const own = algorithms.find((known) => known.name === name)?.settings ?? [];
      ownSettings.replaceChildren(...own.map(settingField));
      showIn(ownSettings, now.settings);
    }
    showIn(form, now.settings, shown);
    [shownAlgorithm, shown] = [name, now.settings];
  });
  const lead = "Each change is built at once, and the bar above says which lists it has changed.";
  return view("settings", "Change the settings", lead, empty, form);
}
