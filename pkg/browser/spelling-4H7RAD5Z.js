import {
  KIND_STRINGS
} from "./chunk-5PQY46KA.js";
import {
  RATE_STRINGS
} from "./chunk-YW3RREIR.js";
import {
  PRIVACY_STRINGS
} from "./chunk-BGWMHNWQ.js";
import {
  REPORT_STRINGS
} from "./chunk-6LXFKRXR.js";
import {
  ONBOARD_STRINGS
} from "./chunk-I5OPHYAB.js";
import {
  ROW_STRINGS
} from "./chunk-S6V2OUME.js";
import {
  parsed,
  sharedStrings
} from "./chunk-W3VWRJGW.js";
import "./chunk-4POCYI6M.js";
import {
  misspelling,
  nearest
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/english.ts
var ENGLISH = {
  "hush-rec": { ...ROW_STRINGS, ...KIND_STRINGS },
  "hush-rate": RATE_STRINGS,
  "hush-onboard": ONBOARD_STRINGS,
  "hush-privacy": { ...PRIVACY_STRINGS, ...REPORT_STRINGS }
};

// www/src/elements/spelling/index.ts
var NEEDS = {
  cart: 'kind="together"',
  seen: 'a kind other than "recent"',
  max: 'kind="stars"'
};
var FILTERS = ["only", "not", "min", "max"];
var UNREFLECTED = /^(is|key|ref|exportparts|xmlns|elementtiming|item(scope|prop|type|id|ref)|on(?!ly)[a-z]+|defer-hydration)$/;
var warned = /* @__PURE__ */ new Set();
function warn(owner, text) {
  const message = `${owner ? `<${owner.localName}>` : "data-hushrec-strings"}: ${text}`;
  if (!warned.has(message)) console.warn(message);
  warned.add(message);
}
function isGlobal(name) {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === name) return true;
  return UNREFLECTED.test(name);
}
function checkKey(owner, prefix, key, keys) {
  if (keys.includes(key)) return;
  const meant = nearest(key, keys);
  warn(
    owner,
    meant ? misspelling(prefix + key, prefix + meant).message : `\`${prefix}${key}\` is not a string's key`
  );
}
function filterMeant(name) {
  const [, test = "", attribute] = /^([a-z]+)[-_](.+)/.exec(name) ?? [];
  const meant = nearest(test, FILTERS, true);
  return meant && `${meant}-${attribute}`;
}
function checkQuery(owner) {
  const query = Object(parsed(owner.getAttribute("query"), "query", '{"diversity":0.3}'));
  for (const field of ["count", "item", "history"].filter((field2) => field2 in query)) {
    const advice = field === "history" ? "call recommend()" : `use the attribute \`${field}\``;
    warn(owner, `\`${field}\` is not read from \`query\`; ${advice}`);
  }
}
function checkAttribute({ owner, name, known }) {
  const bare = name.replace(/^data-/, "");
  if (owner.matches("script")) {
    warn(owner, `\`${name}\` is not read here; put \`${bare}\` on <hush-rec>`);
  } else if (name === "query" && known.includes(name)) {
    checkQuery(owner);
  } else if (name in NEEDS && known.includes(name)) {
    warn(owner, `\`${name}\` does nothing here; it needs ${NEEDS[name]}`);
  } else if (name === "consent") {
    const value = `${owner.getAttribute(name)}`;
    const meant = nearest(value, ["required", "granted"]);
    if (meant) warn(owner, `\`consent="${value}"\` counts as "required"; did you mean "${meant}"?`);
  } else if (bare !== name) {
    if (!owner.hasAttribute(bare)) warn(owner, misspelling(name, bare).message);
  } else if (name.startsWith("text-")) {
    checkKey(owner, "text-", name.slice("text-".length), Object.keys(ENGLISH[owner.localName] ?? {}));
  } else if (!isGlobal(name)) {
    const meant = owner.matches("hush-rec") && filterMeant(name) || nearest(name, known);
    if (meant) throw misspelling(name, meant);
    warn(owner, `\`${name}\` is not known here, and does nothing; use ${known.join(", ")}`);
  }
}
var check = (suspects) => {
  for (const key in sharedStrings())
    checkKey(void 0, "", key, Object.values(ENGLISH).flatMap(Object.keys));
  suspects.forEach(checkAttribute);
};
export {
  check
};
