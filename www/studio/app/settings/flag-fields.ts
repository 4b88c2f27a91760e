// A field for any flag of `build`, made from its help, so that no flag can be missing.

import { h } from "../../lib/dom.js";
import type { Flag } from "../../types.js";
import { checkbox, choice, field, textArea, textInput } from "../fields.js";

function flagField({ key, help, value, isRepeated }: Flag): HTMLElement {
  const note = help.replace("May be repeated", "One on each line");
  if (!value) return field("", { key }, checkbox(), note);
  if (value === "JSON") return field("", { key, kind: "json" }, textArea("JSON"), note);
  if (isRepeated)
    return field("", { key, kind: value.includes("=") ? "pairs" : "list" }, textArea(value), note);
  return field(
    "",
    { key },
    value.includes("|") ? choice("Default", value.split("|")) : textInput(value),
    note,
  );
}

/** The flags in groups, as `--help` has them. */
export function flagFields(flags: Flag[]): HTMLElement[] {
  return [...new Set(flags.map(({ heading }) => heading))].map((heading) =>
    h(
      "fieldset",
      {},
      h("legend", {}, heading ?? "General"),
      h("div", { class: "fields wide" }, ...flags.filter((flag) => flag.heading === heading).map(flagField)),
    ),
  );
}
