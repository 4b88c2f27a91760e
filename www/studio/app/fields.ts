// Form controls that stand for flags, and the arguments that they make.

import { h } from "../lib/dom.js";

type Control = HTMLInputElement | HTMLSelectElement;

export interface Flag {
  flag: string;
  /** For a flag that takes `KEY=VALUE`. */
  key?: string;
  /** For a flag that may be repeated: what parts its values. */
  separator?: RegExp;
}

const flags = new WeakMap<Element, Flag>();

/** A labelled control. It names its flag, since the command line's messages do. */
export function field(label: string, flag: Flag, control: Control): HTMLElement {
  flags.set(control, flag);
  control.name = flag.key ? `${flag.flag}.${flag.key}` : flag.flag;
  const text = h("span", {}, label, !flag.key && " ", !flag.key && h("code", {}, `--${flag.flag}`));
  return control.type === "checkbox"
    ? h("label", { class: "check" }, control, text)
    : h("label", { class: "field" }, text, control);
}

export const textInput = (placeholder: string) =>
  h("input", { type: "text", placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });

export const controlsIn = (parent: Element) => [...parent.querySelectorAll<Control>("input, select")];

/** The arguments for the fields within `parent`. An empty one leaves its flag to the default. */
export function argumentsIn(parent: Element): string[] {
  return controlsIn(parent).flatMap((control) => {
    const known = flags.get(control);
    if (!known || control.closest("[hidden]:not(.view)")) return [];
    if (control.type === "checkbox") return control.matches(":checked") ? `--${known.flag}` : [];
    const values = known.separator ? control.value.split(known.separator) : [control.value];
    const given = values.map((value) => value.trim()).filter(Boolean);
    return given.map((value) => `--${known.flag}=${known.key ? `${known.key}=` : ""}${value}`);
  });
}

/** The command as a POSIX shell takes it. */
export function commandLine(command: string, args: string[]): string {
  const quoted = (word: string) =>
    /^[\w./:,=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const words = args.flatMap((arg) => /^(--[\w-]+)=([^-].*)$/s.exec(arg)?.slice(1) ?? arg);
  return ["npx hushrec", command, ...words.map(quoted)].join(" ");
}
