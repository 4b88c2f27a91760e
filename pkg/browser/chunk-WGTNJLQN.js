import {
  langOf,
  withHosts
} from "./chunk-W3VWRJGW.js";
import {
  downloadRuntimeFile
} from "./chunk-CTA7MXEE.js";
import {
  buildIn
} from "./chunk-JWN5Z4RV.js";
import {
  download
} from "./chunk-MTORXEOI.js";
import {
  page
} from "./chunk-AGR7BFPG.js";
import {
  define_LOCALE_TAGS_default
} from "./chunk-ZTTKJBSQ.js";

// www/src/elements/load-locale.ts
var TIMEOUT = 5e3;
var loadings = /* @__PURE__ */ new Map();
function lookUp(tag) {
  if (Object.hasOwn(define_LOCALE_TAGS_default, tag)) return define_LOCALE_TAGS_default[tag];
  return tag.includes("-") ? lookUp(tag.slice(0, tag.lastIndexOf("-"))) : void 0;
}
async function downloadLocale(locale, model) {
  const name = `${"locale-dd290a8ec81d-"}${locale}.json`;
  const building = model && buildIn(model).catch(() => void 0);
  try {
    return await downloadRuntimeFile(name);
  } catch (error) {
    const paths = (await building)?.manifest.runtime ?? [];
    const path = paths.find((path2) => path2.replace(/^runtime\/locale-\w+-/, "") === `${locale}.json`);
    if (!path || path.endsWith(name)) throw error;
    return download(new URL(path, model), "runtime");
  }
}
function startLoading(locale, element, page2) {
  let isOverdue = false;
  async function fetchFile() {
    const bytes = await downloadLocale(locale, page2.recommenders.placeOf(element).model);
    loading.file = JSON.parse(new TextDecoder().decode(bytes));
    if (isOverdue) page2.refresh();
  }
  const fetching = fetchFile().catch(
    (error) => console.warn(`hushrec: the strings for "${locale}" cannot be loaded, so English is shown.`, error)
  );
  const overdue = new Promise((resolve) => setTimeout(resolve, TIMEOUT)).then(() => {
    isOverdue = true;
  });
  const loading = { ready: Promise.race([fetching, overdue]) };
  loadings.set(locale, loading);
  return loading;
}
async function fileOf(name, element, page2) {
  const loading = loadings.get(name) ?? startLoading(name, element, page2);
  await loading.ready;
  return loading.file;
}
async function loadReportStrings(element, page2) {
  const locale = lookUp(langOf(element)?.toLowerCase() ?? "");
  return locale ? (await fileOf("reports", element, page2))?.[locale] : void 0;
}
async function loadLocale(element, page2) {
  const changes = { subtree: true, attributeFilter: ["lang"], attributeOldValue: true };
  for (const inner of withHosts(element)) page2.observer.observe(inner.getRootNode(), changes);
  const lang = langOf(element);
  const locale = lookUp(lang?.toLowerCase() ?? "");
  const file = await (locale ? fileOf(locale, element, page2) : void 0);
  if (langOf(element) !== lang) return;
  const state = page();
  state.translations ??= /* @__PURE__ */ new WeakMap();
  state.translations.set(element, file?.[element.localName]);
}

export {
  loadReportStrings,
  loadLocale
};
