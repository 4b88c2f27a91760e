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

// www/src/assets.ts
var isForeign = (url) => url.origin !== globalThis.location?.origin;
var MISSING_ADVICE = "reload the page, or check that it was deployed";
var imported = (name, importing) => importing.catch((error) => {
  throw typed(error, "runtime", `${name} cannot be imported; ${MISSING_ADVICE}`);
});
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

// www/src/once.ts
function cached(cache, key, load) {
  let loading = cache.get(key);
  if (!loading) {
    loading = load();
    cache.set(key, loading);
    loading.catch(() => cache.delete(key));
  }
  return loading;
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

// www/src/manifest.ts
function builds() {
  const state = page();
  state.builds ??= /* @__PURE__ */ new Map();
  return state.builds;
}
async function fetchBuild(folder) {
  const url = new URL("manifest.json", folder);
  const text = new TextDecoder().decode(await download(url, "model", "reload"));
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
var buildIn = (folder) => cached(builds(), folder.href, () => fetchBuild(folder));
async function withBuild(folder, load) {
  const known = buildIn(folder);
  const build = await known;
  try {
    return await load(build);
  } catch (error) {
    if (error instanceof HushrecError && error.code === "input") throw error;
    if (builds().get(folder.href) === known) builds().delete(folder.href);
    const latest2 = await buildIn(folder).catch(() => build);
    if (JSON.stringify(latest2) === JSON.stringify(build)) throw error;
    return load(latest2);
  }
}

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

// www/src/engine/choice.ts
var requireFullEngine = () => turnOn("needsFullEngine");

// www/src/store/notes.ts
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
function dropReportNotes(scope, cutoff = Infinity) {
  const kept = readNote("reports")?.filter(({ store, time }) => !(covers(scope, store) && time < cutoff));
  writeNote("reports", kept?.[0] && kept);
}
var erasedAt = (name) => Math.max(latest(page().erased, name), latest(readNote("erased") ?? {}, name));

// www/src/store/errors.ts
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

// www/src/store/records.ts
var BATCH = 2e3;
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
var byTime = (events) => events.sort((a, b) => a.time - b.time);
var readRecent = async (tx) => await tx.get("recent") ?? [];
var DATED = ["impressions", "tallies", "interviews"];
async function dropFrom(tx, key, matches) {
  const before = await tx.get(key) ?? [];
  const after = before.filter((entry) => !matches(entry));
  if (after.length < before.length) await tx.set(key, after[0] && after);
}
async function readOwn(tx) {
  return byTime((await readList(tx, "own")).concat(await readRecent(tx)));
}
async function wipe(tx) {
  const [paused, reporting] = [await tx.get("paused"), await tx.get("reporting")];
  await tx.clear();
  await tx.set("paused", paused);
  await tx.set("reporting", reporting);
}

// www/src/store/session-and-memory.ts
function backend(load, save) {
  return (mode, work) => {
    const transaction = Promise.resolve(page().transactions).then(async () => {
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
    page().transactions = transaction.catch(() => {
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
    const since = erasedAt(name) || void 0;
    sessionStorage.setItem(name, JSON.stringify({ ...contents, since, version: VERSION }));
  }
  function load() {
    const entry = sessionStorage.getItem(name);
    const { version = VERSION, since = 0, ...rest } = JSON.parse(entry ?? "{}");
    if (version > VERSION) throw storageError("newer");
    if (entry && since < erasedAt(name)) {
      save({ paused: rest.paused });
      return load();
    }
    return rest;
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
function tell(message, scope, time) {
  page().channel?.postMessage([message, scope, time]);
}
async function receive({
  data: [message, scope, time]
}) {
  if (message === "added" && globalThis.document?.hidden) return;
  const state = page();
  const names = [...state.stores].filter((name) => covers(scope, name));
  if (time) state[message][scope] = time;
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
      state.channel = new BroadcastChannel("hushrec");
      state.channel.onmessage = receive;
    } catch {
    }
  };
  if (!globalThis.addEventListener) return;
  connect2();
  addEventListener("pagehide", ({ persisted }) => {
    state.isAway = true;
    state.channel?.close();
    state.channel = void 0;
    state.memories.clear();
    if (persisted && (state.answer ?? state.lastConsent)) writeNote("consented", true);
  });
  addEventListener("pageshow", () => {
    if (!state.isAway) return;
    state.isAway = false;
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
var sendsGpc = () => navigator.globalPrivacyControl;
function withheld() {
  followMarkup();
  const { respectsGpc, requiresConsent, answer } = page();
  if (respectsGpc && sendsGpc()) return "gpc";
  return answer ?? !requiresConsent ? null : "consent";
}

// www/src/store/policy.ts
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
  const { storage = places[0] ?? "local", retentionDays = days[0] ?? Infinity } = options;
  if (![storage, ...places].every((place) => ["local", "session", "memory"].includes(place)))
    throw expected("storage", '"local", "session" or "memory"');
  if (!days.every((count) => count > 0)) throw expected("retention-days", "a number above 0");
  if (!(typeof retentionDays === "number" && retentionDays > 0))
    throw expected("retentionDays", "a number above 0");
  return { storage, retentionDays };
}

// www/src/options.ts
var OPTIONS = [
  ...["model", "engine", "site", "item", "items", "weights", "ratingScale", "onUnknown", "onError"],
  ...["storage", "consent", "retentionDays", "respectGpc"]
];
function applyToPage(options, folder) {
  if (options.engine !== "small") requireFullEngine();
  const site = options.site ?? siteOf(folder);
  applyConditions(options, site);
  startLoading();
  return site;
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

// www/src/store/indexeddb.ts
var VERSION2 = 1;
var STORE = "records";
var TIMEOUT = 1e4;
var resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
var completionOf = (tx) => new Promise((resolve, reject) => {
  tx.oncomplete = resolve;
  tx.onabort = () => reject(tx.error);
});
function withTimeout(request) {
  const overdue = new Promise((_, reject) => setTimeout(reject, TIMEOUT, storageError("blocked")));
  return () => Promise.race([request, overdue]).catch((error) => {
    throw storageError("unavailable", error);
  });
}
function deleteDatabase(name) {
  return withTimeout((async () => resultOf(indexedDB.deleteDatabase(name)))())();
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
  const opening = (async () => {
    const request = indexedDB.open(name, VERSION2);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const db = await resultOf(request);
    db.onversionchange = db.onclose = close;
    return db;
  })();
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
    const store = tx.objectStore(STORE);
    const working = work({
      get: (key) => resultOf(store.get(key)),
      set: (key, value) => value === void 0 ? resultOf(store.delete(key)) : resultOf(store.put(value, key)),
      clear: () => resultOf(store.clear())
    });
    return (await Promise.all([working, completionOf(tx)]))[0];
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
  dropReportNotes(scope);
  tell("erased", scope, time);
  try {
    await Promise.all([wipeTab(scope), wiping ? orDeleted(scope, wiping) : wipeDatabases(scope)]);
  } finally {
    tell("changed", scope);
    for (const name of state.stores) if (covers(scope, name)) announce(name);
  }
}

// www/src/erase.ts
async function erase(options = {}) {
  const site = siteOf(modelFolder(options));
  refuseUnknown(options, OPTIONS);
  listen();
  await eraseScope(withSubsites(storeOf(options.site ?? site)));
}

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

// www/src/elements/dom.ts
function create(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== void 0) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}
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

// www/src/store/history.ts
async function writeHistory(tx, events, compact, recent) {
  const [own, digest] = compact(events.filter((event) => event !== recent));
  await writeList(tx, "own", own);
  await tx.set("digest", own[0] && [...digest]);
  await tx.set("oldest", own[0]?.time);
  await tx.set("recent", recent && [recent]);
  const rows = await tx.get("rows");
  const kept = rows?.kept.filter((row) => events.some(({ item }) => item === row.item));
  await tx.set("rows", rows && kept?.[0] && { ...rows, kept });
  const unresolved = (await tx.get("unresolved"))?.filter(
    (view) => events.some(({ item, time }) => time === view.time && item === view.item)
  );
  await tx.set("unresolved", unresolved?.[0] && unresolved);
}
async function dropFromHistory(tx, matches, compact) {
  const before = await readOwn(tx);
  const after = before.filter((event) => !matches(event));
  if (after.length < before.length) await writeHistory(tx, after, compact);
  return after.length < before.length;
}
async function dropModel(tx) {
  for (const key of ["model", "stamp", "epoch"]) await tx.set(key, void 0);
}

// www/src/store/readings.ts
async function recordReading(store, isItem, time, reading) {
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
    else await writeHistory(tx, events, store.compact, view);
    return true;
  });
}

// www/src/store/merging.ts
var keyOf = (event) => JSON.stringify([event.item, event.user, event.session, event.type, event.value, event.time, event.context]);

// www/src/store/profiles.ts
var readProfiles = async (tx) => await tx.get("profiles") ?? [];
async function dropFromProfiles(tx, matches) {
  const kept = (await readProfiles(tx)).map(({ name, history: history2 }) => ({ name, history: history2.filter((event) => !matches(event, name)) })).filter(({ history: history2 }) => history2[0]);
  await tx.set("profiles", kept[0] && kept);
}

// www/src/store/late-consent.ts
var ANY_ITEM = "";
var entryOf = (event, profile = "") => keyOf(event) + profile;
var LateConsent = class {
  #store;
  #backend;
  /** The events that the page has tracked while the visitor had given no answer. */
  #events = /* @__PURE__ */ new Map();
  /** Each rolls back something other than events. */
  #undos = /* @__PURE__ */ new Set();
  #rolledBack = [];
  #rolledBackAt = 0;
  /** Resolves after the last write, so that a rollback never runs before one. */
  #queue = Promise.resolve();
  #hasWritten = false;
  #unsubscribe;
  /** Stores again what was removed together with the events. */
  afterRestoring;
  constructor(store, backend2) {
    this.#store = store;
    this.#backend = backend2;
  }
  noteWrite(writing) {
    this.#hasWritten = true;
    this.#queue = Promise.allSettled([this.#queue, writing]).then(() => {
    });
    this.#unsubscribe ??= subscribe(this.#store.name, () => this.#onChange());
  }
  noteEvent(event, record2, profile) {
    if (page().answer === void 0) this.#events.set(entryOf(event, profile), record2);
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
    const noted = new Map(this.#events);
    this.#events.clear();
    const take = (event, profile) => {
      const record2 = noted.get(entryOf(event, profile)) ?? noted.get(entryOf({ ...event, item: ANY_ITEM }, profile));
      return !!record2 && this.#rolledBack.push([event, record2]) > 0;
    };
    await this.#backend("readwrite", async (tx) => {
      await dropFromHistory(tx, take, this.#store.compact);
      await dropFromProfiles(tx, take);
      await dropFrom(tx, "impressions", ({ time }) => time >= page().start);
      for (const undo of this.#undos) await undo(tx);
    });
  }
  async #restore() {
    if (withheld() || !this.#rolledBack[0]) return;
    const entries = this.#rolledBack.splice(0);
    if (erasedAt(this.#store.name) >= this.#rolledBackAt) return;
    await Promise.all(entries.map(([event, record2]) => record2(event)));
    await this.afterRestoring?.();
    announce(this.#store.name);
  }
};

// www/src/store/recorder.ts
var MAX_RECENT = 200;
var MAX_UNRESOLVED = 200;
var OPENING = 200;
var mayRecord = (store, event) => !withheld() && event.time >= store.cutoff() && !isStaleView(store, event);
async function record(store, event, isUnresolved = false) {
  if (!mayRecord(store, event)) return false;
  const again = (stored) => record(store, stored, isUnresolved);
  store.lateConsent.noteEvent(isUnresolved ? { ...event, item: ANY_ITEM } : event, again);
  if (!store.batch) {
    const events = [];
    store.batch = { events, isStored: append(store, events, isUnresolved) };
  }
  store.batch.events.push(event);
  return store.batch.isStored;
}
function isStaleView({ name, policy }, { type, time }) {
  const { start, erased, resumed } = page();
  const times = [policy.storage === "memory" ? latest(erased, name) : erasedAt(name), latest(resumed, name)];
  const began = time < start + OPENING ? Date.now() - performance.now() : time;
  const isAfterView = (then) => (then < start ? began : time) < then && then <= Date.now();
  return type === "view" && time >= start && times.some(isAfterView);
}
function append(store, events, areUnresolved) {
  let triedMoving = false;
  const write = () => store.run("readwrite", async (tx) => {
    store.batch = void 0;
    const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
    if (paused) return false;
    const added = events.filter((event) => !isStaleView(store, event));
    const all2 = [...recent, ...added];
    await tx.set("recent", all2[0] && all2);
    if (areUnresolved && added[0]) {
      const views = [
        ...await tx.get("unresolved") ?? [],
        ...added.map(({ item, time }) => ({ item, time }))
      ];
      await tx.set("unresolved", views.slice(-MAX_UNRESOLVED));
    }
    const opened = new Set(events.map(({ item, type }) => type === "view" && item));
    await dropFrom(tx, "impressions", ({ item }) => opened.has(item));
    if (recent.length + events.length > MAX_RECENT && !triedMoving) {
      triedMoving = true;
      await writeHistory(tx, await readOwn(tx), store.compact);
    }
    return true;
  });
  return write().catch((error) => {
    store.batch = void 0;
    if (!triedMoving) throw error;
    return write();
  });
}

// www/src/store/unresolved-views.ts
var unresolvedTracker = (store) => ({
  async track(item, { time, reading }) {
    const isStored = await record(store, { item, type: "view", time, reading }, true);
    if (isStored) store.announceChange("added");
    return isStored;
  },
  // The time alone names the view, since any tab may have resolved its item by now.
  trackReading: (_, { time, reading }) => recordReading(store, () => true, time, reading)
});

// www/src/prerender.ts
var isPrerendering = () => globalThis.document?.prerendering;

// www/src/elements/navigation.ts
function isSeen() {
  return !page().isAway && document.visibilityState === "visible" && !isPrerendering();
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
  addEventListener("pagehide", left);
  addEventListener("pageshow", ({ persisted }) => persisted && showIfSeen());
}

// www/src/elements/list/room-style.ts
var MEASURE_STYLE = ':host{--_space:var(--hush-space,1.5em);--_gap:var(--hush-gap,0px);--_height:var(--hush-item-height,6.25em);--_width:var(--hush-card-width,12.5em);--_images:0;--_heading:0px}:host(:is([layout=grid],[layout=row])){--_gap:var(--hush-gap,.75em);--_height:var(--hush-item-height,9em - var(--_images)*1em)}:host([images]:not([images=off])){--_images:1}:host([layout=grid][images]:not([images=off])){--_width:var(--hush-card-width,9.5em)}:host(:is([heading]:not([heading=""]),[kind=because])){--_heading:var(--_space) + 2.375em}:is(.room,[part=list]){--_most:min(var(--_count),6);--_fewer:calc(clamp(1,var(--_count) - 2,3) + clamp(0,var(--_count) - 6,1))}';
var ROOM_STYLE = ".room{float:left;padding-block:calc(var(--_heading) + var(--_rows) - var(--_gap)) var(--_space);--_rows:var(--_count)*(var(--_height) + var(--_gap))}:host([layout=row]) .room{--_rows:(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*var(--_width)))) + 1em}:host([layout=grid]) .room{--_rows:max(round(up,var(--_count)/var(--_most),1)*(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*100%/var(--_most)))),min(round(up,var(--_count)/var(--_fewer),1)*(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*100%/var(--_fewer)))),(var(--_most)*(var(--_width) + .75em) - .75em - 100%)*999),min(round(up,var(--_count)/min(var(--_fewer),3),1)*(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*100%/min(var(--_fewer),3)))),(min(var(--_fewer),4)*(var(--_width) + .75em) - .75em - 100%)*999),min(round(up,var(--_count)/min(var(--_fewer),2),1)*(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*100%/min(var(--_fewer),2)))),(min(var(--_fewer),3)*(var(--_width) + .75em) - .75em - 100%)*999),min(round(up,var(--_count)/min(var(--_fewer),1),1)*(var(--_height) + var(--_gap) + var(--_images)*var(--hush-image-height,min(14em,.75*100%/min(var(--_fewer),1)))),(min(var(--_fewer),2)*(var(--_width) + .75em) - .75em - 100%)*999))}";
var FRAME_STYLE = ".frame{display:flow-root}@media print{.room{display:none}}.stale::slotted([data-hushrec-list]){display:none!important}";

// www/src/elements/list/room.ts
var countOf = (element) => wholeNumberOf(element, "count", 5, 200);
var pageOf = (element) => itemOf(element)?.replace(/(\/index)?(\.html)?\/?$/, "");
var Room = class {
  fallback = create("slot");
  #spacer = create("div", { class: "room", hidden: "" });
  frame = create("div", { class: "frame" }, this.#spacer, this.fallback);
  #element;
  /** What the page's own CSS reserved while the element was not defined. */
  #earlyHeight;
  #isAwaited = true;
  /** The list that `build --inject` wrote, and the page that it was first seen on. */
  #prerendered;
  constructor(element, root) {
    this.#element = element;
    this.#earlyHeight = getComputedStyle(element).minHeight;
    adopt(root, MEASURE_STYLE + ROOM_STYLE + FRAME_STYLE);
    root.append(this.frame);
  }
  /** Keeps room while the first list is awaited, and hides a pre-rendered list that is another page's. */
  reserve() {
    const element = this.#element;
    const [list, page2] = [element.querySelector("[data-hushrec-list] > *"), pageOf(element)];
    if (list !== this.#prerendered?.list) this.#prerendered = { list, page: page2 };
    const isStale = this.fallback.classList.toggle("stale", page2 !== this.#prerendered.page);
    const count = countOf(element);
    this.frame.style.setProperty("--_count", `${count}`);
    if (!this.#isAwaited) return;
    const isNeeded = isOn(element, "reserve") && count > 0 && (!list || isStale);
    const early = this.#earlyHeight;
    const isGiven = parseFloat(early) > 0 && early !== getComputedStyle(element).minHeight;
    this.#spacer.hidden = !isNeeded || isGiven;
    this.frame.style.minHeight = isNeeded && isGiven ? early : "";
  }
  /** Keeps this many pixels in place of the room that was reserved. */
  hold(height) {
    this.#isAwaited = false;
    this.#spacer.hidden = true;
    this.frame.style.minHeight = `${height}px`;
  }
};

// www/src/elements/list/controller.ts
var VIEW_ATTRIBUTES = ["item", "site", "model"];
var MANIFEST_DELAY = 1e4;
var mayBeMisspelt = (name) => !VIEW_ATTRIBUTES.includes(name) && nearest(name, VIEW_ATTRIBUTES, /^(data|only|not|min|max|text)-/.test(name));
var ListController = class {
  #element;
  #page;
  #room;
  #drawer;
  constructor(element, root, page2) {
    this.#element = element;
    this.#page = page2;
    this.#room = new Room(element, root);
  }
  get results() {
    return this.#drawer?.results ?? [];
  }
  update(update) {
    const updating = this.#update(update, Promise.all(update.lists)).catch((error) => {
      if (!update.isCurrent()) return;
      if (this.#drawer) this.#drawer.clear();
      else this.#room.hold(0);
      this.#element.dataset.state = "error";
      report(this.#element, error);
    });
    update.lists.push(updating);
  }
  async #update(update, earlierLists) {
    const [element, page2] = [this.#element, this.#page];
    element.dataset.state ??= "loading";
    this.#room.reserve();
    const { model, site } = page2.recommenders.placeOf(element);
    if (element.getAttributeNames().some(mayBeMisspelt)) startLoading();
    const opening = page2.isLoading(element) && page2.open(element);
    const tracking = opening || this.#trackWithoutEngine(model);
    function record2() {
      const item = itemOf(element);
      return item && isSeen() && page2.views.record(site, item, tracking);
    }
    const recording = location.search && model ? buildIn(model).then(record2, record2) : record2();
    const recorded = Promise.all([tracking, recording]);
    const ready = opening && recorded.then(() => opening);
    await Promise.all([ready || recorded, ready && this.#draw(update, earlierLists, ready)]);
  }
  async #draw(...args) {
    if (!this.#drawer) {
      const { listDrawer } = await this.#page.loadDrawing();
      this.#drawer ??= listDrawer(this.#element, this.#room, this.#page);
    }
    await this.#drawer.update(...args);
  }
  async #trackWithoutEngine(model) {
    const [element, page2] = [this.#element, this.#page];
    await page2.recommenders.ready;
    if (page().needsEngine) return page2.open(element);
    const store = page2.recommenders.store(element);
    async function followManifest(folder) {
      const build = await buildIn(folder);
      if (build.manifest.shards) startLoading();
      if (build.manifest.reports)
        await (await page2.importChunk("reports", import("./browser/reports.js"))).start(build, store);
    }
    if (model && itemOf(element) && isSeen())
      setTimeout(() => followManifest(model).catch(() => {
      }), MANIFEST_DELAY);
    return unresolvedTracker(store);
  }
};

// www/src/store/retention.ts
async function expire(backend2, cutoff, compact) {
  const isExpired = ({ time }) => time < cutoff;
  const isDue = async (tx) => {
    for (const key of ["recent", ...DATED]) if ((await tx.get(key))?.some(isExpired)) return true;
    if ((await tx.get("oldest") ?? cutoff) < cutoff) return true;
    return (await readProfiles(tx)).some(({ history: history2 }) => history2.some(isExpired));
  };
  if (!await backend2("readonly", isDue)) return;
  await backend2("readwrite", async (tx) => {
    for (const key of DATED) await dropFrom(tx, key, isExpired);
    await dropFromProfiles(tx, isExpired);
    if (await dropFromHistory(tx, isExpired, compact)) await dropModel(tx);
  });
}

// www/src/store/store.ts
var DAY = 864e5;
var Store = class {
  constructor(name, policy) {
    this.name = name;
    this.policy = policy;
    this.#backend = { local: indexedDb, session, memory }[policy.storage](name);
    this.lateConsent = new LateConsent(this, this.#backend);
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
  /** Keeps every event. A query can take them all, and the code that shortens a history comes with the engine. */
  compact = (events) => [events, events];
  /** The retention also holds for what was stored with a consent, or in a place, that no longer applies. */
  async #sweep() {
    const cutoff = this.cutoff();
    if (cutoff === -Infinity) return;
    dropReportNotes(this.name, cutoff);
    const backends = [session(this.name), ...(await databasesIn(this.name)).map(indexedDb)];
    await Promise.allSettled(backends.map((backend2) => expire(backend2, cutoff, this.compact)));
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
    const start = () => this.#backend(mode, work);
    const running = cutoff > -Infinity ? expire(this.#backend, cutoff, this.compact).then(start) : start();
    if (mode === "readwrite") this.lateConsent.noteWrite(running);
    return running;
  }
  /** Gives `otherwise` where nothing may be read. */
  async read(work, otherwise) {
    return withheld() ? otherwise : this.run("readonly", work);
  }
  /** Tells this page and the other tabs. */
  announceChange(message = "changed") {
    tell(message, this.name);
    announce(this.name);
  }
  async setPaused(paused) {
    const time = Date.now();
    page().reporters?.get(this.name)?.hold();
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
};

// www/src/elements/scripts.ts
async function scriptsHaveRun() {
  const [navigation] = performance.getEntriesByType("navigation");
  const isPending = document.readyState === "loading" || document.readyState === "interactive" && navigation?.domContentLoadedEventStart === 0 && document.querySelectorAll("script[type=module]").length > 1;
  if (!isPending) return;
  await new Promise((resume) => document.addEventListener("DOMContentLoaded", () => setTimeout(resume, 20)));
}

// www/src/elements/recommenders.ts
var Recommenders = class {
  /** It is asked at once, since Safari runs the elements' first update only after `DOMContentLoaded`. */
  ready = scriptsHaveRun();
  #open;
  #defaults;
  #onChange;
  #opened = /* @__PURE__ */ new Map();
  #stores = /* @__PURE__ */ new Map();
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
    const options = { engine: "small", ...this.#settings, ...place };
    return cached(this.#opened, key, async () => {
      if (place.model) buildIn(place.model);
      await this.ready;
      return this.#open(options);
    });
  }
  /** For what works without the model and the engine. */
  store(element) {
    const [name, policy] = [storeOf(this.placeOf(element).site), this.#policy()];
    const key = JSON.stringify([name, policy]);
    const store = this.#stores.get(key) ?? new Store(name, policy);
    this.#stores.set(key, store);
    return store;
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
var report2 = (error) => console.error("data-hushrec:", error);
var actionOf = (button) => choiceOf(button, "data-hushrec", ["", "erase", "pause"]);
function watchButtons(recommenders) {
  const isPaused = () => recommenders.store().read(async (tx) => !!await tx.get("paused"), false);
  async function reflect(button) {
    if (actionOf(button) === "pause") button.setAttribute("aria-pressed", `${await isPaused()}`);
  }
  async function act(button) {
    const action = actionOf(button);
    if (action === "erase") await recommenders.erase();
    if (action === "pause") await recommenders.store().setPaused(!await isPaused());
  }
  addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-hushrec]");
    if (button) act(button).catch(report2);
  });
  return () => {
    for (const button of document.querySelectorAll("[data-hushrec]")) reflect(button).catch(report2);
  };
}

// www/src/elements/viewport.ts
var MARGIN = 600;
var isDisplayed = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;
var boxOf = (element) => element.parentElement && getComputedStyle(element).display === "contents" ? boxOf(element.parentElement) : element;
function isFar(element) {
  const { top, bottom } = boxOf(element).getBoundingClientRect();
  return top > innerHeight + MARGIN || bottom < -MARGIN;
}
function isHiddenUntilReady({ dataset }, box) {
  const { state } = dataset;
  if (!state) return false;
  dataset.state = "ready";
  const wouldShow = isDisplayed(box);
  dataset.state = state;
  return wouldShow;
}
function watchViewport() {
  const margins = { rootMargin: `${MARGIN}px 0px`, scrollMargin: `${MARGIN}px 0px` };
  const observer = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) startLoading();
  }, margins);
  const onKey = ({ key, ctrlKey, metaKey }) => {
    if (key === "Tab" || key === "f" && (ctrlKey || metaKey)) startLoading();
  };
  addEventListener("keydown", onKey, true);
  return (element) => {
    const box = boxOf(element);
    const isNear = isDisplayed(box) ? !isFar(box) : isHiddenUntilReady(element, box);
    if (isNear || element.matches("[loading=eager]")) startLoading();
    else observer.observe(box);
  };
}

// www/src/elements/reading-clock.ts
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
  #timer;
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
    if (performance.now() >= this.#runsUntil) return;
    this.#timer ??= window.setTimeout(() => {
      this.#timer = void 0;
      this.#tickLater();
      this.#onTime(false);
    }, TICK);
  }
};

// www/src/elements/words.ts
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
  record(site, item, tracking) {
    const key = JSON.stringify([site, item]);
    const view = this.#current.get(key) ?? this.#begin(key, item);
    async function track() {
      const tracker = await tracking;
      const wasWithheld = withheld();
      try {
        const isStored = await tracker.track(item, { time: view.time, reading: view.reading });
        if (isStored) view.tracker = tracker;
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
    let time = Date.now();
    for (const other of this.#current.values()) if (other.time === time) time++;
    const view = { item, time, start: this.#clock.seconds(), reading: { seconds: 0 } };
    this.#current.set(key, view);
    return view;
  }
  /** Saves the reading time if that is due or, when the visitor `mayLeave`, if it has grown at all. */
  #saveReading(view, mayLeave) {
    const seconds = Math.floor(this.#clock.seconds() - view.start);
    const saved = view.reading;
    if (seconds < saved.seconds + (mayLeave ? 1 : MIN_GROWTH + GROWTH_SHARE * saved.seconds)) return;
    view.reading = { seconds, words: mayLeave && saved.words || countWords() };
    view.isOver?.then(() => view.tracker?.trackReading(view.item, { time: view.time, reading: view.reading })).catch(() => {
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
  constructor(open2, defaults, importChunk) {
    this.importChunk = importChunk;
    const item = Object.assign(() => this.#items(), { elements: () => [...this.#elements.keys()] });
    this.recommenders = new Recommenders(open2, { ...defaults, item }, () => this.refresh());
    this.#refreshButtons = watchButtons(this.recommenders);
    subscribe(LOADING, () => this.refresh());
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
  importChunk;
  views = new Views();
  recommenders;
  /** Goes up whenever the visitor moves on, by a router or to another document. */
  step = 0;
  #elements = /* @__PURE__ */ new Map();
  #refreshButtons;
  #watch = watchViewport();
  /** Whether each list was far from the viewport when it first loaded. */
  #wasFar = /* @__PURE__ */ new WeakMap();
  #updates = 0;
  // Filters and strings have attributes of any name, which `observedAttributes` cannot list.
  observer = new MutationObserver((changes) => {
    const matters = ({ target, attributeName, oldValue }) => !IGNORED.test(`${attributeName}`) && target.getAttribute(`${attributeName}`) !== oldValue;
    if (!changes.some(matters)) return;
    followMarkup();
    this.refresh();
  });
  add(element, update) {
    this.#elements.set(element, update);
    page().elements.add(element);
    followMarkup();
    this.observer.observe(element, { attributeOldValue: true });
    this.refresh();
  }
  remove(element) {
    this.#elements.delete(element);
    page().elements.delete(element);
    this.refresh();
  }
  /** Whether the page loads the engine by now. If not, it does so once `element` is near the viewport. */
  isLoading(element) {
    if (!page().needsEngine) this.#watch(element);
    return !!page().needsEngine;
  }
  loadDrawing() {
    return this.importChunk("drawing", import("./browser/drawing.js"));
  }
  /** The element's recommender. A misspelt attribute is refused, since it could record a wrong view. */
  async open(element) {
    const checking = this.loadDrawing().then(({ checkNames }) => checkNames(element, this));
    return (await Promise.all([this.recommenders.open(element), checking]))[0];
  }
  /** In the order of the document, but a list that is far away neither takes items from a near one nor holds it up. */
  #inOrder() {
    const elements2 = [...this.#elements.keys()];
    const rankOf = (element) => {
      if (page().needsEngine && !this.#wasFar.has(element)) this.#wasFar.set(element, isFar(element));
      return this.#wasFar.get(element) ? 1 : 0;
    };
    const follows = (a, b) => a.compareDocumentPosition(b) & PRECEDING;
    return elements2.sort((a, b) => rankOf(a) - rankOf(b) || (follows(a, b) ? 1 : -1));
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
      for (const element of this.#inOrder()) this.#elements.get(element)?.(update);
      this.views.keep(this.#items());
      this.#refreshButtons();
    });
  }
};

// www/src/elements/slide.ts
var SLIDE = { duration: 150, easing: "ease-in-out", composite: "add" };
var topOf = (element) => element.getBoundingClientRect().top;
function slideAfter(elements2) {
  const tops = /* @__PURE__ */ new Map();
  for (const element of elements2) {
    if (element.getBoundingClientRect().bottom < 0) continue;
    for (let outer = element; outer; outer = outer.parentElement) {
      for (let next = outer.nextElementSibling; next && topOf(next) < innerHeight; next = next.nextElementSibling) {
        if (next.getClientRects().length) tops.set(next, topOf(next) + scrollY);
      }
    }
  }
  requestAnimationFrame(() => {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    for (const [follower, top] of tops) {
      const distance = top - topOf(follower) - scrollY;
      if (Math.abs(distance) > 1) follower.animate({ translate: [`0 ${distance}px`, "0 0"] }, SLIDE);
    }
  });
}

// www/src/elements/style.ts
var BASE_STYLE = ":host{display:block}:host(hush-rate){min-block-size:max(44px,2.75em)}:host(hush-onboard){min-block-size:21em}:host(hush-privacy){block-size:34em}:host([hidden]){display:none!important}";

// www/src/elements/register.ts
function register(open2, defaults, importChunk) {
  if (!globalThis.document) return;
  if (defaults.consent === "required") page().lastConsent ??= false;
  applyConditions(defaults);
  try {
    if (customElements.get("hush-rec")) return;
    sheetOf(BASE_STYLE);
  } catch {
    return;
  }
  if (!document.querySelector("script[blocking=render][src*=hushrec]")) slideAfter(elements());
  const page2 = new Page(open2, defaults, importChunk);
  function rootOf(element) {
    const root = element.attachShadow({ mode: "open" });
    adopt(root, BASE_STYLE);
    return root;
  }
  class HushRec extends HTMLElement {
    #list = new ListController(this, rootOf(this), page2);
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
        delete this.cart;
        this.cart = cart;
      }
      page2.add(this, (update) => this.#list.update(update));
    }
    disconnectedCallback() {
      page2.remove(this);
    }
  }
  customElements.define("hush-rec", HushRec);
  function defineWidget(name) {
    class LazyElement extends HTMLElement {
      #root = rootOf(this);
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
      async #update(update) {
        if (!page2.isLoading(this)) return;
        const opening = page2.open(this);
        opening.catch(() => {
        });
        const { widgetDrawer } = await page2.loadDrawing();
        this.#draw ??= widgetDrawer(name, this, this.#root, page2);
        await this.#draw(update, opening);
      }
    }
    customElements.define(`hush-${name}`, LazyElement);
  }
  for (const name of ["rate", "privacy", "onboard"]) defineWidget(name);
}

// www/src/handover.ts
var OWN_CLIENT = "runtime/client-7ec8b82b8597.js";
var scriptOf = ({ manifest }, name) => manifest.runtime?.find((path) => path.startsWith(`runtime/${name}-`));
function importFrom(base, path) {
  const url = new URL(path, base).href;
  return imported(url, import(
    /* webpackIgnore: true */
    /* @vite-ignore */
    url
  ));
}

// www/src/npm/open.ts
async function open(options = {}) {
  const folder = modelFolder(options);
  applyToPage(options, folder);
  const importing = imported("the client script", import("./browser/client.js"));
  if (!folder) return (await importing).openBuild(void 0, options);
  importing.catch(() => {
  });
  return withBuild(folder, async (build) => {
    try {
      return await (await importing).openBuild(build, options);
    } catch (error) {
      const path = scriptOf(build, "client");
      const isMismatch = error instanceof HushrecError && ["runtime", "model"].includes(error.code);
      if (!isMismatch || !path || path === OWN_CLIENT || isForeign(folder)) throw error;
      const handingOver = importFrom(folder, path).then((client) => client.openBuild(build, options));
      return handingOver.catch(() => Promise.reject(error));
    }
  });
}

// www/src/npm/define-elements.ts
function defineElements(options = { model: "/hushrec/" }) {
  register(open, options, (name, importing) => imported(`the ${name} script`, importing));
}
export {
  HushrecError,
  defineElements,
  erase,
  open
};
