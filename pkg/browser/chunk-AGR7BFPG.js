// www/src/nearest.ts
var letters = (name) => name.toLowerCase().replace(/[^a-z]/g, "");
function isWithin(a, b, edits) {
  if (a[0] === b[0]) return !a || isWithin(a.slice(1), b.slice(1), edits);
  const [restA, restB] = [a.slice(1), b.slice(1)];
  const rests = [
    [restA, b],
    [a, restB],
    [restA, restB]
  ];
  if (a[0] === b[1] && a[1] === b[0]) rests.push([a.slice(2), b.slice(2)]);
  return edits > 0 && rests.some(([a2, b2]) => isWithin(a2, b2, edits - 1));
}
function nearest(given, names, isStrict = false) {
  const a = letters(given);
  const tests = [
    (b) => a === b,
    (b) => isWithin(a, b, 1),
    (b) => b.length > 5 && isWithin(a, b, 2),
    (b) => a.length > 2 && (a.includes(b) || b.includes(a))
  ];
  return tests.slice(0, isStrict ? 2 : 4).flatMap((test) => names.filter((name) => test(letters(name))))[0];
}

// www/src/errors.ts
var CODES = ["input", "model"];
var HushrecError = class extends Error {
  constructor(code, message, options) {
    super(message, options);
    this.code = code;
    this.reason = options?.reason;
  }
  code;
  name = "HushrecError";
  /** After a redeploy the error may come from another release's copy of this class. */
  static [Symbol.hasInstance](value) {
    return value instanceof Error && value.name === "HushrecError";
  }
};
var typed = (error, code, context) => error instanceof HushrecError ? error : new HushrecError(code, `${context}: ${error}`, { cause: error });
function typedFromWasm(error, code, context) {
  const isOwn = error instanceof Error && "code" in error && CODES.includes(error.code);
  return isOwn && !(error instanceof HushrecError) ? new HushrecError(error.code, error.message) : typed(error, code, context);
}
function engineCall(work) {
  try {
    return work();
  } catch (error) {
    throw typedFromWasm(error, "runtime", "the engine failed");
  }
}
var isForFullEngine = (error) => error.cause?.code === "full-engine";
var reporterOf = (options) => options.onError ?? ((error) => console.warn("hushrec:", error));
function wasmRefused(error) {
  const cause = /CSP|Content.Security|unsafe-eval/i.test(`${error}`) ? "add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy" : "hushrec needs WebAssembly with SIMD";
  return typed(error, "runtime", `WebAssembly cannot run here; ${cause}`);
}
var misspelling = (given, meant) => new HushrecError("input", `\`${given}\` is not known here; did you mean \`${meant}\`?`);
function refuseUnknown(object, fields, prefix = "") {
  for (const field in object) {
    if (fields.includes(field)) continue;
    const meant = nearest(field, fields);
    throw meant ? misspelling(prefix + field, meant) : new HushrecError("input", `\`${prefix}${field}\` is not known here; use ${fields.join(", ")}`);
  }
}
function requireObject(value, field, what = "an object") {
  if (typeof value !== "object" || value === null) throw expected(field, what);
}
function expected(field, what) {
  return new HushrecError("input", `\`${field}\` must be ${what}`);
}

// www/src/changes.ts
function announce(store) {
  dispatchEvent(new Event(store));
}
function subscribe(store, listener) {
  const notify = () => listener();
  addEventListener(store, notify);
  return () => removeEventListener(store, notify);
}

// www/src/page-state.ts
function page() {
  const [shared, key] = [globalThis, /* @__PURE__ */ Symbol.for("hushrec")];
  shared[key] ??= {
    start: Date.now(),
    stores: /* @__PURE__ */ new Set(),
    memories: /* @__PURE__ */ new Map(),
    elements: /* @__PURE__ */ new Set(),
    consents: /* @__PURE__ */ new WeakMap(),
    erased: {},
    resumed: {}
  };
  return shared[key];
}
function announceAll() {
  for (const name of page().stores) announce(name);
}
function turnOn(flag) {
  if (page()[flag]) return;
  page()[flag] = true;
  announceAll();
}
var LOADING = "hushrec-loading";
function startLoading() {
  if (page().needsEngine) return;
  page().needsEngine = true;
  announce(LOADING);
}
function addressOf({ pathname, search }) {
  const isTelling = (parameter) => page().parameters?.includes(`${parameter.split("=")[0]}`);
  const query = search.slice(1).split("&").filter(isTelling).join("&");
  return query ? `${pathname}?${query}` : pathname;
}
var storeOf = (site) => `hushrec:${site}`;
var withSubsites = (name) => name.replace(/^(hushrec:)\/$|(\/)$/, "$1$2*");
var covers = (scope, name) => scope.endsWith("*") ? name.startsWith(scope.slice(0, -1)) : name === scope;
var latest = (times, name) => Math.max(0, ...Object.entries(times).map(([scope, time]) => covers(scope, name) ? time : 0));

export {
  nearest,
  HushrecError,
  typed,
  typedFromWasm,
  engineCall,
  isForFullEngine,
  reporterOf,
  wasmRefused,
  misspelling,
  refuseUnknown,
  requireObject,
  expected,
  announce,
  subscribe,
  page,
  announceAll,
  turnOn,
  LOADING,
  startLoading,
  addressOf,
  storeOf,
  withSubsites,
  covers,
  latest
};
