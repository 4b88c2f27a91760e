// Times in words.

import { create } from "./dom.js";

/** Each unit with its length in seconds, the longest first. */
const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Some pages have an invalid language tag, such as "en_US". They get the browser's language. */
function localesOf(lang: string | undefined): string[] {
  try {
    return Intl.getCanonicalLocales(lang);
  } catch {
    return [];
  }
}

/** Such as "3 days ago", kept apart from the direction of the text around it. Never less than a minute. */
export function ago(time: number, lang: string | undefined): HTMLElement {
  const seconds = Math.max((Date.now() - time) / 1000, 60);
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? UNITS[4];
  const format = new Intl.RelativeTimeFormat(localesOf(lang));
  return create("bdi", {}, format.format(-Math.floor(seconds / length), unit));
}

/** Such as "3 seconds" or "2 minutes", kept apart from the direction of the text around it. */
export function duration(seconds: number, lang: string | undefined): HTMLElement {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", 1];
  const format = new Intl.NumberFormat(localesOf(lang), { style: "unit", unit, unitDisplay: "long" });
  return create("bdi", {}, format.format(Math.round(seconds / length)));
}
