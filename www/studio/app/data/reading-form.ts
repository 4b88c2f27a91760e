// The options that say how files are read, as a form.

import { h, options } from "../../lib/dom.js";
import type { Choices, Options } from "../../types.js";
import { changesIn, checkbox, choice, controlsIn, field, keysIn, showIn, textInput } from "../fields.js";
import { holds, type Role } from "../project/inputs.js";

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
  const suggest = (columns: string[]) => names.replaceChildren(...options([...new Set(columns)]));
  return { element, suggest };
}

export function readingForm(choices: Choices, submit: (apply: (settings: Options) => Options) => void) {
  let shown: Options = {};
  const events = columnFields("Columns of the events, by name or number", "column", choices.eventRoles);
  const items = columnFields(
    "Columns of the catalogue",
    "item-column",
    choices.itemRoles,
    field("Also publish", { key: "attribute", kind: "list" }, textInput("Such as fabric")),
  );
  const encodings = h("datalist", { id: "encodings" }, ...options(ENCODINGS));
  const encoding = suggesting(encodings, "utf-8");
  const orders = choice("Automatic", [
    ["dmy", "Day first"],
    ["mdy", "Month first"],
  ]);
  const site = fieldset("Site", undefined, field("Served at", { key: "base" }, textInput("From its links")));
  const form = h(
    "form",
    { class: "stack" },
    events.element,
    items.element,
    fieldset(
      "Files",
      undefined,
      field("Format", { key: "format" }, choice("Automatic", choices.formats)),
      field("Encoding", { key: "encoding" }, encoding),
      field("Dates", { key: "date-order" }, orders),
      field("Ratings", { key: "rating-scale" }, textInput("Such as 1,10")),
      field("Weights", { key: "weight", kind: "pairs" }, textInput("Such as share=2, save=3")),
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
      field("Leave out made-up profiles", { key: "drop-fakes" }, checkbox()),
    ),
    encodings,
    h("div", { class: "actions" }, h("button", { class: "button primary", id: "read" }, "Read again")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(changesIn(form, shown));
  });
  const element = h("details", { id: "reading" }, h("summary", {}, "How the files are read"), form);

  return {
    element,
    keys: keysIn(form),

    /** Shows the fields that concern the inputs, and any that has a value. */
    show(settings: Options): void {
      showIn(form, settings, shown);
      shown = settings;
      const lacks = (...keys: string[]) => keys.every((key) => !(key in settings));
      events.element.hidden = lacks("events", "column");
      items.element.hidden = lacks("items", "item-column", "attribute");
      site.hidden = lacks("site", "events", "base");
    },

    /** Offers the names of these columns. */
    suggest(inputs: { role: Role; columns: string[] }[]): void {
      const of = (key: Role) => inputs.flatMap(({ role, columns }) => (holds(role, key) ? columns : []));
      events.suggest(of("events"));
      items.suggest(of("items"));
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
