import {
  localesOf
} from "./chunk-W3VWRJGW.js";
import {
  create
} from "./chunk-4POCYI6M.js";

// www/src/elements/time.ts
var UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60]
];
function ago(time, element) {
  const seconds = Math.max((Date.now() - time) / 1e3, 60);
  const [unit, length] = UNITS.find(([, length2]) => seconds >= length2) ?? UNITS[4];
  const format = new Intl.RelativeTimeFormat(localesOf(element));
  const text = format.format(-Math.floor(seconds / length), unit);
  return create("bdi", { lang: format.resolvedOptions().locale }, text);
}
function amountOf(count, unit, element) {
  const format = new Intl.NumberFormat(localesOf(element), { style: "unit", unit, unitDisplay: "long" });
  return create("bdi", { lang: format.resolvedOptions().locale }, format.format(count));
}
function duration(seconds, element) {
  const [unit, length] = UNITS.find(([, length2]) => seconds >= length2) ?? ["second", 1];
  return amountOf(Math.round(seconds / length), unit, element);
}

export {
  ago,
  amountOf,
  duration
};
