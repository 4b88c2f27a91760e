// Choose algorithms, train them, and compare.

import { button, disclosure, h, message, options } from "../../lib/dom.js";
import { comparisonPanel, SPLITS } from "../../panels/comparison.js";
import { dimensionsPanel } from "../../panels/dimensions.js";
import type { Comparison } from "../../panels/figures.js";
import type { Choices, Options } from "../../types.js";
import { checkbox, field, optionsIn, textInput } from "../fields.js";
import { project } from "../project/project.js";
import { MODEL_KEYS, only } from "../project/settings.js";
import { data, outcomesOf, type Run, runs } from "../state.js";
import { prerequisite, view } from "../view.js";
import { adopter } from "./adopter.js";
import { chooser } from "./chooser.js";
import { isComparing, labelOf, protocol, train } from "./queue.js";
import { sweeper } from "./sweeper.js";

const CUTS = [10, 20];

function comparisonOf(all: Run[], usualSplit: string, usual: string): Comparison | undefined {
  const entries = all.flatMap((run) =>
    outcomesOf(run).map((outcome) => ({
      label: [run.label, outcome.variant].filter(Boolean).join(", "),
      outcome,
      holdsHistories: run.holdsHistories,
    })),
  );
  const counts = all.find((run) => run.evaluation)?.evaluation;
  const split = String(protocol.value.split ?? usualSplit);
  const sweeps = all.flatMap((run) => run.sweeps ?? []);
  return counts && { ...counts, split, cuts: CUTS, entries, sweeps, usual };
}

function runChip({ label, status }: Run): HTMLElement {
  return h("li", { class: `chip ${status}`, "data-status": status }, h("b", {}, label), ` ${status}`);
}

export function compareView(choices: Choices): HTMLElement {
  const algorithms = chooser(choices);
  const [usualSplit = "", ...otherSplits] = choices.splits;
  const split = (name: string): [string, string] => [name === usualSplit ? "" : name, SPLITS[name] ?? name];
  const seen = options([
    ["", "are never listed"],
    ["include", "may come back"],
  ]);
  const protocolFields = h(
    "div",
    { class: "fields wide" },
    field("Hold out", { key: "split" }, h("select", {}, ...options([usualSplit, ...otherSplits].map(split)))),
    field("Items already seen", { key: "seen" }, h("select", {}, ...seen)),
    field("Largest model", { key: "budget" }, textInput("Such as 200kB")),
    field("Search for the best settings", { key: "tune" }, checkbox()),
  );
  const starter = button("Train and compare", start, { class: "button primary", id: "train" });
  const [chips, problems] = [
    h("ul", { class: "chips", id: "runs" }),
    h("div", { class: "stack", role: "alert", id: "run-problems" }),
  ];
  const settings = disclosure(
    "Settings",
    h("div", { class: "stack" }, protocolFields, ...algorithms.settings),
  );
  const setup = h(
    "div",
    { class: "card stack" },
    algorithms.element,
    settings,
    h("div", { class: "actions" }, starter, chips),
    problems,
  );
  const [adopting, dimensions] = [adopter(), h("div")];
  const comparison = comparisonPanel(sweeper(), adopting.suggest);
  const ownLabel = () => labelOf(project.value.settings, choices.defaultAlgorithm);
  const unmeasured = h(
    "p",
    { class: "note" },
    "With no visits there is nothing to measure on, so judge the lists by reading them.",
  );
  const empty = prerequisite("There is nothing to learn from yet.", "Add your files", "data");

  function start(): void {
    if (!data.value || isComparing.value) return;
    const { budget, ...wantedProtocol } = optionsIn(protocolFields);
    const runOf = (options: Options, isBaseline = false): Run => ({
      label: labelOf(options, choices.defaultAlgorithm),
      holdsHistories: choices.algorithms.some(
        ({ name, holdsHistories }) => holdsHistories && name === options.algorithm,
      ),
      isBaseline,
      options,
      status: "waiting",
    });
    const wanted = algorithms.ticked().map(({ algorithm, isBaseline, settings }) =>
      runOf(
        {
          ...(algorithm.name !== choices.defaultAlgorithm && { algorithm: algorithm.name }),
          ...settings,
          ...(budget && { budget }),
        },
        isBaseline,
      ),
    );
    // A model that the owner has chosen is what the others have to beat.
    const own = only(project.value.settings, MODEL_KEYS);
    if (Object.keys(own).length > 0 && !wanted.some(({ label }) => label === ownLabel()))
      wanted.push(runOf(own));
    train(wanted, data.value.source, wantedProtocol, data.value.overview.visits > 0);
  }

  data.watch((now) => {
    [setup.hidden, empty.hidden, unmeasured.hidden] = [!now, Boolean(now), now?.overview.visits !== 0];
  });
  // Not `disabled`, which would take the keyboard's focus away.
  isComparing.watch((now) => starter.setAttribute("aria-disabled", `${now}`));
  function showResults(): void {
    comparison.show(comparisonOf(runs.value, usualSplit, ownLabel()));
    const found = runs.value.find((run) => run.evaluation?.dimensions)?.evaluation?.dimensions;
    dimensions.replaceChildren(found ? dimensionsPanel(found) : "");
  }
  project.watch(showResults);
  let [told, measured]: [string, unknown[]] = ["", []];
  runs.watch((all) => {
    chips.replaceChildren(...all.map(runChip));
    const failures = all.filter((run) => run.problem).map(({ label, problem }) => `${label}: ${problem}`);
    // An alert is read out again whenever it is drawn.
    if (told !== failures.join()) {
      told = failures.join();
      problems.replaceChildren(...failures.map((text) => h("p", { class: "problem" }, ...message(text))));
    }
    const evaluations = all.flatMap((run) => [run.evaluation ?? [], run.sweeps ?? []].flat());
    const isSame =
      evaluations.length === measured.length && evaluations.every((own) => measured.includes(own));
    if (!isSame) showResults();
    // The list of algorithms may fill the screen, and would hide the first results.
    if (measured.length === 0 && evaluations.length > 0 && document.activeElement === starter) {
      const isCalm = matchMedia("(prefers-reduced-motion)").matches;
      starter.scrollIntoView({ behavior: isCalm ? "instant" : "smooth" });
    }
    measured = evaluations;
  });
  const lead =
    "Each learns from part of the events and is measured on the rest, from the bytes that visitors would get.";
  return view(
    "compare",
    "Compare algorithms",
    lead,
    empty,
    setup,
    unmeasured,
    dimensions,
    comparison.element,
    adopting.element,
  );
}
