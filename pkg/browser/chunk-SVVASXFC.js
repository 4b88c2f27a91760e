import {
  allowReports,
  readReports
} from "./chunk-VFXFI45L.js";
import {
  dropFromHistory,
  dropModel
} from "./chunk-Q7YI3OGQ.js";
import {
  checkedId
} from "./chunk-N76LS3WY.js";
import {
  dropReportNotes,
  readNote,
  setAnswer,
  storageError,
  tell,
  wipeTab,
  withheld,
  writeNote
} from "./chunk-L34WJL7I.js";
import {
  fromBase64
} from "./chunk-W2Q3QBII.js";
import {
  byTime,
  dropFrom,
  isStronger,
  readEverything,
  readList,
  readOwn,
  readRecent,
  readShortHistory,
  wipe,
  writeList
} from "./chunk-SWDVN2JL.js";
import {
  announce,
  covers,
  expected,
  page,
  subscribe
} from "./chunk-AGR7BFPG.js";

// www/src/store/indexeddb.ts
var VERSION = 1;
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
    const request = indexedDB.open(name, VERSION);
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
async function eraseStore(store) {
  store.batch = void 0;
  const wiping = withheld() ? void 0 : store.run("readwrite", wipe);
  if (store.policy.storage === "local") return eraseScope(store.name, wiping);
  await Promise.all([wiping?.catch(() => {
  }), eraseScope(store.name)]);
}

// www/src/store/export.ts
function readExport(store) {
  const empty = { format: "hushrec-history", version: 1, events: [] };
  return store.read(async (tx) => {
    const contents = { ...empty, events: await readEverything(tx) };
    for (const key of ["impressions", "profiles", "tallies", "interviews"]) {
      const list = await tx.get(key);
      if (list?.[0]) Object.assign(contents, { [key]: list });
    }
    const reports = readReports(store);
    return reports.gathered || reports.sent[0] ? { ...contents, reports } : contents;
  }, empty);
}

// www/src/store/view-counts.ts
var MAX_VIEWS = 1e4;
var countOf = (event) => event.count ?? 1;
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

// www/src/store/merging.ts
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
var readProfiles = async (tx) => await tx.get("profiles") ?? [];
async function addToProfiles(tx, additions, strengthOf) {
  let added = 0;
  for (const { name, history } of additions.filter(({ history: history2 }) => history2[0])) {
    const profiles = new Map((await readProfiles(tx)).map((profile) => [profile.name, profile]));
    const before = profiles.get(name)?.history ?? [];
    const after = mergedOwn(before, history, strengthOf);
    added += after.length - before.length;
    await tx.set("profiles", [
      ...profiles.set(name, { name, history: limitViews(after, strengthOf) }).values()
    ]);
  }
  return added;
}
async function dropFromProfiles(tx, matches) {
  const kept = (await readProfiles(tx)).map(({ name, history }) => ({ name, history: history.filter((event) => !matches(event, name)) })).filter(({ history }) => history[0]);
  await tx.set("profiles", kept[0] && kept);
}

// www/src/store/removal.ts
async function withdrawEvents(store, matches, profile) {
  await store.run(
    "readwrite",
    (tx) => profile === void 0 ? dropFromHistory(tx, matches, store.compact) : dropFromProfiles(tx, (event, name) => name === profile && matches(event))
  );
  store.announceChange();
}
async function forgetItem(store, isItem) {
  await store.run("readwrite", async (tx) => {
    await dropFrom(tx, "impressions", ({ item }) => isItem(item));
    await dropFromProfiles(tx, ({ item }) => isItem(item));
    const ids = new Set([...new Set((await readEverything(tx)).map(({ item }) => item))].filter(isItem));
    if (!ids.size) return;
    const matches = ({ item }) => ids.has(item);
    await dropModel(tx);
    await dropFromHistory(tx, matches, store.compact);
    const others = (await readList(tx, "imported")).filter((event) => !matches(event));
    await writeList(tx, "imported", others);
  });
  store.announceChange();
}

// www/src/store/impressions.ts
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

// www/src/store/snapshot.ts
var readSnapshot = (store, knownStamp, withHistory) => store.read(async (tx) => {
  const stamp = await tx.get("stamp");
  const stored = stamp === knownStamp ? void 0 : await tx.get("model");
  const model = typeof stored === "string" ? fromBase64(stored) : stored;
  return { stamp, model, history: withHistory ? await readShortHistory(tx) : [] };
}, {});
function readProfile(store) {
  const read = async (tx) => ({
    history: await readShortHistory(tx),
    impressions: (await readImpressions(tx)).filter(isLive)
  });
  return store.read(read, { history: [], impressions: [] });
}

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
  erase: () => eraseStore(store),
  pause: () => store.setPaused(true),
  resume: () => store.setPaused(false),
  async consent(granted) {
    if (typeof granted !== "boolean") throw expected("granted", "true or false");
    setAnswer(granted);
  },
  async status() {
    const read = (tx) => Promise.all([tx.get("paused"), tx.get("stamp")]);
    const [paused, stamp] = await store.read(read, []);
    return { storage: store.policy.storage, withheld: withheld(), paused: !!paused, trained: !!stamp };
  },
  reports: async () => page().reporters?.get(store.name)?.status() ?? null,
  async allowReports(allowed) {
    if (typeof allowed !== "boolean") throw expected("allowed", "true or false");
    await allowReports(store, allowed);
  },
  subscribe: (listener) => subscribe(store.name, listener)
});

export {
  trackImpressions,
  readSnapshot,
  databasesIn,
  indexedDb,
  countOf,
  limitViews,
  keyOf,
  merged,
  mergedOwn,
  readProfiles,
  addToProfiles,
  dropFromProfiles,
  withdrawEvents,
  controlsOf
};
