import {
  create
} from "./chunk-4POCYI6M.js";
import {
  addressOf,
  expected,
  page
} from "./chunk-AGR7BFPG.js";

// www/src/elements/attributes.ts
var itemOf = (element) => (element.getAttribute("item") ?? addressOf(location)) || void 0;
function choiceOf(element, name, choices) {
  const value = element.getAttribute(name) || choices[0];
  if (!choices.includes(value)) throw expected(name, `one of ${choices.filter(Boolean).join(", ")}`);
  return value;
}
var isOn = (element, name) => choiceOf(element, name, ["on", "off"]) === "on";
function wholeNumberOf(element, name, fallback, most) {
  const value = Number(element.getAttribute(name) ?? fallback);
  if (!(Number.isInteger(value) && value >= 0 && value <= most))
    throw expected(name, `a whole number up to ${most}`);
  return value;
}
function parsed(text, name, example) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    throw expected(name, `JSON, such as ${example}`);
  }
}
function listOf(element, name) {
  const text = element.getAttribute(name)?.trim() ?? "";
  if (text[0] === "[") return parsed(text, name, '["a","b"]').map(String);
  return text.split(/\s*,\s*/).filter(Boolean);
}

// www/src/elements/locale.ts
function withHosts(element) {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? [element, ...withHosts(root.host)] : [element];
}
function langOf(element) {
  const marked = withHosts(element).flatMap((inner) => inner.closest("[lang]") ?? [])[0];
  return marked?.getAttribute("lang")?.trim().split(/[.@]/)[0]?.replaceAll("_", "-") || void 0;
}
function localesOf(element) {
  try {
    return Intl.getCanonicalLocales([langOf(element) ?? "en", "en"]);
  } catch {
    return ["en"];
  }
}
var listed = (values, element) => new Intl.ListFormat(localesOf(element), { style: "narrow" }).format(values);

// www/src/elements/strings.ts
var sharedJson = () => document.querySelector("script[data-hushrec-strings]")?.textContent;
var sharedStrings = () => parsed(sharedJson(), "data-hushrec-strings", '{"undo":"Annuler"}');
var translationOf = (element) => page().translations?.get(element);
function wordingOf(element) {
  const own = [...element.attributes].filter(({ name }) => name.startsWith("text-"));
  const texts = own.map(({ name, value }) => [name, value]);
  return JSON.stringify([langOf(element), !translationOf(element), sharedJson(), texts]);
}
function stringsOf(element, english, translation = translationOf(element)) {
  const [shared, pageLang] = [sharedStrings(), langOf(element) ?? ""];
  const replacement = (key) => element.getAttribute(`text-${key}`) ?? shared?.[key] ?? void 0;
  function translate(key, values = {}) {
    const text = replacement(key) ?? translation?.[key];
    const isInPageLang = text !== void 0 || /^en(-|$)/i.test(pageLang);
    function fill(name) {
      const value = values[name] ?? "";
      if (typeof value === "number") return value.toLocaleString(isInPageLang ? localesOf(element) : "en");
      if (typeof value !== "string") value.lang ||= pageLang;
      return value;
    }
    const pieces = `${text ?? english[key]}`.split(/\{(\w+)\}/);
    const filled = pieces.map((piece, index) => index % 2 ? fill(piece) : piece);
    return create("bdi", { lang: isInPageLang ? pageLang : "en" }, ...filled);
  }
  return Object.assign(translate, { isReplaced: (key) => replacement(key) !== void 0 });
}
function nameControl(control, label, subject) {
  control.lang = label.lang;
  control.setAttribute("aria-label", `${label.textContent}${subject === void 0 ? "" : `: ${subject}`}`);
  return control;
}
var quoted = (title) => create("q", { dir: "auto" }, title);

export {
  itemOf,
  choiceOf,
  isOn,
  wholeNumberOf,
  parsed,
  listOf,
  withHosts,
  langOf,
  localesOf,
  listed,
  sharedStrings,
  wordingOf,
  stringsOf,
  nameControl,
  quoted
};
