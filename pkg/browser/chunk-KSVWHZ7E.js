import {
  HushrecError,
  misspelling,
  nearest,
  page
} from "./chunk-AGR7BFPG.js";

// www/src/store/markup.ts
var SETTINGS = ["consent", "storage", "retention-days", "respect-gpc"];
var FOREIGN = /^(_|content|(aria|x|v|ng|hx)-)|[:@.[(*#]/;
var all = (selector) => [...globalThis.document?.querySelectorAll(selector) ?? []];
var elements = () => (
  // When `innerHTML` replaces an element, the new one is connected before the old one's callback has run.
  [.../* @__PURE__ */ new Set([...all("hush-rec,hush-rate,hush-privacy,hush-onboard"), ...page().elements])].filter(
    ({ isConnected }) => isConnected
  )
);
var scripts = () => all('script[src*="hushrec.js"]');
function settingOf(element, name) {
  const bare = name.replace(/^data-/, "");
  if (/^(only|not|min|max|text)-/.test(name) || FOREIGN.test(bare)) return void 0;
  const isOnScript = element.matches("script");
  const setting = !isOnScript && bare.includes("consent") && (bare === name || element.getAttribute(name) === "required") ? "consent" : nearest(bare.replace(/^hush(rec)?-/, ""), SETTINGS, isOnScript || bare !== name);
  return bare !== name && element.hasAttribute(`${setting}`) ? void 0 : setting;
}
function misspelt() {
  for (const element of [...elements(), ...scripts()]) {
    for (const name of element.getAttributeNames()) {
      const setting = settingOf(element, name);
      if (setting && element.matches("script"))
        return new HushrecError(
          "input",
          `\`${name}\` is not read on the script; put \`${setting}\` on <hush-rec>`
        );
      if (setting && setting !== name) return misspelling(name, setting);
    }
  }
  return void 0;
}

export {
  SETTINGS,
  FOREIGN,
  elements,
  scripts,
  misspelt
};
