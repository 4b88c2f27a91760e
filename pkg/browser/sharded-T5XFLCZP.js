import {
  createEngine,
  decompress,
  warmUp
} from "./chunk-KQDHTYS4.js";
import {
  fromBase64,
  toBase64
} from "./chunk-W2Q3QBII.js";
import {
  inSteps,
  yieldIfDue
} from "./chunk-76QLHRGQ.js";
import {
  cached,
  once
} from "./chunk-JWN5Z4RV.js";
import {
  download
} from "./chunk-MTORXEOI.js";
import {
  readShortHistory
} from "./chunk-SWDVN2JL.js";
import {
  HushrecError,
  addressOf,
  engineCall,
  expected,
  reporterOf,
  typedFromWasm
} from "./chunk-AGR7BFPG.js";
import {
  define_SHARDED_FIELDS_default
} from "./chunk-ZTTKJBSQ.js";

// www/src/sharded/engine.ts
async function readCommon(bindings, engine, file) {
  const body = await decompress(engine, file);
  const frame = await decompress(engine, body && bindings.CommonFile.frameIn(body));
  await yieldIfDue();
  const common = engineCall(() => new bindings.CommonFile(file, body, frame));
  await yieldIfDue();
  return common;
}
var ShardedEngine = class _ShardedEngine {
  constructor(bindings, engine, common) {
    this.engine = engine;
    this.#bindings = bindings;
    this.#common = common;
    this.#use(common);
  }
  engine;
  #bindings;
  #common;
  /** The set sketch of the catalogue, by which a stored row is checked against this build. */
  sketch = "";
  static async open(bindings, engine, file) {
    return new _ShardedEngine(bindings, engine, await readCommon(bindings, engine, file));
  }
  /** Moves on to the common file of another build. */
  async setCommon(file) {
    this.#use(await readCommon(this.#bindings, this.engine, file));
  }
  #use(common) {
    this.engine.setCommon(common);
    this.#common = common;
    this.sketch = toBase64(common.sketch());
  }
  /** How many rows a device keeps. */
  get maxRows() {
    return this.#common.maxRows;
  }
  shardOf(id) {
    return this.#common.shardOf(id);
  }
  /** The row of the item that `id` means, if the shard has it. */
  async rowIn(shard, id) {
    const body = await decompress(this.engine, shard);
    await yieldIfDue();
    const [item, row] = engineCall(() => this.#common.rowIn(shard, body, id));
    return item === void 0 ? void 0 : { item, row: toBase64(row) };
  }
  /** A row of the build that had `sketch`, without the items that have gone since. Empty if its own item has. */
  migrate(row, sketch) {
    return toBase64(this.#common.migrate(fromBase64(row), fromBase64(sketch)));
  }
  /** Replaces the engine's rows. */
  async setRows(rows) {
    for (const row of rows) {
      await yieldIfDue();
      this.engine.addRow(fromBase64(row));
    }
    this.engine.commitRows();
  }
  /** Has the engine join its rows into a model in short tasks, and not all at once within the next query. */
  async joinRows() {
    await inSteps(() => this.engine.joinRows());
    await yieldIfDue();
  }
};

// www/src/sharded/call-queue.ts
var CallQueue = class {
  #last = Promise.resolve();
  #waiting = /* @__PURE__ */ new Set();
  /** Starts `call` after the earlier ones have started, `download` has settled and `prepare` has run. */
  add(call, prepare, download2) {
    const ready = Promise.all([this.#last, download2 && this.#waitFor(download2)]).then(prepare);
    const result = ready.then(call);
    this.#last = ready.catch(() => {
    });
    return result;
  }
  /** Lets the calls that wait for a download go on without it. */
  stopWaiting() {
    for (const stop of this.#waiting) stop();
  }
  #waitFor(download2) {
    return new Promise((resolve) => {
      const stop = () => {
        this.#waiting.delete(stop);
        resolve();
      };
      this.#waiting.add(stop);
      download2.then(stop, stop);
    });
  }
};

// www/src/sharded/needs-whole-model.ts
var MAX_COUNT = 30;
var MAX_SHOWN = MAX_COUNT / 3;
var NEEDS_WHOLE = "hush-onboard,hush-privacy,[cart],[filter],[query],[images],[template],[kind=shelves]";
function queryNeedsWhole(query, isPageItem) {
  return Object.entries(query ?? {}).some(([name, value]) => {
    if (value === void 0 || value === null || name === "defaults" || define_SHARDED_FIELDS_default.includes(name))
      return false;
    if (name === "count") return value > MAX_COUNT;
    return name !== "item" || typeof value === "string" && !isPageItem(value);
  });
}
var elementNeedsWhole = (element, isPageItem) => (
  // Its row must be at hand when the visitor rates, and perhaps leaves at once.
  element.matches("hush-rate[item]") && !isPageItem(`${element.getAttribute("item")}`) || element.matches(NEEDS_WHOLE) || element.querySelector("template") !== null || Number(element.getAttribute("count")) > MAX_SHOWN || element.getAttributeNames().some((name) => /^(only|not|min|max)-/.test(name))
);

// www/src/sharded/routing.ts
function routeCalls(model) {
  const { current, elements, isPageItem, loadStoredRows, loadWhole } = model;
  const queue = new CallQueue();
  const call = (name, args) => Reflect.apply(current()[name], void 0, args);
  let loadingWhole;
  const query = (name, needsWhole2 = () => true) => (async (...args) => {
    async function answer() {
      if (elements?.().some((element) => elementNeedsWhole(element, isPageItem)) ?? needsWhole2(...args))
        await loadWhole();
      else if (!elements) await loadingWhole;
      return call(name, args).finally(yieldIfDue);
    }
    return queue.add(answer, loadStoredRows, model.fetchPageRows());
  });
  const inOrder = (name) => ((...args) => queue.add(() => call(name, args)));
  const urgent = (name, prepare) => ((...args) => {
    queue.stopWaiting();
    return queue.add(() => call(name, args), prepare);
  });
  async function withWholeModel(storing) {
    loadingWhole = loadWhole().catch(model.report);
    const result = await storing;
    const saving = loadingWhole.then(model.saveHistoryRows);
    if (!elements) await saving;
    return result;
  }
  async function track(...[id, details]) {
    const isOtherItem = typeof id === "string" && !isPageItem(id) && !details?.profile && !(elements && (details?.type ?? "view") === "view");
    if (isOtherItem) return withWholeModel(current().track(id, details));
    const isStored = await current().track(id, details);
    if (isStored) await model.saveRowOf(id);
    return isStored;
  }
  const needsWhole = (asked) => queryNeedsWhole(asked, isPageItem);
  return {
    // `subscribe`, `claim`, `compare` and `predictLinks` need neither the rows nor a place in the queue.
    ...current(),
    recommend: query("recommend", needsWhole),
    similar: query("similar", (item, asked) => needsWhole({ ...asked, item })),
    predict: query("predict"),
    ask: query("ask"),
    interests: query("interests"),
    item: query("item"),
    track: async (id, details) => queue.add(() => track(id, details), model.updateEngine, model.fetchPageRows()),
    import: (...args) => withWholeModel(inOrder("import")(...args)),
    trackReading: inOrder("trackReading"),
    trackShown: inOrder("trackShown"),
    train: inOrder("train"),
    evaluate: inOrder("evaluate"),
    history: inOrder("history"),
    profile: inOrder("profile"),
    profiles: inOrder("profiles"),
    export: inOrder("export"),
    status: inOrder("status"),
    resume: inOrder("resume"),
    removeProfile: urgent("removeProfile"),
    withdraw: urgent("withdraw", loadStoredRows),
    forget: urgent("forget", loadStoredRows),
    erase: urgent("erase"),
    pause: urgent("pause"),
    consent: urgent("consent")
  };
}

// www/src/sharded/row-fetcher.ts
var REMEMBERED = 16;
var shards = /* @__PURE__ */ new Map();
function keepNewest(map, size) {
  for (const key of [...map.keys()].slice(0, -size)) map.delete(key);
}
function fetchShard(url) {
  const shard = cached(shards, url.href, () => download(url, "model", "no-store"));
  keepNewest(shards, REMEMBERED);
  return shard;
}
var RowFetcher = class {
  #sharded;
  #folder;
  #withBuild;
  #report;
  /** By the id as it was spelt, oldest first. One that failed stays, or each query would ask again. */
  #requests = /* @__PURE__ */ new Map();
  /** The path of the common file that the engine has. */
  #model;
  constructor(sharded, build, withLatestBuild, report) {
    this.#sharded = sharded;
    this.#folder = build.folder;
    this.#model = build.manifest.model;
    this.#withBuild = withLatestBuild;
    this.#report = report;
  }
  /** Resolves once each of the items' rows has arrived, or its failure has been reported. */
  fetch(ids) {
    const arrivals = ids.map((id) => {
      const request = this.#requests.get(id) ?? this.#request(id);
      this.#requests.delete(id);
      this.#requests.set(id, request);
      return request.done;
    });
    keepNewest(this.#requests, ids.length + REMEMBERED);
    return Promise.all(arrivals);
  }
  /** The newest first. */
  rows() {
    return [...this.#requests.values()].flatMap(({ rows }) => rows ?? []).reverse();
  }
  hasRowOf(id) {
    const item = this.#sharded.engine.item(id)?.[0];
    return this.rows().some(({ kept }) => kept[0]?.item === item);
  }
  /** Moves the engine on to `build`, if the site was redeployed while this tab was open. Gives its set sketch. */
  async moveTo({ manifest: { model, shards: shards2 } }) {
    if (!shards2) throw new HushrecError("model", "the model is no longer sharded; reload the page");
    if (model !== this.#model) {
      await this.#sharded.setCommon(await download(new URL(model, this.#folder), "model"));
      this.#model = model;
    }
    return this.#sharded.sketch;
  }
  #request(id) {
    const load = async (build) => {
      const sketch = await this.moveTo(build);
      const path = build.manifest.model.replace(/\.bin$/, `-${this.#sharded.shardOf(id)}.bin`);
      const row = await this.#sharded.rowIn(await fetchShard(new URL(path, this.#folder)), id);
      request.rows = row && { census: sketch, kept: [row] };
    };
    const request = { done: this.#withBuild(this.#folder, load).catch(this.#report) };
    return request;
  }
};

// www/src/sharded/row-store.ts
var RowStore = class {
  #sharded;
  #store;
  /** The rows that this page has fetched, or has extracted from the whole model. */
  #pageRows;
  /** What the store had when it was last read. */
  #stored;
  /** The rows that the engine has. They are sorted, since their order only breaks ties between builds. */
  #inEngine = [];
  /** For each pair of builds, what became of each row; empty if it is gone. Only `save` stores the outcome. */
  #migrations = /* @__PURE__ */ new Map();
  constructor(sharded, store, pageRows) {
    this.#sharded = sharded;
    this.#store = store;
    this.#pageRows = pageRows;
  }
  /** Reads the store again, since any tab may have changed it. The query that follows reports a failure. */
  async load() {
    this.#stored = await this.#store.run("readonly", (tx) => tx.get("rows")).catch(() => void 0);
    await this.updateEngine();
  }
  /** Whether the store had a row for `item` when it was last read, or the page has one. */
  has(item) {
    return this.#pageRows().concat(this.#stored ?? []).some(({ kept }) => kept.some((row) => row.item === item));
  }
  /** Brings the engine up to date without reading the store. One call must end before the next begins. */
  async updateEngine() {
    await this.#migrateInSteps(this.#stored);
    const rows = this.#current(this.#stored).kept.map(({ row }) => row);
    const [sorted, before] = [[...rows].sort(), this.#inEngine];
    if (sorted.length === before.length && sorted.every((row, index) => row === before[index])) return;
    await this.#sharded.setRows(rows);
    this.#inEngine = sorted;
    await this.#sharded.joinRows();
  }
  /** Stores the rows of the history's newest items. It goes by the stored events, so an erasure leaves no row. */
  async save() {
    const outdated = await this.#write(false);
    if (!outdated) return;
    await this.#migrateInSteps(outdated);
    await this.#write(true);
  }
  /** Unless `isMigrated`, it leaves the rows of another build as they are, and returns them. */
  #write(isMigrated) {
    return this.#store.run("readwrite", async (tx) => {
      if (await tx.get("paused")) return;
      const stored = await tx.get("rows");
      if (!isMigrated && stored && stored.census !== this.#sharded.sketch) return stored;
      const { census: sketch, kept } = this.#current(stored);
      const rows = new Map(kept.map((row) => [row.item, row]));
      const newest = new Set((await readShortHistory(tx)).map(({ item }) => item).reverse());
      const wanted = [...newest].flatMap((item) => rows.get(item) ?? []).slice(0, this.#sharded.maxRows);
      await tx.set("rows", wanted[0] && { census: sketch, kept: wanted });
      return void 0;
    });
  }
  /** Each item's newest row, migrated to the engine's build. */
  #current(stored) {
    const rows = /* @__PURE__ */ new Map();
    for (const batch of this.#pageRows().concat(stored ?? [])) {
      for (const row of this.#migrated(batch)) if (!rows.has(row.item)) rows.set(row.item, row);
    }
    return { census: this.#sharded.sketch, kept: [...rows.values()] };
  }
  /** Fills the cache of `#migrated` one row at a time. */
  async #migrateInSteps(stored) {
    if (!stored || stored.census === this.#sharded.sketch) return;
    for (const row of stored.kept) {
      await yieldIfDue();
      this.#migrated({ census: stored.census, kept: [row] });
    }
  }
  /** The rows, without the items that have left the catalogue since their build. */
  #migrated({ census: sketch, kept }) {
    if (sketch === this.#sharded.sketch) return kept;
    const builds = sketch + this.#sharded.sketch;
    const known = this.#migrations.get(builds) ?? /* @__PURE__ */ new Map();
    this.#migrations.set(builds, known);
    return kept.flatMap(({ item, row }) => {
      const migrated = known.get(row) ?? this.#sharded.migrate(row, sketch);
      known.set(row, migrated);
      return migrated ? { item, row: migrated } : [];
    });
  }
};

// www/src/sharded/whole-model.ts
function wholeModelPath({ manifest }) {
  if (manifest.whole) return manifest.whole;
  throw new HushrecError(
    "model",
    "filters, rules and items other than the page's own need the whole model, and this folder has only shards; build it again, with a --budget if the model is above 25 MiB"
  );
}
var WholeModel = class {
  constructor(recommender, engine, sketch) {
    this.recommender = recommender;
    this.#engine = engine;
    this.rows = { census: sketch, kept: [] };
  }
  recommender;
  #engine;
  #cutItems = /* @__PURE__ */ new Set();
  /** The rows that have been extracted from it. */
  rows;
  /** Makes the rows that the shards have for these items, so that no request has to name them. */
  async cutRows(items) {
    for (const item of items) {
      await yieldIfDue();
      if (this.#cutItems.has(item)) continue;
      this.#cutItems.add(item);
      const row = engineCall(() => this.#engine.rowOf(item));
      if (row) this.rows.kept.push({ item, row: toBase64(row) });
    }
  }
};

// www/src/sharded/index.ts
function pageItems({ item = () => globalThis.location && addressOf(location) }) {
  const items = [typeof item === "function" ? item() : item].flat().filter((id) => id !== void 0);
  if (items.some((id) => typeof id !== "string"))
    throw expected("item", "an id, or a function that gives ids");
  return items.filter(Boolean);
}
async function openSharded(build, commonFile, store, options, client) {
  const { bindings, create, load, withBuild } = client;
  const sharded = await ShardedEngine.open(bindings, createEngine(bindings, build, options), commonFile);
  const report = (error) => reporterOf(options)(typedFromWasm(error, "model", "a row cannot be read"));
  const fetcher = new RowFetcher(sharded, build, withBuild, report);
  const fromRows = create(new client.Models(sharded.engine));
  let whole;
  const rows = new RowStore(sharded, store, () => fetcher.rows().concat(whole?.rows ?? []));
  async function saveHistoryRows() {
    const newest = new Set((await fromRows.profile()).history.map(({ item }) => item).reverse());
    await whole?.cutRows([...newest].slice(0, sharded.maxRows));
    if (newest.size) await rows.save();
  }
  store.lateConsent.afterRestoring = saveHistoryRows;
  let saving;
  const loadWhole = once(
    () => withBuild(build.folder, async (latest) => {
      const [models, sketch] = await Promise.all([
        load(latest, wholeModelPath(latest)),
        fetcher.moveTo(latest)
      ]);
      whole = new WholeModel(create(models), await models.useFullEngine(), sketch);
      saving = saveHistoryRows().catch(report);
    })
  );
  await yieldIfDue();
  await Promise.all([
    fetcher.fetch(pageItems(options)),
    rows.load().then(() => sharded.joinRows()).then(() => warmUp(sharded.engine))
  ]);
  await rows.updateEngine();
  await yieldIfDue();
  const history = (await fromRows.profile().catch(() => void 0))?.history ?? [];
  const fetched = fetcher.rows().map(({ kept }) => kept[0]?.item);
  if (history.some(({ item }) => fetched.includes(item))) await rows.save().catch(report);
  const last = history.at(-1);
  if (last && last.type !== "view" && !rows.has(last.item)) {
    const advice = "await track() or import() before leaving a page, as they keep the item's row";
    report(
      new HushrecError("model", `plain lists cannot follow the latest event; if it names an item, ${advice}`)
    );
  }
  return routeCalls({
    current: () => whole?.recommender ?? fromRows,
    elements: options.item?.elements,
    isPageItem: (id) => pageItems(options).includes(id) || fetcher.hasRowOf(id),
    fetchPageRows: () => fetcher.fetch(pageItems(options)),
    loadStoredRows: async () => whole ? void 0 : rows.load(),
    updateEngine: () => rows.updateEngine(),
    saveRowOf: async (id) => fetcher.hasRowOf(id) ? rows.save().catch(report) : void 0,
    loadWhole,
    // The saves run one after another, so that none stores a row that another has yet to extract.
    saveHistoryRows: () => saving = saving?.then(saveHistoryRows).catch(report),
    report
  });
}
export {
  openSharded
};
