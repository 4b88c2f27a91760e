import { h } from "../../lib/dom.js";
import type { Setting } from "../../types.js";
import { choice, field } from "../fields.js";

/** The field for one setting of an algorithm. */
export function settingField(setting: Setting): HTMLElement {
  const [usual, ...others] = setting.options ?? [];
  const isWhole = setting.kind === "whole";
  const range = { min: isWhole ? 1 : 0, max: setting.max, step: isWhole ? 1 : "any" };
  const control = usual
    ? choice(usual, others)
    : h("input", { type: "number", ...range, placeholder: setting.default ?? "From the data" });
  return field(setting.key, { key: "set", name: setting.key }, control, setting.about);
}
