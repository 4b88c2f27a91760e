import {
  typed
} from "./chunk-AGR7BFPG.js";

// www/src/elements/dom.ts
function create(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== void 0) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}
function webUrl(url) {
  try {
    return url && /^https?:$/.test(new URL(url, document.baseURI).protocol) ? url : void 0;
  } catch {
    return void 0;
  }
}
var linkTo = ({ title, url }) => create("a", { part: "link", href: webUrl(url), dir: "auto" }, title);
var sheets = /* @__PURE__ */ new Map();
function sheetOf(css) {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  return sheet;
}
function adopt(root, css) {
  root.adoptedStyleSheets = [.../* @__PURE__ */ new Set([...root.adoptedStyleSheets, sheetOf(css)])];
}
function emit(target, name, detail, cancelable = false) {
  return target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable }));
}
function report(element, cause) {
  const error = typed(cause, "runtime", "the element failed");
  console.error(`<${element.localName}>:`, error);
  emit(element, "hush-error", { error });
}
var hasFocus = (element) => element.contains(element.getRootNode().activeElement);
var isInUse = (element) => element.matches(":hover") || hasFocus(element);
function onRelease(element, listener) {
  for (const name of ["mouseleave", "focusout"]) element.addEventListener(name, () => setTimeout(listener));
}

export {
  create,
  webUrl,
  linkTo,
  adopt,
  emit,
  report,
  hasFocus,
  isInUse,
  onRelease
};
