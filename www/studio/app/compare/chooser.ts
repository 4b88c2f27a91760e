// The registry's algorithms to tick, each with its settings.

import { h } from "../../lib/dom.js";
import type { Algorithm, Choices } from "../../types.js";
import { optionsIn } from "../fields.js";
import { settingField } from "../settings/setting-field.js";

/** Ticked at first, where the registry has them: quick, and of different families. */
const SUGGESTED = ["auto", "item-knn", "svd"];

function entry(algorithm: Algorithm, isBaseline: boolean) {
  const { name, about, holdsHistories } = algorithm;
  const checked = isBaseline || SUGGESTED.includes(name);
  const box = h("input", {
    type: "checkbox",
    value: name,
    checked,
    disabled: isBaseline,
    "aria-describedby": `about-${name}`,
  });
  const badge = (isBaseline && "baseline") || (holdsHistories && "holds histories");
  const tile = h(
    "li",
    {},
    h("label", { class: "check" }, box, h("b", {}, name)),
    h(
      "p",
      { class: "note", id: `about-${name}` },
      `${about} `,
      badge && h("span", { class: "badge" }, badge),
    ),
  );
  const fields = h("div", { class: "fields" }, ...algorithm.settings.map(settingField));
  const settings = h("fieldset", { name }, h("legend", {}, name), fields);
  const show = () => {
    settings.hidden = !box.checked || algorithm.settings.length === 0;
  };
  box.addEventListener("change", show);
  show();
  return { algorithm, isBaseline, box, tile, settings, fields };
}

export function chooser({ algorithms, baseline }: Choices) {
  const entries = algorithms.map((algorithm) => entry(algorithm, algorithm.name === baseline));
  const tiles = h("ul", { class: "algorithms" }, ...entries.map(({ tile }) => tile));
  return {
    element: h("fieldset", { id: "algorithms" }, h("legend", { class: "unseen" }, "Algorithms"), tiles),
    settings: entries.map(({ settings }) => settings),
    /** The baseline first, since the others are measured against it. */
    ticked: () =>
      entries
        .filter(({ box }) => box.checked)
        .sort((a, b) => Number(b.isBaseline) - Number(a.isBaseline))
        .map(({ algorithm, isBaseline, fields }) => ({
          algorithm,
          isBaseline,
          settings: optionsIn(fields),
        })),
  };
}
