var __defProp = Object.defineProperty;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __export = (target, all2) => {
  for (var name in all2)
    __defProp(target, name, { get: all2[name], enumerable: true });
};

// <define:RERANK_FIELDS>
var define_RERANK_FIELDS_default;
var init_define_RERANK_FIELDS = __esm({
  "<define:RERANK_FIELDS>"() {
    define_RERANK_FIELDS_default = ["diversity", "novelty", "serendipity", "calibration", "subProfiles", "minConfidence", "pin", "boost", "bury", "atMost", "tradeOff", "context", "group", "friends", "sequence", "due", "ask", "seed"];
  }
});

// <define:SHARDED_FIELDS>
var init_define_SHARDED_FIELDS = __esm({
  "<define:SHARDED_FIELDS>"() {
  }
});

// www/src/nearest.ts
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
var letters;
var init_nearest = __esm({
  "www/src/nearest.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    letters = (name) => name.toLowerCase().replace(/[^a-z]/g, "");
  }
});

// www/src/errors.ts
function typed(error, code, context) {
  if (error instanceof HushrecError) return error;
  if (error instanceof Error && "code" in error && CODES.includes(error.code)) {
    return new HushrecError(error.code, error.message);
  }
  return new HushrecError(code, `${context}: ${error}`, { cause: error });
}
function engineCall(work) {
  try {
    return work();
  } catch (error) {
    throw typed(error, "runtime", "the engine failed");
  }
}
function wasmRefused(error) {
  const cause = /CSP|Content.Security|unsafe-eval/i.test(`${error}`) ? "add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy" : "hushrec needs WebAssembly with SIMD";
  return typed(error, "runtime", `WebAssembly cannot run here; ${cause}`);
}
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
var CODES, HushrecError, isForFullEngine, reporterOf, misspelling;
var init_errors = __esm({
  "www/src/errors.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_nearest();
    CODES = ["input", "model"];
    HushrecError = class extends Error {
      constructor(code, message, options) {
        super(message, options);
        this.code = code;
        this.reason = options?.reason;
      }
      code;
      name = "HushrecError";
      /** Set where the code is `storage`. */
      reason;
      /** After a redeploy the error may come from another release's copy of this class. */
      static [Symbol.hasInstance](value) {
        return value instanceof Error && value.name === "HushrecError";
      }
    };
    isForFullEngine = (error) => error.cause?.code === "full-engine";
    reporterOf = (options) => options.onError ?? ((error) => console.warn("hushrec:", error));
    misspelling = (given, meant) => new HushrecError("input", `\`${given}\` is not known here; did you mean \`${meant}\`?`);
  }
});

// www/src/assets.ts
async function download(url, code, cache) {
  const missing = (answer) => new HushrecError(code, `${url} answered ${answer}; ${MISSING_ADVICE}`);
  let isRefused = false;
  async function ask(credentials) {
    const response = await fetch(url, { cache, credentials }).catch(async (error) => {
      isRefused = (await fetch(url, { cache, credentials, method: "HEAD", redirect: "manual" })).status === 0;
      throw error;
    });
    isRefused = response.status > 399 && response.status < 404;
    if (!response.ok) throw missing(response.status);
    const bytes = new Uint8Array(await response.arrayBuffer());
    isRefused = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
    if (isRefused) throw missing("with an HTML page");
    return bytes;
  }
  try {
    return await ask("omit").catch((error) => {
      if (!isRefused || isForeign(url)) throw error;
      return ask("same-origin");
    });
  } catch (error) {
    const advice = isForeign(url) ? " (another origin must send Access-Control-Allow-Origin, for CORS)" : "";
    throw typed(error, code, `${url} cannot be fetched${advice}`);
  }
}
var smallEngineUrl, fullEngineUrl, trainerUrl, workerUrl, isForeign, MISSING_ADVICE, imported;
var init_assets = __esm({
  "www/src/assets.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_errors();
    smallEngineUrl = () => new URL("./studio/site/runtime/engine-b2160f5d68b0.wasm", import.meta.url);
    fullEngineUrl = () => new URL("./studio/site/runtime/engine-full-c7777c332b47.wasm", import.meta.url);
    trainerUrl = () => new URL("./studio/site/runtime/trainer-4b33ac203933.wasm", import.meta.url);
    workerUrl = () => new URL("./studio/site/runtime/worker-c9f3cece4489.js", import.meta.url);
    isForeign = (url) => url.origin !== globalThis.location?.origin;
    MISSING_ADVICE = "reload the page, or check that it was deployed";
    imported = (name, importing) => importing.catch((error) => {
      throw typed(error, "runtime", `${name} cannot be imported; ${MISSING_ADVICE}`);
    });
  }
});

// www/src/store/shorten.ts
function shorten(history2, strengthOf) {
  if (history2.length <= SHORT) return history2;
  const older = history2.slice(0, -NEWEST).map(eventOf);
  const [latest2, strongest] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  for (const [index, event] of older.entries()) {
    const { type, item, value, reading } = event;
    const key = `${type ?? "view"}\0${item}\0${strengthOf ? "" : [value, reading && (reading.words ?? 0)]}`;
    const best = older[strongest.get(key) ?? index] ?? event;
    if (!isStronger(best, event, strengthOf ?? secondsOf)) strongest.set(key, index);
    latest2.set(key, index);
  }
  const chosen = /* @__PURE__ */ new Set([...latest2.values(), ...strongest.values()]);
  const kept = history2.filter((_, index) => index >= older.length || chosen.has(index));
  let excess = kept.length - MAX_LENGTH;
  return kept.filter((entry) => (eventOf(entry).type ?? "view") !== "view" || excess-- <= 0).slice(-MAX_LENGTH);
}
var SHORT, NEWEST, MAX_LENGTH, isStronger, secondsOf, eventOf;
var init_shorten = __esm({
  "www/src/store/shorten.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    SHORT = 2e3;
    NEWEST = 500;
    MAX_LENGTH = 2e5;
    isStronger = (event, other, strengthOf) => (event.value !== other.value || event.reading !== other.reading) && strengthOf(event) > strengthOf(other);
    secondsOf = ({ reading }) => reading?.seconds ?? 0;
    eventOf = (entry) => typeof entry === "string" ? { item: entry } : entry ?? {};
  }
});

// www/src/store/records.ts
async function readList(tx, name) {
  const events = [];
  for (let index = 0; ; index++) {
    const batch = await tx.get(`${name}/${index}`);
    if (!batch) return events;
    events.push(...batch);
  }
}
async function writeList(tx, name, events, unchanged = 0) {
  for (let index = Math.floor(unchanged / BATCH); ; index++) {
    const batch = events.slice(index * BATCH, (index + 1) * BATCH);
    if (!batch.length && !await tx.get(`${name}/${index}`)) return;
    await tx.set(`${name}/${index}`, batch.length ? batch : void 0);
  }
}
async function readShortHistory(tx) {
  const stored = await tx.get("digest") ?? [];
  const whole = stored.length === SHORT ? shorten(await readList(tx, "own")) : stored;
  return byTime(whole.concat(await readRecent(tx)));
}
async function readOwn(tx) {
  return byTime((await readList(tx, "own")).concat(await readRecent(tx)));
}
async function readEverything(tx) {
  return (await readList(tx, "imported")).concat(await readOwn(tx));
}
async function wipe(tx) {
  const paused = await tx.get("paused");
  await tx.clear();
  await tx.set("paused", paused);
}
var BATCH, byTime, readRecent;
var init_records = __esm({
  "www/src/store/records.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_shorten();
    BATCH = 2e3;
    byTime = (events) => events.sort((a, b) => a.time - b.time);
    readRecent = async (tx) => await tx.get("recent") ?? [];
  }
});

// www/src/store/view-counts.ts
function raisedTo(view, other, strengthOf) {
  if (!other || !isStronger(other, view, strengthOf)) return view;
  const { value, reading } = other;
  const raised = { ...view, value, reading };
  if (value === void 0) delete raised.value;
  if (!reading) delete raised.reading;
  return raised;
}
function collapseViews(events, isChosen, strengthOf) {
  const result = /* @__PURE__ */ new Map();
  for (const event of events) {
    if (event.type !== "view" || !isChosen(event)) {
      result.set(event, event);
      continue;
    }
    const earlier = result.get(event.item);
    const collapsed = { ...event, count: countOf(event) + (earlier?.count ?? 0) };
    result.delete(event.item);
    result.set(event.item, raisedTo(collapsed, earlier, strengthOf));
  }
  return [...result.values()];
}
function limitViews(events, strengthOf) {
  let excess = events.filter(({ type, count }) => type === "view" && !count).length - MAX_VIEWS;
  return collapseViews(events, ({ count }) => count || excess-- > 0, strengthOf);
}
var MAX_VIEWS, countOf;
var init_view_counts = __esm({
  "www/src/store/view-counts.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_shorten();
    MAX_VIEWS = 1e4;
    countOf = (event) => event.count ?? 1;
  }
});

// www/src/store/history.ts
async function writeHistory(tx, events, strengthOf, recent) {
  const older = events.filter((event) => event !== recent);
  const own = strengthOf ? limitViews(older, strengthOf) : older;
  await writeList(tx, "own", own);
  await tx.set("digest", own[0] && [...shorten(own, strengthOf)]);
  await tx.set("oldest", own[0]?.time);
  await tx.set("recent", recent && [recent]);
  const rows = await tx.get("rows");
  const kept = rows?.kept.filter((row) => events.some(({ item }) => item === row.item));
  await tx.set("rows", rows && kept?.[0] && { ...rows, kept });
}
async function dropFromHistory(tx, matches, strengthOf) {
  const before = await readOwn(tx);
  const after = before.filter((event) => !matches(event));
  if (after.length < before.length) await writeHistory(tx, after, strengthOf);
  return after.length < before.length;
}
async function dropModel(tx) {
  for (const key of ["model", "stamp", "epoch"]) await tx.set(key, void 0);
}
var init_history = __esm({
  "www/src/store/history.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_records();
    init_shorten();
    init_view_counts();
  }
});

// www/src/store/device-model.ts
async function sourceOf(store) {
  const { storage, withheld: withheld2 } = await store.status();
  return storage === "local" && !withheld2 ? store.name : store.read(readEverything, []);
}
async function modelKeeper(store) {
  store.lateConsent.noteUndo(dropModel);
  const epoch = await store.run("readwrite", async (tx) => {
    const epoch2 = await tx.get("epoch") ?? randomName();
    await tx.set("epoch", epoch2);
    return epoch2;
  });
  return (model) => store.run("readwrite", async (tx) => {
    if (await tx.get("epoch") !== epoch) {
      throw new HushrecError("erased", "events were erased during the training; train again");
    }
    await tx.set("model", model);
    await tx.set("stamp", randomName());
  });
}
var randomName;
var init_device_model = __esm({
  "www/src/store/device-model.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_errors();
    init_history();
    init_records();
    randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  }
});

// www/src/training.ts
var training_exports = {};
__export(training_exports, {
  evaluate: () => evaluate,
  train: () => train
});
function startWorker(credentials) {
  const url = workerUrl();
  if (!isForeign(url)) return new Worker(url, { type: "module", credentials });
  const importer = new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" });
  importerUrl ??= URL.createObjectURL(importer);
  return new Worker(importerUrl, { type: "module" });
}
function workerRefused(cause) {
  const advice = `${MISSING_ADVICE} and that CORS and the Content-Security-Policy's worker-src allow it`;
  return new HushrecError("runtime", `the worker ${workerUrl()} cannot run; ${advice}`, { cause });
}
async function runInWorker(task, caller, request) {
  const job = { task, ...await dataOf(caller) };
  const { onProgress, signal, ...options } = request;
  const finished = new AbortController();
  let worker;
  try {
    return await new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      const trainer = download(trainerUrl(), "runtime");
      trainer.catch(reject);
      function start2(credentials) {
        worker?.terminate();
        if (finished.signal.aborted) return;
        try {
          worker = startWorker(credentials);
        } catch (error) {
          reject(workerRefused(error));
          return;
        }
        const started = worker;
        started.onerror = (event) => credentials === "omit" && !isForeign(workerUrl()) ? start2("same-origin") : reject(workerRefused(event));
        started.onmessage = ({ data }) => {
          if ("done" in data) onProgress?.(data.done);
          else if ("result" in data) resolve(data.result);
          else reject(new HushrecError(data.code, data.message, data));
        };
        trainer.then((wasm2) => started.postMessage({ ...job, wasm: wasm2, options })).catch(reject);
      }
      start2("omit");
    });
  } finally {
    finished.abort();
    worker?.terminate();
  }
}
async function dataOf({
  engine,
  store,
  options
}) {
  const { weights, ratingScale } = engine.weights();
  return {
    events: await sourceOf(store),
    items: options.items ?? [],
    weights: { weights: Object.fromEntries(weights), ratingScale }
  };
}
function check(request) {
  if (typeof request !== "object" || request === null) throw expected("options", "an object");
  request.signal?.throwIfAborted();
}
async function train(caller, request) {
  check(request);
  const keep = await modelKeeper(caller.store);
  const [bytes, trained] = await runInWorker("train", caller, request);
  await keep(bytes);
  return trained;
}
async function evaluate(caller, request) {
  check(request);
  return runInWorker("evaluate", caller, request);
}
var importerUrl;
var init_training = __esm({
  "www/src/training.ts"() {
    "use strict";
    init_define_RERANK_FIELDS();
    init_define_SHARDED_FIELDS();
    init_assets();
    init_errors();
    init_device_model();
  }
});

// www/src/index.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/define.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/open.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_assets();

// www/src/engine/choice.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/page-state.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/changes.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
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
function addressOf({ pathname, search }) {
  const isTelling = (parameter) => page().parameters?.includes(`${parameter.split("=")[0]}`);
  const query = search.slice(1).split("&").filter(isTelling).join("&");
  return query ? `${pathname}?${query}` : pathname;
}
var storeOf = (site) => `hushrec:${site}`;
var withSubsites = (name) => name.replace(/^(hushrec:)\/$|(\/)$/, "$1$2*");
var covers = (scope, name) => scope.endsWith("*") ? name.startsWith(scope.slice(0, -1)) : name === scope;
var latest = (times, name) => Math.max(0, ...Object.entries(times).map(([scope, time]) => covers(scope, name) ? time : 0));

// www/src/store/markup.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
init_nearest();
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

// www/src/engine/choice.ts
var requireFullEngine = () => turnOn("needsFullEngine");
function chooseEngineFor(build) {
  if (!build || build.manifest.engine === "full" || build.manifest.shards) requireFullEngine();
}
var asksForFullEngine = (element) => element.matches("hush-onboard,[engine=full]") || define_RERANK_FIELDS_default.some((field) => element.getAttribute("query")?.includes(`"${field}"`));
function needsFullEngine() {
  if (!page().needsFullEngine && elements().some(asksForFullEngine)) requireFullEngine();
  return !!page().needsFullEngine;
}

// www/src/engine/load.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// target/bindings/engine.js
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var Engine = class {
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    EngineFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_engine_free(ptr, 0);
  }
  /**
   * Takes one more step in reading the published model, and returns whether there was one.
   * @returns {boolean}
   */
  advance() {
    const ret = wasm.engine_advance(this.__wbg_ptr);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return ret[0] !== 0;
  }
  /**
   * Refuses an event that must not be stored. The error puts `path` before the name of the field.
   * @param {any} event
   * @param {string} path
   */
  checkEvent(event, path) {
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_checkEvent(this.__wbg_ptr, event, ptr0, len0);
    if (ret[1]) {
      throw takeFromExternrefTable0(ret[0]);
    }
  }
  /**
   * Where the deflated body lies in a file of this length. The page inflates it, and passes it with the file.
   * @param {number} file_length
   * @returns {[start: number, end: number]}
   */
  compressedRange(file_length) {
    const ret = wasm.engine_compressedRange(this.__wbg_ptr, file_length);
    return ret;
  }
  /**
   * The item that an id or a URL means, or `null` if no model knows it.
   * @param {string} id
   * @returns {[id: string, title: string, url: string | null, attributes: [string, string][]] | null}
   */
  item(id) {
    const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_item(this.__wbg_ptr, ptr0, len0);
    return ret;
  }
  /**
   * An engine with no model. `weights` is `{ weights, ratingScale }`, as `open()` takes them.
   * @param {string | null | undefined} root
   * @param {any} weights
   */
  constructor(root, weights) {
    var ptr0 = isLikeNone(root) ? 0 : passStringToWasm0(root, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    var len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_new(ptr0, len0, weights);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    this.__wbg_ptr = ret[0];
    EngineFinalization.register(this, this.__wbg_ptr, this);
    return this;
  }
  /**
   * @param {any} query
   * @param {string} id
   * @returns {number | undefined}
   */
  predict(query, id) {
    const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_predict(this.__wbg_ptr, query, ptr0, len0);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return ret[0] === Number.MAX_SAFE_INTEGER ? void 0 : ret[0];
  }
  /**
   * @param {any} query
   * @returns {any}
   */
  recommend(query) {
    const ret = wasm.engine_recommend(this.__wbg_ptr, query);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return takeFromExternrefTable0(ret[0]);
  }
  /**
   * Without a file, it removes the device's model.
   * @param {Uint8Array | number[] | null} [file]
   * @param {Uint8Array | number[] | null} [body]
   */
  setDeviceModel(file, body) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = isLikeNone(file) ? 0 : passArray8ToWasm0(file, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(body) ? 0 : passArray8ToWasm0(body, wasm.__wbindgen_malloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.engine_setDeviceModel(this.__wbg_ptr, ptr0, len0, ptr1, len1);
    if (ret[1]) {
      throw takeFromExternrefTable0(ret[0]);
    }
  }
  /**
   * Begins to read the published model. [`Self::advance`] does the work.
   * @param {Uint8Array | number[]} file
   * @param {Uint8Array | number[] | null} [body]
   */
  startReading(file, body) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(body) ? 0 : passArray8ToWasm0(body, wasm.__wbindgen_malloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    wasm.engine_startReading(this.__wbg_ptr, ptr0, len0, ptr1, len1);
  }
  /**
   * How much an event's amount or reading time speaks for its item, by which the strongest of its type is found.
   * It goes by the built-in weights, since the store outlasts the owner's.
   * @param {string} kind
   * @param {number | null | undefined} value
   * @param {number | null | undefined} seconds
   * @param {number} words
   * @returns {number}
   */
  strength(kind, value, seconds, words) {
    const val2 = +(isLikeNone(value) ? Number.MAX_SAFE_INTEGER : Math.fround(value));
    const val3 = +(isLikeNone(seconds) ? Number.MAX_SAFE_INTEGER : Math.fround(seconds));
    const val4 = +words;
    const ptr0 = passStringToWasm0(kind, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_strength(this.__wbg_ptr, ptr0, len0, val2, val3, val4);
    return ret;
  }
  /**
   * The weights to train with: `{ weights: [[type, weight]], ratingScale }`.
   * @returns {any}
   */
  weights() {
    const ret = wasm.engine_weights(this.__wbg_ptr);
    return ret;
  }
};
if (void 0) Engine.prototype[void 0] = Engine.prototype.free;
function __wbg_get_imports() {
  const import0 = {
    __proto__: null,
    __wbg___wbindgen_boolean_get_7ad5fa40acd34b97: function(arg0) {
      const v = arg0;
      const ret = typeof v === "boolean" ? v : void 0;
      return isLikeNone(ret) ? 16777215 : ret ? 1 : 0;
    },
    __wbg___wbindgen_is_null_or_undefined_290167c7b4ec06ba: function(arg0) {
      const ret = arg0 == null;
      return ret;
    },
    __wbg___wbindgen_is_object_4d0b3e7add4a4675: function(arg0) {
      const val = arg0;
      const ret = typeof val === "object" && val !== null;
      return ret;
    },
    __wbg___wbindgen_number_get_b43464d9a51bf96f: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "number" ? obj : void 0;
      getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
    },
    __wbg___wbindgen_string_get_79aced79d7fa0b56: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "string" ? obj : void 0;
      var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      var len1 = WASM_VECTOR_LEN;
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
    },
    __wbg___wbindgen_throw_a69a1cfc42edeaa0: function(arg0, arg1) {
      throw new Error(getStringFromWasm0(arg0, arg1));
    },
    __wbg_getTime_cd42cb4658ab6b3f: function(arg0) {
      const ret = arg0.getTime();
      return ret;
    },
    __wbg_get_f60da4b03334108f: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.get(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_get_unchecked_d336d9096ad9175f: function(arg0, arg1) {
      const ret = arg0[arg1 >>> 0];
      return ret;
    },
    __wbg_has_0f827fc28b3a7efc: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.has(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_instanceof_Date_5a204de1f93e56e8: function(arg0) {
      let result;
      try {
        result = arg0 instanceof Date;
      } catch (_) {
        result = false;
      }
      const ret = result;
      return ret;
    },
    __wbg_isArray_8492a18557f65e14: function(arg0) {
      const ret = Array.isArray(arg0);
      return ret;
    },
    __wbg_iterator_6affe24e895f4d1e: function() {
      const ret = Symbol.iterator;
      return ret;
    },
    __wbg_keys_af9da128f37e6614: function(arg0) {
      const ret = Object.keys(arg0);
      return ret;
    },
    __wbg_length_b759258cbcb7eee4: function(arg0) {
      const ret = arg0.length;
      return ret;
    },
    __wbg_new_12418175a4e88b0d: function(arg0, arg1) {
      const ret = new Error(getStringFromWasm0(arg0, arg1));
      return ret;
    },
    __wbg_new_6c8302ee24a11b7b: function() {
      const ret = new Object();
      return ret;
    },
    __wbg_new_faf1c9a2329cf89c: function() {
      const ret = new Array();
      return ret;
    },
    __wbg_parse_799ec5175b999c2a: function(arg0, arg1) {
      const ret = Date.parse(getStringFromWasm0(arg0, arg1));
      return ret;
    },
    __wbg_set_3912bdb7f7ef34c4: function() {
      return handleError(function(arg0, arg1, arg2) {
        const ret = Reflect.set(arg0, arg1, arg2);
        return ret;
      }, arguments);
    },
    __wbg_set_7bc5962bc5c5e39a: function(arg0, arg1, arg2) {
      arg0[arg1 >>> 0] = arg2;
    },
    __wbg_set_e4b9a833d288759a: function(arg0, arg1, arg2) {
      arg0[arg1] = arg2;
    },
    __wbg_stringify_ccda0a9728d9522a: function() {
      return handleError(function(arg0) {
        const ret = JSON.stringify(arg0);
        return ret;
      }, arguments);
    },
    __wbindgen_generic_0000000000000001: function(arg0) {
      const ret = arg0;
      return ret;
    },
    __wbindgen_generic_0000000000000002: function(arg0, arg1) {
      const ret = getStringFromWasm0(arg0, arg1);
      return ret;
    },
    __wbindgen_init_externref_table: function() {
      const table = wasm.__wbindgen_externrefs;
      table.set(0, void 0);
      table.set(1024, void 0);
      table.set(1025, null);
      table.set(1026, true);
      table.set(1027, false);
    }
  };
  return {
    __proto__: null,
    "./engine_bg.js": import0
  };
}
var EngineFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_engine_free(ptr, 1));
function addToExternrefTable0(obj) {
  const idx = wasm.__externref_table_alloc();
  wasm.__wbindgen_externrefs.set(idx, obj);
  return idx;
}
var cachedDataViewMemory0 = null;
function getDataViewMemory0() {
  if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || cachedDataViewMemory0.buffer.detached === void 0 && cachedDataViewMemory0.buffer !== wasm.memory.buffer) {
    cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
  }
  return cachedDataViewMemory0;
}
function getStringFromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  if (len <= 12) {
    const mem = getUint8ArrayMemory0();
    const end = ptr + len;
    let str = "";
    let i = ptr;
    for (; i + 4 <= end; i += 4) {
      const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
      if ((a | b | c | d) > 127) break;
      str += String.fromCharCode(a, b, c, d);
    }
    for (; i < end; i++) {
      if (mem[i] > 127) break;
      str += String.fromCharCode(mem[i]);
    }
    if (i === end) return str;
  }
  return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}
var cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
  if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
    cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
  }
  return cachedUint8ArrayMemory0;
}
function handleError(f, args) {
  try {
    return f.apply(this, args);
  } catch (e) {
    const idx = addToExternrefTable0(e);
    wasm.__wbindgen_exn_store(idx);
    return null;
  }
}
function isLikeNone(x) {
  return x === void 0 || x === null;
}
function passArray8ToWasm0(arg, malloc) {
  const ptr = malloc(arg.length * 1, 1) >>> 0;
  getUint8ArrayMemory0().set(arg, ptr / 1);
  WASM_VECTOR_LEN = arg.length;
  return ptr;
}
function passStringToWasm0(arg, malloc, realloc) {
  if (realloc === void 0) {
    const buf = cachedTextEncoder.encode(arg);
    const ptr2 = malloc(buf.length, 1) >>> 0;
    getUint8ArrayMemory0().subarray(ptr2, ptr2 + buf.length).set(buf);
    WASM_VECTOR_LEN = buf.length;
    return ptr2;
  }
  let len = arg.length;
  let ptr = malloc(len, 1) >>> 0;
  const mem = getUint8ArrayMemory0();
  let offset = 0;
  for (; offset < len; offset++) {
    const code = arg.charCodeAt(offset);
    if (code > 127) break;
    mem[ptr + offset] = code;
  }
  if (offset !== len) {
    if (offset !== 0) {
      arg = arg.slice(offset);
    }
    ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
    const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
    const ret = cachedTextEncoder.encodeInto(arg, view);
    offset += ret.written;
    ptr = realloc(ptr, len, offset, 1) >>> 0;
  }
  WASM_VECTOR_LEN = offset;
  return ptr;
}
function takeFromExternrefTable0(idx) {
  const value = wasm.__wbindgen_externrefs.get(idx);
  wasm.__externref_table_dealloc(idx);
  return value;
}
var cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
cachedTextDecoder.decode();
var MAX_SAFARI_DECODE_BYTES = 2146435072;
var numBytesDecoded = 0;
function decodeText(bytes) {
  numBytesDecoded += bytes.length;
  if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
    cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
    cachedTextDecoder.decode();
    numBytesDecoded = bytes.length;
  }
  return cachedTextDecoder.decode(bytes);
}
var cachedTextEncoder = new TextEncoder();
if (!("encodeInto" in cachedTextEncoder)) {
  cachedTextEncoder.encodeInto = function(arg, view) {
    const buf = cachedTextEncoder.encode(arg);
    view.set(buf);
    return {
      read: arg.length,
      written: buf.length
    };
  };
}
var WASM_VECTOR_LEN = 0;
var wasmModule;
var wasmInstance;
var wasm;
function __wbg_finalize_init(instance, module) {
  wasmInstance = instance;
  wasm = instance.exports;
  wasmModule = module;
  cachedDataViewMemory0 = null;
  cachedUint8ArrayMemory0 = null;
  wasm.__wbindgen_start();
  return wasm;
}
async function __wbg_load(module, imports) {
  if (false) {
    if (!module.ok) {
      throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
    }
    if (typeof WebAssembly.instantiateStreaming === "function") {
      try {
        return await WebAssembly.instantiateStreaming(module, imports);
      } catch (e) {
        const validResponse = expectedResponseType(module.type);
        if (validResponse && module.headers.get("Content-Type") !== "application/wasm") {
          console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);
        } else {
          throw e;
        }
      }
    }
    const bytes = await module.arrayBuffer();
    return await WebAssembly.instantiate(bytes, imports);
  } else {
    const instance = await WebAssembly.instantiate(module, imports);
    if (instance instanceof WebAssembly.Instance) {
      return { instance, module };
    } else {
      return instance;
    }
  }
  function expectedResponseType(type) {
    switch (type) {
      case "basic":
      case "cors":
      case "default":
        return true;
    }
    return false;
  }
}
var __wbg_init_promise;
async function __wbg_init(module_or_path) {
  if (wasm !== void 0) return wasm;
  if (__wbg_init_promise === void 0) {
    __wbg_init_promise = __wbg_init_once(module_or_path);
    __wbg_init_promise.catch(() => {
      __wbg_init_promise = void 0;
    });
  }
  return __wbg_init_promise;
}
async function __wbg_init_once(module_or_path) {
  if (module_or_path !== void 0) {
    if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
      ({ module_or_path } = module_or_path);
    } else {
      console.warn("using deprecated parameters for the initialization function; pass a single object instead");
    }
  }
  const imports = __wbg_get_imports();
  if (typeof module_or_path === "string" || false || typeof URL === "function" && module_or_path instanceof URL) {
    module_or_path = fetch(module_or_path);
  }
  const { instance, module } = await __wbg_load(await module_or_path, imports);
  return __wbg_finalize_init(instance, module);
}

// www/src/engine/load.ts
init_assets();
init_errors();

// www/src/once.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
function once(load) {
  let loading;
  return () => loading ??= load().catch((error) => {
    loading = void 0;
    throw error;
  });
}
function cached(cache, key, load) {
  let loading = cache.get(key);
  if (!loading) {
    loading = load();
    cache.set(key, loading);
    loading.catch(() => cache.delete(key));
  }
  return loading;
}

// www/src/engine/load.ts
async function start(url, bindings) {
  const [bytes, loaded2] = await Promise.all([download(url, "runtime"), bindings]);
  await loaded2.default({ module_or_path: bytes }).catch((error) => {
    throw wasmRefused(error);
  });
  return loaded2;
}
var loadSmallEngine = once(() => start(smallEngineUrl(), { default: __wbg_init, Engine }));
var loadFullEngine = once(
  () => start(fullEngineUrl(), imported("the full engine's script", import("./studio/site/runtime/engine-full-6e40a7000401.js")))
);
function preloadEngine() {
  (needsFullEngine() ? loadFullEngine : loadSmallEngine)().catch(() => {
  });
}

// www/src/engine/models.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_assets();
init_errors();

// www/src/store/snapshot.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/impressions.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/consent.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/notes.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
function readNote(key) {
  try {
    return JSON.parse(`${localStorage.getItem(`hushrec-${key}`)}`) ?? void 0;
  } catch {
    return void 0;
  }
}
function writeNote(key, value) {
  try {
    if (value) localStorage.setItem(`hushrec-${key}`, JSON.stringify(value));
    else localStorage.removeItem(`hushrec-${key}`);
  } catch {
  }
}
var erasedAt = (name) => Math.max(latest(page().erased, name), latest(readNote("erased") ?? {}, name));

// www/src/store/tabs.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/session-and-memory.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/base64.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var CHUNK = 8192;
function toBase64(bytes = new Uint8Array()) {
  let binary = "";
  for (let start2 = 0; start2 < bytes.length; start2 += CHUNK)
    binary += Reflect.apply(String.fromCharCode, void 0, bytes.subarray(start2, start2 + CHUNK));
  return btoa(binary);
}
function fromBase64(text) {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return new Uint8Array();
  }
}

// www/src/store/errors.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
var ADVICE = {
  quota: "is full; free some space, or call erase()",
  blocked: "is blocked; close this site's other tabs",
  newer: "is from a newer hushrec; reload the page",
  unavailable: 'is not available; allow it, or use storage: "memory"',
  failed: "failed; try again"
};
var BY_NAME = { QuotaExceededError: "quota", VersionError: "newer" };
function storageError(otherwise, cause) {
  if (cause instanceof HushrecError) return cause;
  const reason = BY_NAME[cause?.name ?? ""] ?? otherwise;
  return new HushrecError("storage", `the browser's storage ${ADVICE[reason]}`, { cause, reason });
}

// www/src/store/session-and-memory.ts
init_records();
var queue = Promise.resolve();
function backend(load, save) {
  return (mode, work) => {
    const transaction = queue.then(async () => {
      let reason = "unavailable";
      try {
        const copy = new Map(Object.entries(load()));
        reason = "failed";
        const result = await work({
          get: async (key) => structuredClone(copy.get(key)),
          set: async (key, value) => value === void 0 ? copy.delete(key) : copy.set(key, value),
          clear: async () => copy.clear()
        });
        if (mode === "readwrite") save(Object.fromEntries(copy));
        return result;
      } catch (error) {
        throw storageError(reason, error);
      }
    });
    queue = transaction.catch(() => {
    });
    return transaction;
  };
}
function memory(name) {
  return backend(
    () => page().memories.get(name) ?? {},
    (contents) => page().memories.set(name, contents)
  );
}
var VERSION = 1;
function session(name) {
  function save(contents) {
    if (!Object.values(contents).some(Boolean)) {
      sessionStorage.removeItem(name);
      return;
    }
    const model = contents.model && toBase64(contents.model);
    const since = erasedAt(name) || void 0;
    sessionStorage.setItem(name, JSON.stringify({ ...contents, model, since, version: VERSION }));
  }
  function load() {
    const entry = sessionStorage.getItem(name);
    const { version = VERSION, model, since = 0, ...rest } = JSON.parse(entry ?? "{}");
    if (version > VERSION) throw storageError("newer");
    if (entry && since < erasedAt(name)) {
      save({ paused: rest.paused });
      return load();
    }
    return model ? { ...rest, model: fromBase64(model) } : rest;
  }
  return backend(load, save);
}
function wipeTab(scope) {
  const names = /* @__PURE__ */ new Set([...page().stores, ...page().memories.keys()]);
  try {
    for (const name of Object.keys(sessionStorage)) names.add(name);
  } catch {
  }
  const wipings = [...names].filter((name) => covers(scope, name)).flatMap((name) => [
    memory(name)("readwrite", wipe),
    // What cannot be read must go too.
    session(name)("readwrite", wipe).catch(() => sessionStorage.removeItem(name))
  ]);
  return Promise.allSettled(wipings);
}

// www/src/store/tabs.ts
function tell(message, scope, time = Date.now()) {
  page().channel?.postMessage([message, scope, time]);
}
async function receive({
  data: [message, scope, time]
}) {
  const state = page();
  const names = [...state.stores].filter((name) => covers(scope, name));
  if (message === "erased" || message === "resumed") state[message][scope] = time;
  if (message === "erased") await wipeTab(scope);
  const before = state.beforeWithdrawal;
  if (message === "withdrawn" && names[0])
    [state.beforeWithdrawal, state.answer] = [before ?? [state.answer], false];
  if (message === "regranted" && names[0] && before)
    [state.beforeWithdrawal, state.answer] = [void 0, before[0]];
  for (const name of before || state.beforeWithdrawal ? state.stores : names) announce(name);
}
function listen() {
  const state = page();
  if (state.isListening) return;
  state.isListening = true;
  const connect2 = () => {
    try {
      state.channel = Object.assign(new BroadcastChannel("hushrec"), { onmessage: receive });
    } catch {
    }
  };
  if (!globalThis.addEventListener) return;
  connect2();
  let isAway2 = false;
  addEventListener("pagehide", ({ persisted }) => {
    isAway2 = true;
    state.channel?.close();
    state.channel = void 0;
    state.memories.clear();
    if (persisted && (state.answer ?? state.lastConsent)) writeNote("consented", true);
  });
  addEventListener("pageshow", () => {
    if (!isAway2) return;
    isAway2 = false;
    connect2();
    if ((state.answer ?? state.lastConsent) && !readNote("consented")) state.answer = false;
    announceAll();
  });
}

// www/src/store/consent.ts
function setAnswer(granted) {
  const state = page();
  if (!granted) writeNote("consented");
  if (!granted || state.answer === false && !state.beforeWithdrawal) {
    for (const name of state.stores) tell(granted ? "regranted" : "withdrawn", withSubsites(name));
  }
  state.beforeWithdrawal = void 0;
  if (granted === state.answer) return;
  state.answer = granted;
  announceAll();
}
function followMarkup() {
  const state = page();
  const all2 = elements();
  const consentOf = (element) => element.hasAttribute("consent") ? element.getAttribute("consent") === "granted" : null;
  const consents = all2.map(consentOf);
  for (const element of all2) {
    const [now, before] = [consentOf(element), state.consents.get(element)];
    state.consents.set(element, now);
    if (now === null || now === before) continue;
    const isAnswer = before === void 0 ? state.lastConsent === !now && !consents.includes(!now) : now || before;
    state.lastConsent = now;
    if (isAnswer) setAnswer(now);
  }
  if (consents.includes(false) || misspelt()) turnOn("requiresConsent");
  if (all2.some((element) => element.hasAttribute("respect-gpc"))) turnOn("respectsGpc");
}
function withheld() {
  followMarkup();
  const { respectsGpc, requiresConsent, answer } = page();
  if (respectsGpc && navigator.globalPrivacyControl) return "gpc";
  return answer ?? !requiresConsent ? null : "consent";
}

// www/src/store/impressions.ts
init_records();
var MAX_ITEMS = 200;
var LIFETIME = 14 * 864e5;
var isLive = ({ time }) => time > Date.now() - LIFETIME;
var readImpressions = async (tx) => await tx.get("impressions") ?? [];
var trackImpressions = async (store, items) => !withheld() && store.run("readwrite", (tx) => addImpressions(tx, items));
async function addImpressions(tx, items) {
  const hasHistory = (await readRecent(tx)).length || await tx.get("oldest") !== void 0;
  if (!hasHistory || await tx.get("paused")) return false;
  const known = new Map((await readImpressions(tx)).filter(isLive).map((entry) => [entry.item, entry]));
  for (const item of new Set(items)) {
    const count = (known.get(item)?.count ?? 0) + 1;
    known.delete(item);
    known.set(item, { item, count, time: Date.now() });
  }
  await tx.set("impressions", [...known.values()].slice(-MAX_ITEMS));
  return true;
}
async function dropImpressions(tx, matches) {
  const before = await readImpressions(tx);
  const after = before.filter((entry) => !matches(entry));
  if (after.length < before.length) await tx.set("impressions", after[0] && after);
}

// www/src/store/snapshot.ts
init_records();
var readSnapshot = (store, knownStamp, withHistory) => store.read(async (tx) => {
  const stamp = await tx.get("stamp");
  const model = stamp === knownStamp ? void 0 : await tx.get("model");
  return { stamp, model, history: withHistory ? await readShortHistory(tx) : [] };
}, {});
function readProfile(store) {
  const read = async (tx) => ({
    history: await readShortHistory(tx),
    impressions: (await readImpressions(tx)).filter(isLive)
  });
  return store.read(read, { history: [], impressions: [] });
}

// www/src/engine/decompress.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/scheduler.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var TIME_SLICE = 5;
var sliceStart = 0;
async function nextTask() {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
  sliceStart = performance.now();
}
async function yieldIfDue() {
  if (performance.now() - sliceStart >= TIME_SLICE) await nextTask();
}
async function inSteps(step) {
  do
    await yieldIfDue();
  while (step());
}

// www/src/engine/decompress.ts
var CHUNK2 = 32768;
async function decompress(engine, file) {
  if (!file) return;
  let rest = file.slice(...engine.compressedRange(file.length));
  const compressed = new ReadableStream({
    async pull(chunks) {
      await yieldIfDue();
      if (rest.length) chunks.enqueue(rest.subarray(0, CHUNK2));
      else chunks.close();
      rest = rest.subarray(CHUNK2);
    }
  });
  const stream = compressed.pipeThrough(new DecompressionStream("deflate-raw"));
  const body = await new globalThis.Response(stream).arrayBuffer().catch(() => void 0);
  return body && new Uint8Array(body);
}

// www/src/engine/read.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();

// www/src/manifest.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_assets();
init_errors();
var rootOf = ({ folder, manifest: { site } }) => site && !isForeign(folder) ? new URL(site, folder).pathname : void 0;
var builds = /* @__PURE__ */ new Map();
async function fetchBuild(folder) {
  const url = new URL("manifest.json", folder);
  const text = new TextDecoder().decode(await download(url, "model", "no-cache"));
  try {
    const manifest = JSON.parse(text);
    if (typeof manifest.model === "string") {
      page().parameters = [...page().parameters ?? [], ...manifest.parameters ?? []];
      return { folder, manifest };
    }
  } catch {
  }
  throw new HushrecError("model", `${url} is not a hushrec manifest; give the folder that the build wrote`);
}
var buildIn = (folder) => cached(builds, folder.href, () => fetchBuild(folder));
async function withBuild(folder, load) {
  const known = buildIn(folder);
  const build = await known;
  try {
    return await load(build);
  } catch (error) {
    if (error instanceof HushrecError && error.code === "input") throw error;
    if (builds.get(folder.href) === known) builds.delete(folder.href);
    const latest2 = await buildIn(folder).catch(() => build);
    if (JSON.stringify(latest2) === JSON.stringify(build)) throw error;
    return load(latest2);
  }
}

// www/src/engine/read.ts
var createEngine = (bindings, build, { weights, ratingScale }) => engineCall(() => new bindings.Engine(build && rootOf(build), { weights, ratingScale }));
async function readModel(engine, file) {
  const body = await decompress(engine, file);
  await yieldIfDue();
  if (file) engine.startReading(file, body);
  await inSteps(() => engineCall(() => engine.advance()));
  await warmUp(engine);
  return engine;
}
async function warmUp(engine) {
  await yieldIfDue();
  engine.predict({}, "");
  await yieldIfDue();
  const history2 = engine.recommend({ count: 1 }).items.map(({ id }) => id);
  await yieldIfDue();
  engine.recommend({ history: history2, count: 1 });
  await yieldIfDue();
}

// www/src/engine/models.ts
var numberOf = (given) => given == null ? void 0 : Number(given);
var Models = class {
  engine;
  /** Why the engine runs without the device's model, if one is stored that it cannot read. */
  skipped;
  /** Reads the same published model into the full engine. It is unset once `engine` is that one. */
  #readFull;
  /** The stamp of the device's model that the engine has, or has skipped. */
  #deviceStamp;
  #upgrading;
  constructor(engine, readFull) {
    this.engine = engine;
    this.#readFull = readFull;
  }
  /** A caller's history has not been checked yet, so its fields may be of any type. */
  strengthOf = ({ type = "view", value, reading }) => this.engine.strength(
    `${type}`,
    numberOf(value),
    numberOf(reading?.seconds),
    numberOf(reading?.words) ?? 0
  );
  /** Call it only because of the page's code or markup, since the host sees the download. */
  async useFullEngine() {
    requireFullEngine();
    const full = await this.#readFull?.();
    if (full && full !== this.engine) {
      this.engine = full;
      this.#readFull = this.#deviceStamp = this.skipped = void 0;
    }
    return this.engine;
  }
  /**
   * Brings the device's model up to date, and gives the stored history. Any tab may have trained or erased since
   * the last query, so the store is read each time. If that fails, the published model still serves.
   */
  async sync(store, withHistory, report3) {
    if (this.#readFull && needsFullEngine()) {
      this.#upgrading ??= this.useFullEngine().catch(report3);
      await this.#upgrading;
    }
    const [engine, known] = [this.engine, this.#deviceStamp];
    const snapshot = await readSnapshot(store, known, withHistory).catch((error) => {
      report3(error);
      return {};
    });
    const { history: history2 = [], stamp, model } = snapshot;
    const body = model && await decompress(engine, model);
    if (stamp === this.#deviceStamp) return history2;
    if (engine !== this.engine || known !== this.#deviceStamp) return this.sync(store, withHistory, report3);
    this.#setDeviceModel(model, body);
    this.#deviceStamp = stamp;
    return history2;
  }
  /** A model that the engine cannot read is left in the store as it is. */
  #setDeviceModel(file, body) {
    this.skipped = void 0;
    try {
      engineCall(() => this.engine.setDeviceModel(file, body));
    } catch (cause) {
      const needsFull = isForFullEngine(cause);
      if (!needsFull && cause.code !== "model") throw cause;
      this.engine.setDeviceModel();
      const advice = needsFull ? 'to use it here, set engine="full" or build with --engine full' : "train again";
      this.skipped = new HushrecError("model", `the device's model is skipped; ${advice}`, { cause });
    }
  }
};
async function readModels(build, path, options) {
  const downloading = path ? download(new URL(path, build?.folder), "model") : void 0;
  async function readInto(loading) {
    const [bindings, file] = await Promise.all([loading, downloading]);
    return readModel(createEngine(bindings, build, options), file);
  }
  const readFull = once(() => readInto(loadFullEngine()));
  if (!needsFullEngine()) {
    try {
      return new Models(await readInto(loadSmallEngine()), readFull);
    } catch (error) {
      if (!isForFullEngine(error)) throw error;
      requireFullEngine();
    }
  }
  return new Models(await readFull());
}
var loaded = /* @__PURE__ */ new Map();
function loadModels(build, path, store, options) {
  const key = [build?.folder, path, store.name, store.policy.storage, options.weights, options.ratingScale];
  return cached(loaded, JSON.stringify(key), () => readModels(build, path, options));
}

// www/src/open.ts
init_errors();

// www/src/recommender/index.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_assets();

// www/src/recommender/controls.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();

// www/src/store/export.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_records();
function readExport(store) {
  const empty = { format: "hushrec-history", version: 1, events: [] };
  return store.read(async (tx) => {
    const contents = { ...empty, events: await readEverything(tx) };
    for (const key of ["impressions", "profiles", "tallies"]) {
      const list = await tx.get(key);
      if (list?.[0]) Object.assign(contents, { [key]: list });
    }
    return contents;
  }, empty);
}

// www/src/store/profiles.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/merging.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_records();
init_view_counts();
var keyOf = (event) => JSON.stringify([event.item, event.user, event.session, event.type, event.value, event.time, event.context]);
function merged(stored, incoming) {
  if (!stored.length) return incoming;
  const copies = /* @__PURE__ */ new Map();
  for (const known of stored.map(keyOf)) copies.set(known, (copies.get(known) ?? 0) + 1);
  const isNew = (event) => {
    const known = keyOf(event);
    const left = copies.get(known) ?? 0;
    if (left) copies.set(known, left - 1);
    return !left;
  };
  return stored.concat(incoming.filter(isNew));
}
function mergedOwn(stored, incoming, strengthOf) {
  const isCollapsed = (event) => event.count;
  const collapsedUntil = new Map(
    byTime(stored.concat(incoming).filter(isCollapsed)).map((view) => [view.item, view.time])
  );
  const align = (events) => collapseViews(
    byTime(events),
    ({ item, time }) => time <= (collapsedUntil.get(item) ?? -Infinity),
    strengthOf
  );
  const [ours, theirs] = [align(stored), align(incoming)];
  const byCount = theirs.concat(ours).filter(isCollapsed).sort((a, b) => (a.count ?? 0) - (b.count ?? 0));
  const largest = new Map(byCount.map((view) => [view.item, view]));
  const isKept = (event) => !event.count || largest.get(event.item) === event;
  const copyKey = (event) => event.count ? event.item : event.reading && keyOf(event);
  const strongest = /* @__PURE__ */ new Map();
  for (const event of ours.concat(theirs)) {
    const key = copyKey(event);
    if (key) strongest.set(key, raisedTo(event, strongest.get(key), strengthOf));
  }
  return byTime(merged(ours.filter(isKept), theirs.filter(isKept))).map(
    (event) => raisedTo(event, strongest.get(copyKey(event)), strengthOf)
  );
}

// www/src/store/profiles.ts
init_view_counts();
var readProfiles = async (tx) => await tx.get("profiles") ?? [];
async function addToProfiles(tx, additions, strengthOf) {
  let added = 0;
  for (const { name, history: history2 } of additions.filter(({ history: history3 }) => history3[0])) {
    const profiles = new Map((await readProfiles(tx)).map((profile) => [profile.name, profile]));
    const before = profiles.get(name)?.history ?? [];
    const after = mergedOwn(before, history2, strengthOf);
    added += after.length - before.length;
    await tx.set("profiles", [
      ...profiles.set(name, { name, history: limitViews(after, strengthOf) }).values()
    ]);
  }
  return added;
}
async function dropFromProfiles(tx, matches) {
  const kept = (await readProfiles(tx)).map(({ name, history: history2 }) => ({ name, history: history2.filter((event) => !matches(event, name)) })).filter(({ history: history2 }) => history2[0]);
  await tx.set("profiles", kept[0] && kept);
}

// www/src/recommender/controls.ts
init_records();

// www/src/store/removal.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
init_records();
async function withdrawEvents(store, matches, profile, strengthOf) {
  await store.run(
    "readwrite",
    (tx) => profile === void 0 ? dropFromHistory(tx, matches, strengthOf) : dropFromProfiles(tx, (event, name) => name === profile && matches(event))
  );
  store.announceChange();
}
async function forgetItem(store, isItem) {
  await store.run("readwrite", async (tx) => {
    await dropImpressions(tx, ({ item }) => isItem(item));
    await dropFromProfiles(tx, ({ item }) => isItem(item));
    const ids = new Set([...new Set((await readEverything(tx)).map(({ item }) => item))].filter(isItem));
    if (!ids.size) return;
    const matches = ({ item }) => ids.has(item);
    await dropModel(tx);
    await dropFromHistory(tx, matches);
    const others = (await readList(tx, "imported")).filter((event) => !matches(event));
    await writeList(tx, "imported", others);
  });
  store.announceChange();
}

// www/src/recommender/events.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
var OPINIONS = ["like", "dislike", "rate"];
var idOf = (id) => Number.isSafeInteger(id) ? `${id}` : id;
function checkedId(given, field) {
  const id = idOf(given);
  if (typeof id === "string" && id) return id;
  throw expected(field, "a string that is not empty");
}
var givenFields = (object) => Object.entries(object).filter(([, value]) => value != null);
function checkedEvent(engine, given, path = "") {
  const { item, type, value, time, context, user, session: session2, ...rest } = Object(given);
  const fields = {
    item: idOf(item),
    type: type ?? "view",
    value,
    time: time == null || typeof time === "number" ? time : new Date(time).getTime(),
    context,
    user: idOf(user),
    session: idOf(session2),
    ...rest
  };
  engineCall(() => engine.checkEvent(fields, path));
  const conditions = givenFields(context ?? {}).sort();
  fields.context = conditions[0] && Object.fromEntries(conditions);
  fields.reading &&= { ...fields.reading };
  return Object.fromEntries(givenFields(fields));
}
var isOwn = (event) => event.user === void 0 && event.session === void 0;
var dated = (event) => ({ ...event, time: event.time ?? Date.now() });

// www/src/recommender/controls.ts
var controlsOf = (store, resolve = (id) => id) => ({
  history: () => store.read(readOwn, []),
  profile: () => readProfile(store),
  profiles: () => store.read(readProfiles, []),
  removeProfile: async (name) => withdrawEvents(store, () => true, checkedId(name, "name")),
  export: () => readExport(store),
  async forget(id) {
    const item = resolve(checkedId(id, "id"));
    await forgetItem(store, (stored) => resolve(stored) === item);
  },
  erase: () => store.erase(),
  pause: () => store.setPaused(true),
  resume: () => store.setPaused(false),
  async consent(granted) {
    if (typeof granted !== "boolean") throw expected("granted", "true or false");
    setAnswer(granted);
  },
  status: () => store.status(),
  subscribe: (listener) => subscribe(store.name, listener)
});

// www/src/recommender/queries.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
init_shorten();
function queriesOf(models, store, options, manifest) {
  const report3 = reporterOf(options);
  const hidden = [manifest?.deny, manifest?.withheld].flatMap((ids) => ids ?? []);
  const reported = /* @__PURE__ */ new Set();
  function reportOnce(error) {
    if (!reported.has(error.message)) report3(error);
    reported.add(error.message);
  }
  async function sync(withHistory) {
    const history2 = await models.sync(store, withHistory, report3);
    if (models.skipped) reportOnce(models.skipped);
    return history2;
  }
  async function complete(query) {
    requireObject(query, "query");
    const stored = await sync(!query.history);
    const { defaults = true, ...rest } = query;
    const history2 = query.history ?? stored;
    const now = /* @__PURE__ */ new Date();
    const here = { time: now, utcOffset: -now.getTimezoneOffset(), hidden, blank: manifest?.blank };
    return {
      defaults: [here, defaults && manifest?.query || {}],
      ...rest,
      // The engine refuses what is not a list, and says so.
      history: Array.isArray(history2) ? shorten(history2, models.strengthOf) : history2
    };
  }
  async function answer(query, ask) {
    const completed = await complete(query);
    try {
      return engineCall(() => ask(models.engine, completed));
    } catch (error) {
      if (!isForFullEngine(error)) throw error;
      await models.useFullEngine();
      return answer(query, ask);
    }
  }
  async function recommend(query = {}) {
    const ranking = await answer(query, (engine, completed) => engine.recommend(completed));
    if (ranking.unknown.length) options.onUnknown?.(ranking.unknown);
    for (const id of ranking.unmatched)
      reportOnce(new HushrecError("input", `\`deny\` or \`pin\` names \`${id}\`, which is no item`));
    return ranking.items;
  }
  return {
    recommend,
    similar: async (id, query) => recommend({ ...query, item: checkedId(id, "id"), history: [] }),
    async predict(id, query) {
      const item = checkedId(id, "id");
      const predict = (engine, completed) => engine.predict(completed, item);
      return await answer({ ...query, defaults: false }, predict) ?? null;
    },
    ask: async ({ strategy = "tree", skipped, ...query } = {}) => recommend({ ...query, ask: strategy, skip: skipped }),
    async interests(query) {
      const full = await models.useFullEngine();
      const tags = await answer({ ...query, defaults: false }, (_, completed) => full.interests(completed));
      return tags.map(([item, value]) => ({ item, type: "trait", value }));
    },
    async predictLinks(request) {
      const full = await models.useFullEngine();
      return engineCall(() => full.predictLinks(request));
    },
    async item(id) {
      await sync(false);
      const found = models.engine.item(checkedId(id, "id"));
      if (!found || hidden.includes(found[0])) return null;
      const values = /* @__PURE__ */ new Map();
      for (const [name, text] of found[3]) values.set(name, [...values.get(name) ?? [], text]);
      return { id: found[0], title: found[1], url: found[2], attributes: Object.fromEntries(values) };
    }
  };
}

// www/src/recommender/tracking.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();

// www/src/prerender.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var isPrerendering = () => globalThis.document?.prerendering;
var activation = () => new Promise((resolve) => document.addEventListener("prerenderingchange", resolve));

// www/src/store/readings.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
init_records();
async function recordReading(store, strengthOf, isItem, time, reading) {
  const resumed = latest(page().resumed, store.name);
  if (withheld() || time < resumed && resumed <= Date.now()) return false;
  const isView = (event) => event.time === time && event.type === "view" && !event.count && isItem(event.item);
  return store.run("readwrite", async (tx) => {
    const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
    if (paused) return false;
    const events = recent.some(isView) ? recent : await readOwn(tx);
    const view = events.findLast(isView);
    if (!view || reading.seconds < (view.reading?.seconds ?? 0)) return false;
    view.reading = reading;
    if (events === recent) await tx.set("recent", recent);
    else await writeHistory(tx, events, strengthOf, view);
    return true;
  });
}

// www/src/store/recorder.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
init_records();
var MAX_RECENT = 200;
var OPENING = 200;
async function record(store, strengthOf, event, profile) {
  if (withheld() || event.time < store.cutoff() || isStaleView(store, event)) return false;
  store.lateConsent.noteEvent(event, (...entry) => record(store, strengthOf, ...entry));
  if (profile) {
    return store.run("readwrite", async (tx) => {
      if (await tx.get("paused")) return false;
      await addToProfiles(tx, [{ name: profile, history: [event] }], strengthOf);
      return true;
    });
  }
  if (!store.batch) {
    const events = [];
    store.batch = { events, isStored: append(store, strengthOf, events) };
  }
  store.batch.events.push(event);
  return store.batch.isStored;
}
function isStaleView({ name, policy }, { type, time }) {
  const { start: start2, erased, resumed } = page();
  const times = [policy.storage === "memory" ? latest(erased, name) : erasedAt(name), latest(resumed, name)];
  const began = time < start2 + OPENING ? Date.now() - performance.now() : time;
  const isAfterView = (then) => (then < start2 ? began : time) < then && then <= Date.now();
  return type === "view" && time >= start2 && times.some(isAfterView);
}
function append(store, strengthOf, events) {
  let triedMoving = false;
  const write = () => store.run("readwrite", async (tx) => {
    store.batch = void 0;
    const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
    if (paused) return false;
    const all2 = [...recent, ...events.filter((event) => !isStaleView(store, event))];
    await tx.set("recent", all2[0] && all2);
    const opened = new Set(events.map(({ item, type }) => type === "view" && item));
    await dropImpressions(tx, ({ item }) => opened.has(item));
    if (recent.length + events.length > MAX_RECENT && !triedMoving) {
      triedMoving = true;
      await writeHistory(tx, await readOwn(tx), strengthOf);
    }
    return true;
  });
  return write().catch((error) => {
    store.batch = void 0;
    if (!triedMoving) throw error;
    return write();
  });
}

// www/src/recommender/import.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();

// www/src/store/import.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
init_records();
init_view_counts();
var total = (events) => events.reduce((sum, event) => sum + countOf(event), 0);
function importEvents(store, { own, others, profiles }, strengthOf) {
  const unexpired = (events) => events.filter(({ time }) => time >= store.cutoff());
  return store.run("readwrite", async (tx) => {
    const additions = profiles.map(({ name, history: history2 }) => ({ name, history: unexpired(history2) }));
    let added = await addToProfiles(tx, additions, strengthOf);
    if (own.length) {
      const before = await readOwn(tx);
      const after = mergedOwn(before, unexpired(own), strengthOf);
      await writeHistory(tx, after, strengthOf);
      added += total(after) - total(before);
    }
    if (others.length) {
      const before = await readList(tx, "imported");
      const after = merged(before, others);
      await writeList(tx, "imported", after, before.length);
      added += after.length - before.length;
    }
    return added;
  });
}

// www/src/recommender/import.ts
var EVENTS_PER_TASK = 3e3;
function eventsOf(source) {
  if (typeof source === "object" && source !== null) {
    if (Symbol.iterator in source) return source;
    if (source.format === "hushrec-history" && Array.isArray(source.events)) {
      if (source.version === 1) return source.events;
      throw new HushrecError("input", "this export comes from a newer hushrec; update hushrec to import it");
    }
  }
  throw expected("events", "a list of events, or what export() returned");
}
function profileOf(name, events) {
  const foreign = events.findIndex((event) => !isOwn(event));
  if (foreign >= 0) throw expected(`events[${foreign}]`, "without `user` and `session` in a profile");
  return { name: checkedId(name, "profile"), history: events.map(dated) };
}
function* checkedEvents(engine, source) {
  const events = [];
  for (const event of [...eventsOf(source)]) {
    if (events.push(checkedEvent(engine, event, `events[${events.length}].`)) % EVENTS_PER_TASK === 0) yield;
  }
  return events;
}
function* readImport(engine, source, into) {
  requireObject(into, "into", 'like { profile: "ann" }');
  refuseUnknown(into, ["profile"]);
  const events = yield* checkedEvents(engine, source);
  const own = events.filter(isOwn);
  if (into.profile !== void 0) {
    return {
      own: [],
      others: [],
      profiles: [profileOf(into.profile, Symbol.iterator in source ? events : own)]
    };
  }
  const profiles = source.profiles ?? [];
  if (!Array.isArray(profiles)) throw expected("profiles", "a list");
  const named = [];
  for (const profile of profiles)
    named.push(profileOf(profile?.name, yield* checkedEvents(engine, profile?.history)));
  return { own: own.map(dated), others: events.filter((event) => !isOwn(event)), profiles: named };
}
async function importInto(store, models, source, into = {}) {
  const erasedAt2 = () => latest(page().erased, store.name);
  const [reading, lastErasure] = [readImport(models.engine, source, into), erasedAt2()];
  for (; ; ) {
    const step = reading.next();
    if (step.done) return importEvents(store, step.value, models.strengthOf);
    await nextTask();
    if (erasedAt2() !== lastErasure)
      throw new HushrecError("erased", "the history was erased during the import; import again");
  }
}

// www/src/recommender/tracking.ts
var profileName = (name) => name === void 0 ? name : checkedId(name, "profile");
var trackingOf = (models, store, resolve) => ({
  async track(id, details = {}) {
    requireObject(details ?? {}, "details");
    refuseUnknown(details, ["type", "value", "time", "context", "reading", "profile"]);
    const { profile, ...rest } = { ...details };
    const [event, name] = [checkedEvent(models.engine, { ...rest, item: id }), profileName(profile)];
    if (isPrerendering()) await activation();
    const isStored = await record(
      store,
      models.strengthOf,
      dated({ ...event, item: resolve(event.item) }),
      name
    );
    if (isStored) announce(store.name);
    return isStored;
  },
  async trackReading(id, details) {
    requireObject(details, "details");
    refuseUnknown(details, ["time", "reading"]);
    const { item, time, reading } = checkedEvent(models.engine, { ...details, item: id });
    if (time === void 0 || !reading) throw expected("details", "{ time, reading }");
    return recordReading(store, models.strengthOf, (id2) => resolve(id2) === resolve(item), time, reading);
  },
  async withdraw(id, which = {}) {
    requireObject(which, "which");
    refuseUnknown(which, ["type", "time", "profile"]);
    const { item, time } = checkedEvent(models.engine, { item: id, time: which.time });
    const types = which.type == null ? OPINIONS : [which.type];
    if (typeof types[0] !== "string" || !types[0]) throw expected("type", 'a name such as "like"');
    const isMeant = (event) => types.includes(event.type) && event.time === (time ?? event.time) && resolve(event.item) === resolve(item);
    await withdrawEvents(store, isMeant, profileName(which.profile), models.strengthOf);
  },
  async trackShown(ids) {
    if (!Array.isArray(ids)) throw expected("ids", "a list");
    if (isPrerendering()) await activation();
    return trackImpressions(
      store,
      ids.map((id) => resolve(checkedId(id, "id")))
    );
  },
  async import(source, into) {
    const added = await importInto(store, models, source, into);
    announce(store.name);
    return added;
  }
});

// www/src/recommender/index.ts
var importTraining = () => imported("the training code", Promise.resolve().then(() => (init_training(), training_exports)));
var importComparison = () => imported("the comparison code", import("./studio/site/runtime/comparison-c3b8a49b4897.js"));
function createRecommender(models, store, options, manifest) {
  const resolve = (id) => models.engine.item(id)?.[0] ?? id;
  const trainingContext = () => ({ engine: models.engine, store, options });
  return {
    ...controlsOf(store, resolve),
    ...queriesOf(models, store, options, manifest),
    ...trackingOf(models, store, resolve),
    compare: async (name, sides) => (await importComparison()).compare(store, name, sides),
    async train(request = {}) {
      const [{ train: train2 }] = await Promise.all([importTraining(), models.useFullEngine()]);
      const trained = await train2(trainingContext(), request);
      announce(store.name);
      return trained;
    },
    evaluate: async (request = {}) => (await importTraining()).evaluate(trainingContext(), request)
  };
}

// www/src/store/erase.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/store/indexeddb.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// node_modules/idb/build/index.js
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var instanceOfAny = (object, constructors) => constructors.some((c) => object instanceof c);
var idbProxyableTypes;
var cursorAdvanceMethods;
function getIdbProxyableTypes() {
  return idbProxyableTypes || (idbProxyableTypes = [
    IDBIndex,
    IDBObjectStore,
    IDBCursor,
    IDBDatabase,
    IDBTransaction
  ]);
}
function getCursorAdvanceMethods() {
  return cursorAdvanceMethods || (cursorAdvanceMethods = ["advance", "continue", "continuePrimaryKey"].map((method) => IDBCursor.prototype[method]));
}
var transactionDoneMap = /* @__PURE__ */ new WeakMap();
var transformCache = /* @__PURE__ */ new WeakMap();
var reverseTransformCache = /* @__PURE__ */ new WeakMap();
function promisifyRequest(request) {
  const promise = new Promise((resolve, reject) => {
    const unlisten = () => {
      request.removeEventListener("success", success);
      request.removeEventListener("error", error);
    };
    const success = () => {
      resolve(wrap(request.result));
      unlisten();
    };
    const error = () => {
      reject(request.error);
      unlisten();
    };
    request.addEventListener("success", success);
    request.addEventListener("error", error);
  });
  reverseTransformCache.set(promise, request);
  return promise;
}
function cacheDonePromiseForTransaction(tx) {
  if (transactionDoneMap.has(tx))
    return;
  const done = new Promise((resolve, reject) => {
    const unlisten = () => {
      tx.removeEventListener("complete", complete);
      tx.removeEventListener("error", error);
      tx.removeEventListener("abort", error);
    };
    const complete = () => {
      resolve();
      unlisten();
    };
    const error = () => {
      reject(tx.error || new DOMException("AbortError", "AbortError"));
      unlisten();
    };
    tx.addEventListener("complete", complete);
    tx.addEventListener("error", error);
    tx.addEventListener("abort", error);
  });
  transactionDoneMap.set(tx, done);
}
var idbProxyTraps = {
  get(target, prop, receiver) {
    if (target instanceof IDBTransaction) {
      if (prop === "done")
        return transactionDoneMap.get(target);
      if (prop === "store") {
        return receiver.objectStoreNames[1] ? void 0 : receiver.objectStore(receiver.objectStoreNames[0]);
      }
    }
    return wrap(target[prop]);
  },
  set(target, prop, value) {
    target[prop] = value;
    return true;
  },
  has(target, prop) {
    if (target instanceof IDBTransaction && (prop === "done" || prop === "store")) {
      return true;
    }
    return prop in target;
  }
};
function replaceTraps(callback) {
  idbProxyTraps = callback(idbProxyTraps);
}
function wrapFunction(func) {
  if (getCursorAdvanceMethods().includes(func)) {
    return function(...args) {
      func.apply(unwrap(this), args);
      return wrap(this.request);
    };
  }
  return function(...args) {
    return wrap(func.apply(unwrap(this), args));
  };
}
function transformCachableValue(value) {
  if (typeof value === "function")
    return wrapFunction(value);
  if (value instanceof IDBTransaction)
    cacheDonePromiseForTransaction(value);
  if (instanceOfAny(value, getIdbProxyableTypes()))
    return new Proxy(value, idbProxyTraps);
  return value;
}
function wrap(value) {
  if (value instanceof IDBRequest)
    return promisifyRequest(value);
  if (transformCache.has(value))
    return transformCache.get(value);
  const newValue = transformCachableValue(value);
  if (!Object.is(newValue, value)) {
    transformCache.set(value, newValue);
    reverseTransformCache.set(newValue, value);
  }
  return newValue;
}
var unwrap = (value) => reverseTransformCache.get(value);
function openDB(name, version, { blocked, upgrade, blocking, terminated } = {}) {
  const request = indexedDB.open(name, version);
  const openPromise = wrap(request);
  if (upgrade) {
    request.addEventListener("upgradeneeded", (event) => {
      upgrade(wrap(request.result), event.oldVersion, event.newVersion, wrap(request.transaction), event);
    });
  }
  if (blocked) {
    request.addEventListener("blocked", (event) => blocked(
      // Casting due to https://github.com/microsoft/TypeScript-DOM-lib-generator/pull/1405
      event.oldVersion,
      event.newVersion,
      event
    ));
  }
  openPromise.then((db) => {
    if (terminated)
      db.addEventListener("close", () => terminated());
    if (blocking) {
      db.addEventListener("versionchange", (event) => blocking(event.oldVersion, event.newVersion, event));
    }
  }).catch(() => {
  });
  return openPromise;
}
function deleteDB(name, { blocked } = {}) {
  const request = indexedDB.deleteDatabase(name);
  if (blocked) {
    request.addEventListener("blocked", (event) => blocked(
      // Casting due to https://github.com/microsoft/TypeScript-DOM-lib-generator/pull/1405
      event.oldVersion,
      event
    ));
  }
  return wrap(request).then(() => void 0);
}
var readMethods = ["get", "getKey", "getAll", "getAllKeys", "count"];
var writeMethods = ["put", "add", "delete", "clear"];
var cachedMethods = {};
function getMethod(target, prop) {
  if (!(target instanceof IDBDatabase && !(prop in target) && typeof prop === "string")) {
    return;
  }
  if (cachedMethods[prop])
    return cachedMethods[prop];
  const targetFuncName = prop.replace(/FromIndex$/, "");
  const useIndex = prop !== targetFuncName;
  const isWrite = writeMethods.includes(targetFuncName);
  if (
    // Bail if the target doesn't exist on the target. Eg, getAll isn't in Edge.
    !(targetFuncName in (useIndex ? IDBIndex : IDBObjectStore).prototype) || !(isWrite || readMethods.includes(targetFuncName))
  ) {
    return;
  }
  const method = async function(storeName, ...args) {
    const tx = this.transaction(storeName, isWrite ? "readwrite" : "readonly");
    let target2 = tx.store;
    if (useIndex)
      target2 = target2.index(args.shift());
    return (await Promise.all([
      target2[targetFuncName](...args),
      isWrite && tx.done
    ]))[0];
  };
  return cachedMethods[prop] = method;
}
replaceTraps((oldTraps) => ({
  ...oldTraps,
  get: (target, prop, receiver) => getMethod(target, prop) || oldTraps.get(target, prop, receiver),
  has: (target, prop) => !!getMethod(target, prop) || oldTraps.has(target, prop)
}));
var advanceMethodProps = ["advance", "continue", "continuePrimaryKey"];
var methodMap = {};
var advanceResults = /* @__PURE__ */ new WeakMap();
var ittrProxiedCursorToOriginalProxy = /* @__PURE__ */ new WeakMap();
var cursorIteratorTraps = {
  get(target, prop) {
    if (!advanceMethodProps.includes(prop))
      return target[prop];
    let cachedFunc = methodMap[prop];
    if (!cachedFunc) {
      cachedFunc = methodMap[prop] = function(...args) {
        advanceResults.set(this, ittrProxiedCursorToOriginalProxy.get(this)[prop](...args));
      };
    }
    return cachedFunc;
  }
};
async function* iterate(...args) {
  let cursor = this;
  if (!(cursor instanceof IDBCursor)) {
    cursor = await cursor.openCursor(...args);
  }
  if (!cursor)
    return;
  cursor = cursor;
  const proxiedCursor = new Proxy(cursor, cursorIteratorTraps);
  ittrProxiedCursorToOriginalProxy.set(proxiedCursor, cursor);
  reverseTransformCache.set(proxiedCursor, unwrap(cursor));
  while (cursor) {
    yield proxiedCursor;
    cursor = await (advanceResults.get(proxiedCursor) || cursor.continue());
    advanceResults.delete(proxiedCursor);
  }
}
function isIteratorProp(target, prop) {
  return prop === Symbol.asyncIterator && instanceOfAny(target, [IDBIndex, IDBObjectStore, IDBCursor]) || prop === "iterate" && instanceOfAny(target, [IDBIndex, IDBObjectStore]);
}
replaceTraps((oldTraps) => ({
  ...oldTraps,
  get(target, prop, receiver) {
    if (isIteratorProp(target, prop))
      return iterate;
    return oldTraps.get(target, prop, receiver);
  },
  has(target, prop) {
    return isIteratorProp(target, prop) || oldTraps.has(target, prop);
  }
}));

// www/src/store/indexeddb.ts
var VERSION2 = 1;
var STORE = "records";
var TIMEOUT = 1e4;
function withTimeout(request) {
  const overdue = new Promise((_, reject) => setTimeout(reject, TIMEOUT, storageError("blocked")));
  return () => Promise.race([request, overdue]).catch((error) => {
    throw storageError("unavailable", error);
  });
}
function deleteDatabase(name) {
  return withTimeout((async () => deleteDB(name))())();
}
async function databasesIn(scope) {
  const listing = (async () => (await indexedDB.databases()).map(({ name }) => `${name}`))();
  const known = () => [.../* @__PURE__ */ new Set([...page().stores, scope.replace(/\*$/, "")])].filter((name) => !name.endsWith(":"));
  return (await withTimeout(listing)().catch(known)).filter((name) => covers(scope, name));
}
var connections = /* @__PURE__ */ new Map();
function connect(name) {
  const known = connections.get(name);
  if (known) return known;
  const close = () => {
    removeEventListener("pagehide", close);
    if (connections.get(name) === connection) connections.delete(name);
    opening.then((db) => db.close()).catch(() => {
    });
  };
  const opening = (async () => openDB(name, VERSION2, {
    upgrade: (db) => db.createObjectStore(STORE),
    // Another tab wants to upgrade or delete the database, and would wait for this one forever.
    blocking: close,
    terminated: close
  }))();
  const connection = { database: withTimeout(opening), close };
  connections.set(name, connection);
  opening.catch(close);
  addEventListener("pagehide", close);
  return connection;
}
async function transact(name, mode, work, retry) {
  const { database, close } = connect(name);
  const db = await database();
  let tx;
  const abort = () => {
    try {
      tx?.abort();
    } catch {
    }
  };
  addEventListener("pagehide", abort);
  try {
    tx = db.transaction(STORE, mode);
    const { store } = tx;
    const working = work({
      get: (key) => store.get(key),
      set: (key, value) => value === void 0 ? store.delete(key) : store.put(value, key),
      clear: () => store.clear()
    });
    return (await Promise.all([working, tx.done]))[0];
  } catch (error) {
    abort();
    close();
    if (!tx && retry) return transact(name, mode, work, false);
    throw storageError("failed", error);
  } finally {
    removeEventListener("pagehide", abort);
  }
}
function indexedDb(name) {
  return (mode, work) => transact(name, mode, work, true);
}

// www/src/store/erase.ts
init_records();
var orDeleted = (name, wiping) => wiping.catch(() => deleteDatabase(name));
async function wipeDatabases(scope) {
  const wipings = (await databasesIn(scope)).map(
    (name) => orDeleted(name, indexedDb(name)("readwrite", wipe)).catch((error) => {
      if (error.reason !== "unavailable") throw error;
    })
  );
  await Promise.all(wipings);
}
async function eraseScope(scope, wiping) {
  const state = page();
  const time = Date.now();
  state.erased[scope] = time;
  writeNote("erased", { ...readNote("erased"), [scope]: time });
  tell("erased", scope, time);
  try {
    await Promise.all([wipeTab(scope), wiping ? orDeleted(scope, wiping) : wipeDatabases(scope)]);
  } finally {
    tell("changed", scope);
    for (const name of state.stores) if (covers(scope, name)) announce(name);
  }
}

// www/src/store/policy.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
init_nearest();
function applyConditions(options, site) {
  if (site !== void 0) page().stores.add(storeOf(site));
  listen();
  const isTypo = (name) => nearest(name, ["consent"]) && name !== "consent";
  const { consent = "granted", respectGpc } = options;
  if (consent !== "granted" || Object.keys(options).some(isTypo)) turnOn("requiresConsent");
  if (respectGpc) turnOn("respectsGpc");
  followMarkup();
}
function policyOf(options) {
  const typo = misspelt();
  if (typo) throw typo;
  const inMarkup = (name) => elements().flatMap((element) => element.getAttribute(name) ?? []);
  const [places, days] = [inMarkup("storage"), inMarkup("retention-days").map(Number)];
  const {
    storage = places[0] ?? "local",
    retentionDays = days[0] ?? Infinity,
    consent = "granted",
    respectGpc = false
  } = options;
  if (![storage, ...places].every((place) => ["local", "session", "memory"].includes(place)))
    throw expected("storage", '"local", "session" or "memory"');
  if (!["required", "granted"].includes(consent)) throw expected("consent", '"required" or "granted"');
  if (!days.every((count) => count > 0)) throw expected("retention-days", "a number above 0");
  if (!(typeof retentionDays === "number" && retentionDays > 0))
    throw expected("retentionDays", "a number above 0");
  if (typeof respectGpc !== "boolean") throw expected("respectGpc", "true or false");
  return { storage, retentionDays };
}

// www/src/store/store.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();

// www/src/store/late-consent.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
var LateConsent = class {
  #name;
  #backend;
  /** The events that the page has tracked while the visitor had given no answer. */
  #events = [];
  /** Each rolls back something other than events. */
  #undos = /* @__PURE__ */ new Set();
  #record;
  #rolledBack = [];
  #rolledBackAt = 0;
  /** Resolves after the last write, so that a rollback never runs before one. */
  #queue = Promise.resolve();
  #hasWritten = false;
  #isSubscribed = false;
  /** Stores again what was removed together with the events. */
  afterRestoring;
  constructor(name, backend2) {
    this.#name = name;
    this.#backend = backend2;
  }
  noteWrite(writing) {
    this.#hasWritten = true;
    this.#queue = Promise.allSettled([this.#queue, writing]).then(() => {
    });
    if (!this.#isSubscribed) subscribe(this.#name, () => this.#onChange());
    this.#isSubscribed = true;
  }
  /** `record` is how an event is stored again. */
  noteEvent(event, record2) {
    this.#record = record2;
    if (page().answer === void 0) this.#events.push(event);
  }
  noteUndo(undo) {
    this.#undos.add(undo);
  }
  #onChange() {
    const { answer } = page();
    if (answer === void 0 && this.#hasWritten && withheld()) {
      this.#hasWritten = false;
      this.#rolledBackAt = Date.now();
      this.#enqueue(() => this.#rollBack());
    }
    if (answer && this.#rolledBackAt) this.#enqueue(() => this.#restore());
  }
  #enqueue(step) {
    this.#queue = this.#queue.then(step).catch((error) => console.error("hushrec:", error));
  }
  async #rollBack() {
    const keys = new Set(this.#events.splice(0).map(keyOf));
    const take = (event, profile) => keys.has(keyOf(event)) && this.#rolledBack.push([event, profile]) > 0;
    await this.#backend("readwrite", async (tx) => {
      await dropFromHistory(tx, take);
      await dropFromProfiles(tx, take);
      await dropImpressions(tx, ({ time }) => time >= page().start);
      for (const undo of this.#undos) await undo(tx);
    });
  }
  async #restore() {
    if (withheld() || !this.#rolledBack[0]) return;
    const entries = this.#rolledBack.splice(0);
    if (erasedAt(this.#name) >= this.#rolledBackAt) return;
    await Promise.all(entries.map((entry) => this.#record?.(...entry)));
    await this.afterRestoring?.();
    announce(this.#name);
  }
};

// www/src/store/store.ts
init_records();

// www/src/store/retention.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_history();
init_records();

// www/src/store/tallies.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var readTallies = async (tx) => await tx.get("tallies") ?? [];
async function dropTallies(tx, matches) {
  const kept = (await readTallies(tx)).filter((tally) => !matches(tally));
  await tx.set("tallies", kept[0] && kept);
}

// www/src/store/retention.ts
async function expire(backend2, cutoff) {
  const isExpired = ({ time }) => time < cutoff;
  const hasExpired = async (tx) => (await tx.get("oldest") ?? cutoff) < cutoff || (await readRecent(tx)).some(isExpired);
  const isDue = async (tx) => await hasExpired(tx) || [
    ...await readImpressions(tx),
    ...await readTallies(tx),
    ...(await readProfiles(tx)).flatMap(({ history: history2 }) => history2.slice(0, 1))
  ].some(isExpired);
  if (!await backend2("readonly", isDue)) return;
  await backend2("readwrite", async (tx) => {
    await dropImpressions(tx, isExpired);
    await dropFromProfiles(tx, isExpired);
    await dropTallies(tx, isExpired);
    if (await hasExpired(tx) && await dropFromHistory(tx, isExpired)) await dropModel(tx);
  });
}

// www/src/store/store.ts
var DAY = 864e5;
var Store = class {
  constructor(name, policy) {
    this.name = name;
    this.policy = policy;
    this.#backend = { local: indexedDb, session, memory }[policy.storage](name);
    this.lateConsent = new LateConsent(name, this.#backend);
    this.swept = this.#sweep();
  }
  name;
  policy;
  #backend;
  lateConsent;
  /** Resolves once the retention has been applied to all that the site has stored. It does not reject. */
  swept;
  /** The write that further tracked events may still join. */
  batch;
  /** The retention also holds for what was stored with a consent, or in a place, that no longer applies. */
  async #sweep() {
    const cutoff = this.cutoff();
    if (cutoff === -Infinity) return;
    const backends = [session(this.name), ...(await databasesIn(this.name)).map(indexedDb)];
    await Promise.allSettled(backends.map((backend2) => expire(backend2, cutoff)));
  }
  /** The time before which nothing is kept. */
  cutoff() {
    return Date.now() - this.policy.retentionDays * DAY;
  }
  /** Runs a transaction. Nothing passes here without consent, or outlives the retention. */
  async run(mode, work) {
    this.batch = void 0;
    if (withheld()) {
      throw new HushrecError(
        "withheld",
        "storage is withheld; see status(), and call consent(true) once given"
      );
    }
    const cutoff = this.cutoff();
    const start2 = () => this.#backend(mode, work);
    const running = cutoff > -Infinity ? expire(this.#backend, cutoff).then(start2) : start2();
    if (mode === "readwrite") this.lateConsent.noteWrite(running);
    return running;
  }
  /** Gives `otherwise` where nothing may be read. */
  async read(work, otherwise) {
    return withheld() ? otherwise : this.run("readonly", work);
  }
  /** Tells this page and the other tabs. */
  announceChange() {
    tell("changed", this.name);
    announce(this.name);
  }
  async status() {
    const read = (tx) => Promise.all([tx.get("paused"), tx.get("stamp")]);
    const [paused, stamp] = await this.read(read, []);
    return { storage: this.policy.storage, withheld: withheld(), paused: !!paused, trained: !!stamp };
  }
  async setPaused(paused) {
    const time = Date.now();
    const wasPaused = await this.run("readwrite", async (tx) => {
      const before = await tx.get("paused");
      await tx.set("paused", paused || void 0);
      return before;
    });
    if (wasPaused && !paused) {
      page().resumed[this.name] = time;
      tell("resumed", this.name, time);
    }
    this.announceChange();
  }
  async erase() {
    this.batch = void 0;
    const wiping = withheld() ? void 0 : this.run("readwrite", wipe);
    if (this.policy.storage === "local") return eraseScope(this.name, wiping);
    await Promise.all([wiping?.catch(() => {
    }), eraseScope(this.name)]);
  }
};

// www/src/open.ts
var OPTIONS = [
  ...["model", "engine", "site", "item", "items", "weights", "ratingScale", "onUnknown", "onError"],
  ...["storage", "consent", "retentionDays", "respectGpc"]
];
async function open(options = {}) {
  const folder = modelFolder(options);
  applyToPage(options, folder);
  if (!folder) return openBuild(void 0, options);
  if (needsFullEngine()) preloadEngine();
  return withBuild(folder, (build) => openBuild(build, options));
}
async function openBuild(build, options) {
  const site = applyToPage(options, build?.folder);
  refuseUnknown(options, OPTIONS);
  if (!["small", "full"].includes(options.engine ?? "full")) throw expected("engine", '"small" or "full"');
  chooseEngineFor(build);
  const store = new Store(storeOf(site), policyOf(options));
  await store.swept;
  const create2 = (models) => createRecommender(models, store, options, build?.manifest);
  const load = (from, path) => loadModels(from, path, store, options);
  if (!build?.manifest.shards) return create2(await load(build, build?.manifest.model));
  const [common, bindings, { openSharded }] = await Promise.all([
    download(new URL(build.manifest.model, build.folder), "model"),
    loadFullEngine(),
    imported("the code for shards", import("./studio/site/runtime/sharded-1fef6b238b26.js"))
  ]);
  return openSharded(build, common, store, options, { bindings, create: create2, load, Models, withBuild });
}
function applyToPage(options, folder) {
  if (options.engine !== "small") requireFullEngine();
  const site = options.site ?? siteOf(folder);
  applyConditions(options, site);
  return site;
}
async function erase(options = {}) {
  const site = siteOf(modelFolder(options));
  refuseUnknown(options, OPTIONS);
  listen();
  await eraseScope(withSubsites(storeOf(options.site ?? site)));
}
function modelFolder(options) {
  requireObject(options, "options", 'like { model: "/hushrec/" }');
  return options.model === void 0 ? void 0 : folderUrl(options.model);
}
function folderUrl(model) {
  try {
    const url = new URL(model, globalThis.document?.baseURI ?? globalThis.location?.href);
    url.pathname = url.pathname.replace(/\/(manifest\.json)?$/, "").concat("/");
    return url;
  } catch {
    throw expected("model", "the URL of the folder that `hushrec build` wrote");
  }
}
function siteOf(folder) {
  return folder && !isForeign(folder) ? new URL("..", folder).pathname : "/";
}

// www/src/elements/chunks.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_assets();
var IMPORTS = {
  variants: () => import("./studio/site/runtime/variants-d7ff324f2e06.js"),
  rate: () => import("./studio/site/runtime/rate-9c679bc76704.js"),
  privacy: () => import("./studio/site/runtime/privacy-7e39903b9789.js"),
  onboard: () => import("./studio/site/runtime/onboard-c466fd13875c.js"),
  spelling: () => import("./studio/site/runtime/spelling-46fbeea6ddf4.js")
};
var importChunk = (name) => imported(`the ${name} script`, IMPORTS[name]());

// www/src/elements/register.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/attributes.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
var itemOf = (element) => (element.getAttribute("item") ?? addressOf(location)) || void 0;
var langOf = (element) => element.closest("[lang]")?.getAttribute("lang") || void 0;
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

// www/src/elements/dom.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
init_errors();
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
function emit(element, name, detail) {
  element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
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

// www/src/elements/known-attributes.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var OWN = {
  "hush-rec": "kind item cart count seen filter query layout heading images template reasons dismiss unique discount dither reserve",
  "hush-rate": "kind max item",
  "hush-onboard": "count strategy interests filter images"
};
var attributesOf = ({ localName }) => [
  ...OWN[localName]?.split(" ") ?? [],
  ...["model", "engine", "site", ...SETTINGS]
];
var INEFFECTIVE = {
  cart: ":not([kind=together])",
  seen: "[kind=recent]",
  max: ":not([kind=stars])",
  consent: ":not([consent=required],[consent=granted])",
  query: "[query*=count],[query*=item],[query*=history]"
};
function isUsual(element, name) {
  const bare = name.replace(/^data-/, "");
  const isKnown = attributesOf(element).includes(bare);
  if (bare !== name || element.matches("script")) return !isKnown;
  if (isKnown) return !(INEFFECTIVE[name] && element.matches(INEFFECTIVE[name]));
  const isFilter = element.matches("hush-rec") && /^(only|not|min|max)-./.test(name);
  return isFilter || name === "class" || FOREIGN.test(name) || name in HTMLElement.prototype;
}
async function checkNames(element, loadChunk) {
  const suspects = [element, ...scripts()].flatMap(
    (owner) => owner.getAttributeNames().filter((name) => !isUsual(owner, name)).map((name) => ({ owner, name, known: attributesOf(owner) }))
  );
  if (suspects[0] || document.querySelector("script[data-hushrec-strings]"))
    (await loadChunk("spelling")).check(suspects);
}

// www/src/elements/list/list.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/navigation.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var isAway = false;
function isSeen() {
  return !isAway && document.visibilityState === "visible" && !isPrerendering();
}
function onAddressChange(listener) {
  const { navigation } = window;
  if (navigation?.currentEntry) {
    navigation.addEventListener("currententrychange", listener);
    return;
  }
  for (const method of ["pushState", "replaceState"]) {
    const original = history[method];
    history[method] = (...args) => {
      original.apply(history, args);
      listener();
    };
  }
  addEventListener("popstate", listener);
}
function watchPage({ moved, left, shown }) {
  let last = new URL(location.href);
  onAddressChange(() => {
    if (addressOf(last) === addressOf(location)) return;
    last = new URL(location.href);
    moved();
  });
  const showIfSeen = () => isSeen() && shown();
  document.addEventListener("visibilitychange", showIfSeen);
  document.addEventListener("prerenderingchange", showIfSeen);
  addEventListener("pagehide", () => {
    isAway = true;
    left();
  });
  addEventListener("pageshow", ({ persisted }) => {
    isAway = false;
    if (persisted) showIfSeen();
  });
}

// www/src/elements/strings.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
function sharedStrings() {
  const json = document.querySelector("script[data-hushrec-strings]")?.textContent;
  return parsed(json, "data-hushrec-strings", '{"undo":"Annuler"}');
}
function stringsOf(element, defaults) {
  const shared = sharedStrings();
  return (key, values = {}) => {
    const text = `${element.getAttribute(`text-${key}`) ?? shared?.[key] ?? defaults[key]}`;
    const pieces = text.split(/\{(\w+)\}/).map((piece, index) => index % 2 ? values[piece] ?? "" : piece);
    return create("bdi", {}, ...pieces);
  };
}
var quoted = (title) => create("q", { dir: "auto" }, title);

// www/src/elements/list/frame.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/list/style.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var LIST_STYLE = '.frame{display:grid;grid-template-columns:minmax(0,1fr);line-height:1.3}.frame>*{display:block;grid-area:1 / 1}.room,.dismissed>div{visibility:hidden}h2{margin:0 0 .6em;font:inherit;font-size:1.15em;font-weight:700;--lines: 2 }:host([kind=because]) h2{block-size:calc(var(--lines) * 1.3em);-webkit-box-pack:end}@media(min-width:40em){:host([kind=because]) h2{--lines: 1 }}ol{--height: 4.5em;display:grid;grid-template-columns:minmax(0,1fr);gap:var(--hush-gap, 0)}li{position:relative;display:flex;align-items:center;gap:.5em;min-block-size:var(--hush-item-height, var(--height));border-block-end:1px solid var(--line)}li:last-child{border-color:transparent}li>div{flex:1;min-inline-size:0}a{--lines: 2;inline-size:fit-content}li>div>p{margin-block-start:.15em}li>span{position:absolute;inset-inline:0 5em}button{min-inline-size:2em;block-size:2em;opacity:.76}button:empty:before{content:"\\d7";font-size:1.3em;line-height:1}.dismissed button{padding-inline:.6em;font-weight:600;opacity:1;text-decoration:underline}:host([layout=grid]) ol{grid-template-columns:repeat(auto-fill,minmax(min(100%,var(--hush-card-width, min(13em, max(9.5em, 45%)))),1fr))}:host([layout=row]) ol{grid:auto / auto-flow min(70%,var(--hush-card-width, 13em));padding-block-end:.5em;overflow-x:auto;scrollbar-width:thin}:host(:is([layout=grid],[layout=row])) ol{--height: calc(8.5em + var(--image, 0em));gap:var(--hush-gap, .75em)}:host([images]:not([images=off])) ol{--image: var(--hush-image-height, 8em) }';

// www/src/elements/list/frame.ts
var Frame = class {
  #element;
  /** An invisible list of empty rows, behind the content. */
  #room = create("div", { class: "room" });
  #fallback = create("slot");
  #content = this.#fallback;
  #reserved = 0;
  /** The rows of the content. Unset until the first list has been worked out. */
  #rows;
  // Room that is left over is given back only where nobody sees the page close up.
  #observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) this.#makeRoom(this.#rows ?? 0);
  });
  constructor(element, root) {
    this.#element = element;
    adopt(root, LIST_STYLE);
    root.append(create("div", { class: "frame" }, this.#room, this.#content));
  }
  /** Keeps room for `count` rows while the first list is awaited, and never for more than that. */
  reserve(count) {
    this.#makeRoom(this.#rows === void 0 ? count : Math.min(count, this.#reserved));
  }
  /** With no rows, the element's own content is shown. */
  show(rows, heading) {
    const hadFocus = hasFocus(this.#element);
    const content = rows.length ? create("div", {}, ...listWith(rows, heading)) : this.#fallback;
    if (content === this.#content && this.#rows === 0) return;
    if (content !== this.#content) this.#content.replaceWith(content);
    this.#content = content;
    this.#rows = rows.length;
    if (hadFocus) content.querySelector("[href],button")?.focus({ preventScroll: true });
    this.#observer.disconnect();
    this.#observer.observe(this.#element);
  }
  #makeRoom(count) {
    this.#reserved = count;
    const rows = Array.from({ length: count }, () => create("li", { part: "item" }));
    const heading = this.#element.getAttribute("heading") ?? (this.#element.matches("[kind=because]") ? " " : "");
    this.#room.replaceChildren(...count ? listWith(rows, heading) : []);
  }
};
function listWith(rows, heading) {
  const list = create("ol", { part: "list", role: "list" }, ...rows);
  return heading ? [create("h2", { part: "heading", class: "clamp" }, heading), list] : [list];
}

// www/src/elements/list/query.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/list/freshness.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var DISCOUNT = 0.85;
var FREE_IMPRESSIONS = 2;
var MAX_DISCOUNTS = 8;
var DITHER = 0.15;
var HOUR = 36e5;
function noise(text) {
  let hash = 2166136261;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return Math.imul(hash ^ hash >>> 15, 2246822507) / 2 ** 31;
}
function seedOf(history2) {
  const midnight = (/* @__PURE__ */ new Date()).setHours(0, 0, 0, 0);
  const last = history2.findLast(({ time }) => time < midnight - HOUR);
  return last && `${midnight} ${last.time}`;
}
function freshened(results, impressions, seed) {
  const counts = new Map(impressions.map(({ item, count }) => [item, count]));
  function adjustedScore({ id, score }) {
    const ignored = Math.min(Math.max((counts.get(id) ?? 0) - FREE_IMPRESSIONS, 0), MAX_DISCOUNTS);
    return Math.max(score, 0) * DISCOUNT ** ignored * Math.exp(seed ? DITHER * noise(seed + id) : 0);
  }
  return [...results].sort((a, b) => adjustedScore(b) - adjustedScore(a));
}

// www/src/elements/list/query.ts
var CANDIDATES_PER_PLACE = 3;
var VARIANT = "[kind]:not([kind=for-you]),[layout]:not([layout=list]),[images],[template]";
var countOf2 = (element) => wholeNumberOf(element, "count", 5, 200);
var needsVariants = (element) => element.matches(VARIANT) || element.querySelector("template") || element.getAttributeNames().some((name) => /^(only|not|min|max)-/.test(name));
async function select(element, rec, { history: history2, impressions }, skip, variants) {
  const spelling = itemOf(element);
  const card = spelling ? await rec.item(spelling) : null;
  const item = card?.id ?? spelling;
  const options = parsed(element.getAttribute("query"), "query", '{"diversity":0.3}');
  const query = {
    ...options,
    item,
    history: history2,
    skip: skip.concat(options?.skip ?? []),
    count: CANDIDATES_PER_PLACE * countOf2(element),
    seen: element.getAttribute("seen") ?? options?.seen,
    filter: parsed(element.getAttribute("filter"), "filter", '{"tags":"tea"}') ?? options?.filter,
    // Some kinds of list start from another item or from none, and still stay in the page's edition.
    edition: options?.edition ?? item ?? location.pathname,
    // A page that is no item, such as a tag list, still has a language.
    lang: options?.lang ?? (card ? void 0 : langOf(element))
  };
  const selection = variants ? await variants.select({ element, rec, query }) : { results: await rec.recommend(query) };
  const seed = isOn(element, "dither") ? seedOf(history2) : void 0;
  const { results, isFixed } = selection;
  const ordered = isFixed || results[0]?.placed ? results : freshened(results, isOn(element, "discount") ? impressions : [], seed);
  return { item, ...selection, results: ordered.slice(0, countOf2(element)) };
}

// www/src/elements/list/rows.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/list/strings.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var ROW_STRINGS = {
  similar: "Similar to {title}",
  next: "Often opened after {title}",
  together: "Often goes with {title}",
  pooled: "Often goes with items like {title}",
  neighbours: "Chosen by others after {title}",
  content: "Related to {title}",
  link: "Linked from {title}",
  sequel: "Comes after {title}",
  new: "New, and like {title}",
  again: "Worth another visit",
  taste: "Suits your interests",
  popular: "Popular on this site",
  trait: "Matches what you told us",
  pinned: "Featured",
  friend: "Liked by a friend",
  member: "Suits your group",
  due: "Due again",
  context: "Suits the moment",
  fallback: "More from this site",
  current: "this one",
  dismiss: "Not interested",
  dismissed: "You will see less like this.",
  hidden: "Hidden for now.",
  undo: "Undo"
};

// www/src/elements/list/rows.ts
function reasonFor({ reasons }, { translate, item }) {
  const reason = reasons.find(
    ({ kind, contribution, model }) => (contribution > 0 || kind === "pinned") && kind in ROW_STRINGS && // What is popular on one device is not popular on the site.
    !(kind === "popular" && model === "device")
  );
  if (!reason || !("item" in reason)) return translate(reason?.kind ?? "fallback");
  return translate(reason.kind, {
    title: reason.item === item ? translate("current") : quoted(reason.title)
  });
}
var disliking = ({ rec, translate }) => ({
  words: () => [translate("dismiss"), translate("dismissed")],
  async store(id) {
    const dislike = { type: "dislike", time: Date.now() };
    return await rec.track(id, dislike) ? () => rec.withdraw(id, dislike) : void 0;
  }
});
function addDismissal(row, { id, title }, context) {
  const { element, translate, onToggle, dismissal = disliking(context) } = context;
  const notice = create("span", { part: "notice", class: "muted", role: "status" });
  const button = create("button", { type: "button" });
  let isDismissed = false;
  let undo;
  let queue2 = Promise.resolve();
  function draw() {
    const [name, done] = dismissal.words();
    const label = isDismissed ? translate("undo") : name;
    row.classList.toggle("dismissed", isDismissed);
    notice.replaceChildren(isDismissed ? undo ? done : translate("hidden") : "");
    button.replaceChildren(...isDismissed ? [label] : []);
    button.part.value = isDismissed ? "undo" : "dismiss";
    button.title = `${label.textContent}`;
    button.setAttribute("aria-label", `${label.textContent}: ${title}`);
  }
  async function toggle() {
    if (isDismissed) {
      await undo?.();
      emit(element, "hush-undo", { id });
    } else {
      undo = await dismissal.store(id).catch((error) => void report(element, error));
      emit(element, "hush-dismiss", { id, stored: !!undo });
    }
    isDismissed = !isDismissed;
    draw();
    onToggle(id, isDismissed && !undo);
  }
  button.onclick = () => {
    button.focus();
    queue2 = queue2.then(toggle).catch((error) => report(element, error));
  };
  draw();
  row.append(notice, button);
}
function drawRow(result, index, context) {
  const { element, explain, decorate } = context;
  const body = create("div", { part: "body" }, linkTo(result));
  if (isOn(element, "reasons")) {
    const reason = explain?.(result) ?? reasonFor(result, context);
    body.append(create("p", { part: "reason", class: "clamp muted" }, reason));
  }
  decorate?.(body, result);
  body.onclick = body.onauxclick = (event) => {
    const isOnLink = event.composedPath().some((node) => node.matches?.("a[href]"));
    if (isOnLink && event.button < 2) emit(element, "hush-select", { id: result.id, index });
  };
  const row = create("li", { part: "item" }, body);
  if (isOn(element, "dismiss")) addDismissal(row, result, context);
  return row;
}

// www/src/elements/list/visibility.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var SHARE = 0.5;
var DWELL = 1e3;
function watchVisibility(rows, onSeen) {
  const timers = /* @__PURE__ */ new Map();
  const observer = new IntersectionObserver(
    (entries) => {
      const timer = window.setTimeout(() => {
        const seen = [...rows].filter(([row]) => timers.get(row) === timer && isSeen() && isPainted(row));
        for (const [row] of seen) rows.delete(row);
        if (seen.length) onSeen(seen.map(([, id]) => id));
      }, DWELL);
      for (const { target, intersectionRatio } of entries) {
        if (intersectionRatio >= SHARE) timers.set(target, timer);
        else timers.delete(target);
      }
    },
    { threshold: SHARE }
  );
  for (const row of rows.keys()) observer.observe(row);
  return () => {
    observer.disconnect();
    timers.clear();
  };
}
var isPainted = (row) => row.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;

// www/src/elements/list/list.ts
var List = class {
  results = [];
  #element;
  #page;
  #frame;
  #variants;
  /** The page view that the list was drawn for. */
  #view;
  /** All that the rows were drawn from. Drawing them again for nothing would lose a selection or a scroll. */
  #drawn;
  #isPersonal = false;
  /** Whether an update is waiting for the pointer and the focus to leave. */
  #isStale = false;
  #rows = /* @__PURE__ */ new Map();
  /** The items that have had their impression in this page view. */
  #counted = /* @__PURE__ */ new Set();
  #stopWatching;
  constructor(element, root, page2) {
    this.#element = element;
    this.#page = page2;
    this.#frame = new Frame(element, root);
    onRelease(element, () => this.#isStale && !isInUse(element) && page2.refresh());
  }
  update(update) {
    const updating = this.#update(update, Promise.all(update.lists)).catch((error) => {
      if (!update.isCurrent()) return;
      this.#drawn = void 0;
      this.#show([], [], "error");
      report(this.#element, error);
    });
    update.lists.push(updating);
  }
  async #update(update, earlierLists) {
    const [element, page2] = [this.#element, this.#page];
    const view = `${page2.step} ${element.getAttribute("item")}`;
    const isFrozen = () => view === this.#view && this.results.length > 0 && isInUse(element);
    const wasFrozen = isFrozen();
    element.dataset.state ??= "loading";
    this.#frame.reserve(isOn(element, "reserve") ? countOf2(element) : 0);
    if (wasFrozen) this.#claim(update);
    const { model, site } = page2.recommenders.placeOf(element);
    const opening = Promise.all([page2.recommenders.open(element), checkNames(element, page2.loadChunk)]).then(
      ([rec2]) => rec2
    );
    function record2() {
      const item = itemOf(element);
      return item && isSeen() && page2.views.record(site, item, opening);
    }
    const [rec, variants] = await Promise.all([
      opening,
      this.#variants ?? (needsVariants(element) ? page2.loadChunk("variants") : void 0),
      // Only the manifest can tell whether the query names the item.
      location.search && model ? buildIn(model).then(record2, record2) : record2()
    ]);
    this.#variants = variants;
    if (!update.isCurrent()) return;
    const profile = await rec.profile().catch(() => ({ history: [], impressions: [] }));
    const isPersonal = profile.history.length > 0;
    await earlierLists;
    if (!update.isCurrent()) return;
    this.#isStale = wasFrozen;
    if (wasFrozen) {
      if (this.#isPersonal && !isPersonal) this.#view = void 0;
      return isFrozen() ? void 0 : page2.refresh();
    }
    const skip = [...page2.dismissed, ...isOn(element, "unique") ? update.taken : []];
    const { results, heading, ...context } = await select(element, rec, profile, skip, variants);
    const startDecorating = await variants?.prepare(element, rec, results);
    await yieldIfDue();
    if (!update.isCurrent()) return;
    if (isFrozen()) return page2.refresh();
    const markup = [...element.attributes].map(({ name, value }) => name !== "data-state" && name + value);
    const drawn = JSON.stringify([view, markup, results], ["id", "title", "reasons", "kind"]);
    if (view !== this.#view) this.#counted.clear();
    this.#view = view;
    this.#isPersonal = isPersonal;
    if (drawn !== this.#drawn) {
      const onToggle = (id, isUnstored) => {
        page2.dismissed[isUnstored ? "add" : "delete"](id);
        this.#drawn = void 0;
        page2.refresh();
      };
      const translate = stringsOf(element, ROW_STRINGS);
      const rowContext = { ...context, element, rec, translate, onToggle, decorate: startDecorating?.() };
      const rows = results.map((result, index) => drawRow(result, index, rowContext));
      this.#drawn = drawn;
      this.#show(results, rows, rows.length ? "ready" : "empty", heading);
      emit(element, "hush-render", { results });
    }
    this.#claim(update);
    if (!context.isFixed && isOn(element, "discount")) this.#watchVisibility(rec);
    else this.#stopWatching?.();
  }
  #show(results, rows, state, heading) {
    this.results = results;
    this.#rows = new Map(rows.map((row, index) => [row, `${results[index]?.id}`]));
    this.#frame.show(rows, heading ?? this.#element.getAttribute("heading") ?? "");
    this.#element.dataset.state = state;
  }
  /** A list that is not displayed, such as one for another screen width, takes nothing from the others. */
  #claim({ taken }) {
    const isDisplayed = this.#element.checkVisibility?.() ?? this.#element.getClientRects().length;
    if (!isDisplayed || !isOn(this.#element, "unique")) return;
    for (const { id } of this.results) taken.add(id);
  }
  /** Starts anew with each update, since one follows when a hidden tab is shown. */
  #watchVisibility(rec) {
    this.#stopWatching?.();
    const uncounted = new Map([...this.#rows].filter(([, id]) => !this.#counted.has(id)));
    this.#stopWatching = watchVisibility(uncounted, async (ids) => {
      for (const id of ids) this.#counted.add(id);
      await rec.trackShown(ids).catch((error) => report(this.#element, error));
      emit(this.#element, "hush-impression", { ids });
    });
  }
};

// www/src/elements/page.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/recommenders.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/engine-choice.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
async function scriptsHaveRun() {
  const [navigation] = performance.getEntriesByType("navigation");
  const isPending = document.readyState === "loading" || document.readyState === "interactive" && navigation?.domContentLoadedEventStart === 0 && document.querySelectorAll("script[type=module]").length > 1;
  if (!isPending) return;
  await new Promise((resume) => document.addEventListener("DOMContentLoaded", resume));
  await nextTask();
}
async function awaitEngineChoice(folders) {
  await scriptsHaveRun();
  const all2 = folders();
  if (new Set(all2.map(String)).size < 2) return;
  await Promise.allSettled(all2.map(async (folder) => chooseEngineFor(folder && await buildIn(folder))));
}

// www/src/elements/recommenders.ts
var Recommenders = class {
  #open;
  #defaults;
  #onChange;
  #opened = /* @__PURE__ */ new Map();
  #controls = /* @__PURE__ */ new Map();
  #followed = /* @__PURE__ */ new Set();
  /** A storage attribute still applies after its element has gone, as it may between the routes of an app. */
  #settings;
  constructor(open2, defaults, onChange) {
    this.#open = open2;
    this.#defaults = defaults;
    this.#onChange = onChange;
    this.#settings = { ...defaults };
  }
  /** An element's model and site. Buttons, and widgets that name neither, take those of the page's first list. */
  placeOf(element) {
    const source = element?.matches("hush-rec,[model],[site]") ? element : document.querySelector("hush-rec");
    const model = modelFolder({ model: source?.getAttribute("model") ?? this.#defaults.model });
    const site = source?.getAttribute("site") ?? this.#defaults.site ?? siteOf(model);
    if (!this.#followed.has(site)) {
      this.#followed.add(site);
      subscribe(storeOf(site), this.#onChange);
      applyConditions(this.#defaults, site);
    }
    return { model, site };
  }
  #policy() {
    const inMarkup = policyOf({});
    const has = (name) => elements().some((element) => element.hasAttribute(name));
    if (has("storage")) this.#settings.storage = inMarkup.storage;
    if (has("retention-days")) this.#settings.retentionDays = inMarkup.retentionDays;
    return policyOf(this.#settings);
  }
  async open(element) {
    const place = this.placeOf(element);
    const key = JSON.stringify([place, this.#policy()]);
    choiceOf(element, "engine", ["small", "full"]);
    const options = { engine: "small", ...this.#settings, ...place };
    return cached(this.#opened, key, async () => {
      await awaitEngineChoice(() => this.#folders());
      return this.#open(options);
    });
  }
  #folders() {
    return elements().flatMap((element) => {
      try {
        return [this.placeOf(element).model];
      } catch {
        return [];
      }
    });
  }
  /** What works without the model and the engine. */
  controls(element) {
    const [name, policy] = [storeOf(this.placeOf(element).site), this.#policy()];
    const key = JSON.stringify([name, policy]);
    const controls = this.#controls.get(key) ?? controlsOf(new Store(name, policy));
    this.#controls.set(key, controls);
    return controls;
  }
  /** A panel that names a site erases that one. Any other erases the script's site, and all that the page uses. */
  async erase(element) {
    const own = storeOf(this.placeOf(element).site);
    const scriptSite = storeOf(this.#defaults.site ?? siteOf(modelFolder(this.#defaults)));
    const names = element?.matches("[model],[site]") ? [own] : [scriptSite, ...page().stores];
    await Promise.all([...new Set(names)].map((name) => eraseScope(withSubsites(name))));
  }
};

// www/src/elements/site-buttons.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var report2 = (error) => console.error("data-hushrec:", error);
var actionOf = (button) => choiceOf(button, "data-hushrec", ["", "erase", "pause"]);
function watchButtons(recommenders) {
  async function reflect(button) {
    if (actionOf(button) !== "pause") return;
    const { paused } = await recommenders.controls().status();
    button.setAttribute("aria-pressed", `${paused}`);
  }
  async function act(button) {
    const action = actionOf(button);
    if (action === "erase") await recommenders.erase();
    if (action === "pause") {
      const controls = recommenders.controls();
      await ((await controls.status()).paused ? controls.resume() : controls.pause());
    }
  }
  addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-hushrec]");
    if (button) act(button).catch(report2);
  });
  return () => {
    for (const button of document.querySelectorAll("[data-hushrec]")) reflect(button).catch(report2);
  };
}

// www/src/elements/views.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();

// www/src/elements/reading-clock.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var IDLE_AFTER = 3e4;
var TICK = 1e3;
var ACTIVITY = ["pointermove", "pointerdown", "keydown", "wheel"];
var PRESSES = ["mousedown", "click"];
var ReadingClock = class {
  #onTime;
  #total = 0;
  /** The time up to which `#total` has been summed. */
  #summedUntil = 0;
  /** When the clock stops, unless the visitor is active again. */
  #runsUntil = 0;
  #isTicking = false;
  /** `onTime` is called each second while the clock runs, and whenever the visitor may be about to leave. */
  constructor(onTime) {
    this.#onTime = onTime;
    const wake = () => this.wake();
    const mayLeave = () => {
      wake();
      onTime(true);
    };
    for (const type of ACTIVITY) addEventListener(type, wake, { capture: true, passive: true });
    for (const type of PRESSES) addEventListener(type, mayLeave, true);
    addEventListener("scroll", wake);
    addEventListener("blur", mayLeave);
    document.documentElement.addEventListener("mouseleave", mayLeave);
    document.addEventListener("visibilitychange", mayLeave);
  }
  /** The seconds for which it has run. */
  seconds() {
    const now = performance.now();
    if (page().answer !== false)
      this.#total += Math.max(0, Math.min(now, this.#runsUntil) - this.#summedUntil);
    this.#summedUntil = now;
    return this.#total / 1e3;
  }
  /** Notes that the visitor is active, or stops the clock if they cannot see the page. */
  wake() {
    this.seconds();
    this.#runsUntil = isSeen() ? this.#summedUntil + IDLE_AFTER : 0;
    this.#tickLater();
  }
  #tickLater() {
    if (this.#isTicking || performance.now() >= this.#runsUntil) return;
    this.#isTicking = true;
    setTimeout(() => {
      this.#isTicking = false;
      this.#tickLater();
      this.#onTime(false);
    }, TICK);
  }
};

// www/src/elements/words.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var NOT_CONTENT = "script,style,noscript,svg,select,nav,aside,footer,body>header,hush-rec,[hidden],[role=navigation],.sidebar,.comments";
var WORD = /[\u3040-\u9fff]{1,2}|[\u0e00-\u109f\u1780-\u17ff]{1,5}|[\p{L}\p{N}][^\s\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]*/gu;
var MAX_WORDS = 5e3;
function wordsIn(root, before = 0) {
  let count = before;
  for (let node = root?.firstChild; node && count < MAX_WORDS; node = node.nextSibling) {
    if (node instanceof Text) count += node.data.match(WORD)?.length ?? 0;
    else if (node instanceof Element && !node.matches(NOT_CONTENT)) count = wordsIn(node, count);
  }
  return Math.min(count, MAX_WORDS);
}
function countWords() {
  const main = document.querySelector(":is(main,[role=main]):not([hidden])");
  const all2 = wordsIn(main ?? document.body);
  const article = main ? 0 : wordsIn(document.querySelector("article"));
  return 3 * article > all2 ? article : all2;
}

// www/src/elements/views.ts
var MIN_GROWTH = 2;
var GROWTH_SHARE = 0.2;
var Views = class {
  #current = /* @__PURE__ */ new Map();
  #clock = new ReadingClock((mayLeave) => {
    for (const view of this.#current.values()) this.#saveReading(view, mayLeave);
  });
  /** Resolves once the view is dealt with, by this call or by an earlier one. */
  record(site, item, opening) {
    const key = JSON.stringify([site, item]);
    const view = this.#current.get(key) ?? this.#begin(key, item);
    async function track() {
      const rec = await opening;
      const wasWithheld = withheld();
      const isTimed = "trackReading" in rec;
      try {
        const isStored = await rec.track(item, {
          time: view.time,
          ...isTimed && { reading: view.reading }
        });
        if (isStored && isTimed) view.rec = rec;
        return isStored || !(wasWithheld || withheld());
      } catch (error) {
        console.error("<hush-rec>:", error);
        return true;
      }
    }
    view.isOver = view.isOver?.then((isOver) => isOver || track(), track) ?? track();
    return view.isOver;
  }
  #begin(key, item) {
    this.outdate();
    this.#clock.wake();
    const view = { item, time: Date.now(), start: this.#clock.seconds(), reading: { seconds: 0 } };
    this.#current.set(key, view);
    return view;
  }
  /** Saves the reading time if that is due or, when the visitor `mayLeave`, if it has grown at all. */
  #saveReading(view, mayLeave) {
    const seconds = Math.floor(this.#clock.seconds() - view.start);
    const saved = view.reading;
    if (seconds < saved.seconds + (mayLeave ? 1 : MIN_GROWTH + GROWTH_SHARE * saved.seconds)) return;
    view.reading = { seconds, words: mayLeave && saved.words || countWords() };
    view.isOver?.then(() => view.rec?.trackReading(view.item, { time: view.time, reading: view.reading })).catch(() => {
    });
  }
  outdate() {
    for (const view of this.#current.values()) view.outdated = true;
  }
  /** Ends the outdated views of all other items. */
  keep(itemsShown) {
    for (const [key, view] of this.#current) {
      if (!view.outdated || itemsShown.includes(view.item)) continue;
      this.#saveReading(view, true);
      this.#current.delete(key);
    }
  }
  endAll() {
    this.#current.clear();
  }
};

// www/src/elements/page.ts
var IGNORED = /^(data-state|class|style)$/;
var PRECEDING = 2;
var Page = class {
  constructor(open2, defaults, loadChunk) {
    this.loadChunk = loadChunk;
    const item = Object.assign(() => this.#items(), { elements: () => [...this.#elements.keys()] });
    this.recommenders = new Recommenders(open2, { ...defaults, item }, () => this.refresh());
    this.#refreshButtons = watchButtons(this.recommenders);
    watchPage({
      moved: () => {
        this.step++;
        this.views.outdate();
        this.refresh();
      },
      left: () => {
        this.step++;
        this.views.endAll();
      },
      shown: () => this.refresh()
    });
    this.refresh();
  }
  loadChunk;
  views = new Views();
  /** Items that the visitor has dismissed where that could not be stored. */
  dismissed = /* @__PURE__ */ new Set();
  recommenders;
  /** Goes up whenever the visitor moves on, by a router or to another document. */
  step = 0;
  #elements = /* @__PURE__ */ new Map();
  #refreshButtons;
  #updates = 0;
  // Filters and strings have attributes of any name, which `observedAttributes` cannot list.
  #observer = new MutationObserver((changes) => {
    const matters = ({ target, attributeName, oldValue }) => !IGNORED.test(`${attributeName}`) && target.getAttribute(`${attributeName}`) !== oldValue;
    if (!changes.some(matters)) return;
    followMarkup();
    this.refresh();
  });
  add(element, update) {
    this.#elements.set(element, update);
    page().elements.add(element);
    followMarkup();
    this.#observer.observe(element, { attributeOldValue: true });
    this.refresh();
  }
  remove(element) {
    this.#elements.delete(element);
    page().elements.delete(element);
    this.refresh();
  }
  /** The item in view of each list. */
  #items() {
    return [...this.#elements.keys()].filter((element) => element.matches("hush-rec")).map(itemOf);
  }
  refresh() {
    const number = ++this.#updates;
    const update = { isCurrent: () => number === this.#updates, taken: /* @__PURE__ */ new Set(), lists: [] };
    queueMicrotask(() => {
      if (!update.isCurrent()) return;
      const follows = (a, b) => a.compareDocumentPosition(b) & PRECEDING;
      const elements2 = [...this.#elements.keys()].sort((a, b) => follows(a, b) ? 1 : -1);
      for (const element of elements2) this.#elements.get(element)?.(update);
      this.views.keep(this.#items());
      this.#refreshButtons();
    });
  }
};

// www/src/elements/style.ts
init_define_RERANK_FIELDS();
init_define_SHARDED_FIELDS();
var BASE_STYLE = ":host{display:block;--line: var(--hush-line, #8885);--radius: var(--hush-radius, .5em);--tint: #8882 }:host(hush-rate){min-block-size:2.75em}:host(hush-onboard){min-block-size:19.6em}:host(hush-privacy){block-size:34em}:host([hidden]),[hidden]{display:none!important}*{box-sizing:border-box}ol,p{margin:0;padding:0;list-style:none}a{color:var(--hush-link, inherit);font-weight:600;text-decoration:none}a[href]:hover{text-decoration:underline}button{padding:0;border:0;border-radius:var(--radius);background:none;color:inherit;font:inherit;cursor:pointer}button:hover{background:var(--tint)}:focus-visible{outline:2px solid var(--hush-accent, currentColor);outline-offset:1px}.clamp,a{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:var(--lines, 1);overflow:hidden;overflow-wrap:anywhere}.muted{color:var(--hush-muted, color-mix(in srgb, currentColor 76%, transparent));font-size:.85em}";

// www/src/elements/register.ts
var TITLES_TIMEOUT = 1500;
function register(open2, defaults, loadChunk) {
  if (!globalThis.document) return;
  if (defaults.consent === "required") page().lastConsent ??= false;
  applyConditions(defaults);
  try {
    if (customElements.get("hush-rec")) return;
    sheetOf(BASE_STYLE);
  } catch {
    return;
  }
  const page2 = new Page(open2, defaults, loadChunk);
  function rootOf2(element) {
    const root = element.attachShadow({ mode: "open" });
    adopt(root, BASE_STYLE);
    return root;
  }
  class HushRec extends HTMLElement {
    #list = new List(this, rootOf2(this), page2);
    get results() {
      return this.#list.results;
    }
    get cart() {
      return listOf(this, "cart");
    }
    set cart(ids) {
      this.setAttribute("cart", typeof ids === "string" ? ids : JSON.stringify([...ids ?? []]));
    }
    connectedCallback() {
      if (Object.hasOwn(this, "cart")) {
        const { cart } = this;
        Reflect.deleteProperty(this, "cart");
        this.cart = cart;
      }
      page2.add(this, (update) => this.#list.update(update));
    }
    disconnectedCallback() {
      page2.remove(this);
    }
  }
  customElements.define("hush-rec", HushRec);
  async function widgetStateOf(element) {
    const [rec] = await Promise.all([page2.recommenders.open(element), checkNames(element, loadChunk)]);
    return { rec, item: itemOf(element) };
  }
  async function panelStateOf(element) {
    const { recommenders } = page2;
    const opening = widgetStateOf(element).catch((error) => report(element, error));
    const overdue = new Promise((resolve) => setTimeout(resolve, TITLES_TIMEOUT, "late"));
    const outcome = await Promise.race([opening, overdue]);
    if (outcome === "late") opening.then((state) => state && page2.refresh());
    return {
      rec: outcome?.rec,
      controls: () => recommenders.controls(element),
      erase: () => recommenders.erase(element)
    };
  }
  for (const name of ["rate", "privacy", "onboard"]) {
    class LazyElement extends HTMLElement {
      #root = rootOf2(this);
      #draw;
      constructor() {
        super();
        this.#root.append(create("slot"));
      }
      connectedCallback() {
        page2.add(this, (update) => this.#update(update).catch((error) => report(this, error)));
      }
      disconnectedCallback() {
        page2.remove(this);
      }
      async #update({ isCurrent }) {
        const [state, widget] = await Promise.all([
          name === "privacy" ? panelStateOf(this) : widgetStateOf(this),
          this.#draw || loadChunk(name)
        ]);
        if (!isCurrent()) return;
        this.#draw ??= widget.mount(this, this.#root);
        await this.#draw(state);
      }
    }
    customElements.define(`hush-${name}`, LazyElement);
  }
}

// www/src/elements/define.ts
function defineElements(options = { model: "/hushrec/" }) {
  register(open, options, importChunk);
}

// www/src/index.ts
init_errors();
export {
  HushrecError,
  defineElements,
  erase,
  open
};
