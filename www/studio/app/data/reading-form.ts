// The options that say how files are read, as a form.

import { h, options } from "../../lib/dom.js";
import type { Choices } from "../../types.js";
import { controlsIn, field, optionsIn, textInput } from "../fields.js";
import { holds, type Input } from "./inputs.js";

const ENCODINGS = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "utf-16le",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
];
const automatic = (entries: Parameters<typeof options>[0]) => options([["", "Automatic"], ...entries]);

function fieldset(legend: string, key: string | undefined, ...fields: HTMLElement[]): HTMLElement {
  const title = h("legend", {}, legend, key && " ", key && h("code", {}, `--${key}`));
  return h("fieldset", {}, title, h("div", { class: key ? "fields narrow" : "fields" }, ...fields));
}

function suggesting(list: HTMLElement, placeholder: string): HTMLInputElement {
  const input = textInput(placeholder);
  input.setAttribute("list", list.id);
  return input;
}

/** Suggests the columns that were found. Any other name can be typed, and a number where there is no header. */
function columnFields(legend: string, key: string, roles: string[], ...others: HTMLElement[]) {
  const names = h("datalist", { id: `${key}-names` });
  const fields = roles.map((name) => field(name, { key, name }, suggesting(names, "Automatic")));
  const element = fieldset(legend, key, ...fields, ...others, names);
  function fit(inputs: Input[]): void {
    names.replaceChildren(...options([...new Set(inputs.flatMap((input) => input.preview?.columns ?? []))]));
    element.hidden = inputs.length === 0;
  }
  return { element, fit };
}

export function readingForm(choices: Choices, submit: () => void) {
  const events = columnFields("Columns of the events, by name or number", "column", choices.eventRoles);
  const items = columnFields(
    "Columns of the catalogue",
    "item-column",
    choices.itemRoles,
    field("Also publish", { key: "attribute", separator: /,/ }, textInput("Such as fabric")),
  );
  const encodings = h("datalist", { id: "encodings" }, ...options(ENCODINGS));
  const encoding = suggesting(encodings, "utf-8");
  const orders = automatic([
    ["dmy", "Day first"],
    ["mdy", "Month first"],
  ]);
  const site = fieldset(
    "Site",
    undefined,
    field("Served at", { key: "base" }, textInput("From its links")),
    field("Only pages", { key: "include", separator: /\s/ }, textInput("Such as posts/**")),
    field("Not pages", { key: "exclude", separator: /\s/ }, textInput("Such as drafts/**")),
  );
  const form = h(
    "form",
    { class: "stack" },
    events.element,
    items.element,
    fieldset(
      "Files",
      undefined,
      field("Format", { key: "format" }, h("select", {}, ...automatic(choices.formats))),
      field("Encoding", { key: "encoding" }, encoding),
      field("Dates", { key: "date-order" }, h("select", {}, ...orders)),
      field("Ratings", { key: "rating-scale" }, textInput("Such as 1,10")),
      field("Weights", { key: "weight", separator: /,/ }, textInput("Such as share=2, save=3")),
    ),
    site,
    fieldset(
      "Visitors",
      undefined,
      field(
        "Minimum visitors",
        { key: "min-visitors" },
        h("input", { type: "number", min: 1, placeholder: choices.minVisitors }),
      ),
      field("Leave out made-up profiles", { key: "drop-fakes" }, h("input", { type: "checkbox" })),
    ),
    encodings,
    h("div", { class: "actions" }, h("button", { class: "button primary", id: "read" }, "Read again")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  const element = h("details", { id: "reading" }, h("summary", {}, "How the files are read"), form);

  return {
    element,
    encoding: () => encoding.value.trim(),
    options: () => optionsIn(form),

    /** Shows the fields that concern these inputs. With none left, the answers are forgotten. */
    fit(inputs: Input[]): void {
      if (inputs.length === 0) form.reset();
      events.fit(inputs.filter((input) => holds(input, "events")));
      items.fit(inputs.filter((input) => holds(input, "items")));
      site.hidden = !inputs.some((input) => input.role === "site");
    },

    /** Leads to the field of a key, which the element with the id `reason` explains. With none, clears that. */
    ask(key: string | undefined, reason: string): void {
      const asked = controlsIn(form).find((control) => control.name.split(".")[0] === key);
      for (const control of controlsIn(form)) {
        control.ariaInvalid = control === asked ? "true" : null;
        if (control === asked) control.setAttribute("aria-describedby", reason);
        else control.removeAttribute("aria-describedby");
      }
      element.open ||= Boolean(asked);
      asked?.focus();
    },
  };
}
