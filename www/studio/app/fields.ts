// Form controls that stand for keys of `hushrec.toml`.

import { h, message, options } from "../lib/dom.js";
import type { Options, Value } from "../types.js";
import { tableOf, textsOf, valueAt, withValue } from "./project/settings.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What a control sets. */
export interface Target {
  key: string;
  /** For a key that takes a table: the name within it. */
  name?: string;
  /** The members of a list or of pairs have a line each, or else commas between them. */
  kind?: "list" | "pairs" | "json";
}

const targets = new WeakMap<Element, Target>();

/** A labelled control. It shows its key as a flag, since the library's messages do. */
export function field(label: string, target: Target, control: Control, note?: string): HTMLElement {
  const { key, name } = target;
  targets.set(control, target);
  control.name = name ? `${key}.${name}` : key;
  const text = h("span", {}, label, !name && label && " ", !name && h("code", {}, `--${key}`));
  const about = note && h("span", { class: "note" }, ...message(note));
  return control.type === "checkbox"
    ? h("label", { class: "check" }, control, h("span", {}, text, about))
    : h("label", { class: "field" }, text, control, about);
}

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
export const textInput = (placeholder: string) => h("input", { type: "text", placeholder, ...AS_TYPED });
export const textArea = (placeholder: string) => h("textarea", { rows: 3, placeholder, ...AS_TYPED });
export const checkbox = () => h("input", { type: "checkbox" });
export const choice = (usual: string, others: Parameters<typeof options>[0]) =>
  h("select", {}, ...options([["", usual], ...others]));

export const controlsIn = (parent: Element) => [
  ...parent.querySelectorAll<Control>("input, select, textarea"),
];

const pathOf = ({ key, name }: Target) => (name ? [key, name] : [key]);
const separatorOf = (control: Control) => (control.type === "textarea" ? "\n" : ", ");
const textIn = (control: Control) =>
  control.type === "checkbox" ? (control.matches(":checked") ? "on" : "") : control.value.trim();

/** What a control shows for these settings. */
function textFor(control: Control, target: Target, settings: Options): string {
  const value = valueAt(settings, pathOf(target));
  if (control.type === "checkbox") return value ? "on" : "";
  if (value === undefined || typeof value === "boolean") return "";
  if (target.kind === "json") return JSON.stringify(value);
  const pairs = Object.entries(tableOf(value)).map((pair) => pair.join("="));
  return (target.kind === "pairs" ? pairs : textsOf(value)).join(separatorOf(control));
}

const typed = (text: string) =>
  `${Number(text)}` === text && Number.isFinite(Number(text)) ? Number(text) : text;

/** What cannot be read stays text, so that the library says what is wrong with it. */
function valueIn(control: Control, { kind }: Target): Value | undefined {
  const text = textIn(control);
  // `false` lets the keys that need this one stay.
  if (control.type === "checkbox") return Boolean(text);
  if (!text) return undefined;
  if (!kind) return typed(text);
  if (kind === "json") {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  const members = text
    .split(control.type === "textarea" ? "\n" : ",")
    .flatMap((member) => member.trim() || []);
  if (kind === "list" || members.some((member) => !member.includes("="))) return members;
  const pairs = members.map((member) => member.split(/\s*=\s*(.*)/s));
  return Object.fromEntries(pairs.map(([name = "", value = ""]) => [name, typed(value)]));
}

const fieldsIn = (parent: Element) =>
  [parent as Control, ...controlsIn(parent)].flatMap((control) => {
    const target = targets.get(control);
    return target ? { control, target } : [];
  });

/** Shows the settings in the fields within `parent`. One that has not changed since `shown` keeps what is being typed. */
export function showIn(parent: Element, settings: Options, shown?: Options): void {
  for (const { control, target } of fieldsIn(parent)) {
    const text = textFor(control, target, settings);
    if (shown && text === textFor(control, target, shown)) continue;
    if (control.type === "checkbox") (control as HTMLInputElement).checked = Boolean(text);
    else control.value = text;
  }
}

/** Reads the fields at or within `parent` now, and returns what puts those that were changed into settings. */
export function changesIn(parent: Element, shown: Options = {}): (settings: Options) => Options {
  const changes = fieldsIn(parent)
    .filter(({ control, target }) => textIn(control) !== textFor(control, target, shown))
    .map(({ control, target }) => ({ path: pathOf(target), value: valueIn(control, target) }));
  return (settings) =>
    changes.reduce((changed, { path, value }) => withValue(changed, path, value), settings);
}

/** The options that the fields within `parent` set. An empty field leaves its key to the default. */
export const optionsIn = (parent: Element): Options => changesIn(parent)({});

export const keysIn = (parent: Element) => fieldsIn(parent).map(({ target }) => target.key);
