import {
  drawReport,
  readStatus,
  secureRandom,
  withChoice,
  withClick,
  withList,
  withheldByPage,
  withheldByVisitor
} from "./chunk-DZSR4TRM.js";
import {
  readReports,
  restoreGathered,
  writeReports
} from "./chunk-VFXFI45L.js";
import {
  isSeen,
  watchPage,
  watchVisibility
} from "./chunk-FWDNQTJM.js";
import {
  emit
} from "./chunk-4POCYI6M.js";
import "./chunk-L2AVSA3K.js";
import {
  erasedAt
} from "./chunk-L34WJL7I.js";
import {
  elements
} from "./chunk-KSVWHZ7E.js";
import {
  isForeign
} from "./chunk-MTORXEOI.js";
import "./chunk-SWDVN2JL.js";
import {
  page,
  subscribe
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/reports/lists.ts
var ROUTER_DELAY = 1e3;
function kindOf(element) {
  const kind = element.getAttribute("kind") || "for-you";
  return kind === "shelves" ? "other" : kind;
}
var rowsOf = (element) => [element, element.shadowRoot].flatMap((root) => [
  ...root?.querySelectorAll("[data-hushrec-list] [part=item]") ?? []
]);
var comparisonList = (name) => ({ name: `compare ${name}`, kind: "other" });
var Lists = class {
  #store;
  #gather;
  /** The random key of each list that has counted in this page view. */
  #keys = /* @__PURE__ */ new Map();
  /** The comparisons that have made a list in this page view. */
  #comparisons = /* @__PURE__ */ new Set();
  #stopWatching;
  /** The timer that runs while a router changes the page. */
  #routing;
  constructor(store, gather) {
    this.#store = store;
    this.#gather = gather;
  }
  /** Looks at the lists as they are now. */
  watch() {
    this.#stopWatching?.();
    for (const element of this.#elements()) element.addEventListener("hush-select", this.#onSelect, true);
    if (this.#routing || !isSeen()) return;
    for (const name of this.#comparisons) this.#count(comparisonList(name));
    const rows = this.#elements().flatMap((element) => {
      const list = this.#listOf(element);
      return this.#keys.has(list.name) ? [] : rowsOf(element).map((row) => [row, list]);
    });
    const countAll = (lists) => {
      for (const list of lists) this.#count(list);
    };
    this.#stopWatching = watchVisibility(new Map(rows), countAll, 0);
  }
  addComparison(name) {
    this.#comparisons.add(name);
    this.watch();
  }
  clickComparison(name) {
    const list = comparisonList(name);
    if (this.#comparisons.has(name) || this.#keys.has(list.name)) this.#click(list);
  }
  /** Counts no list as seen until a router has had the time to show its new page. */
  awaitRoute() {
    this.#stopWatching?.();
    this.#comparisons.clear();
    clearTimeout(this.#routing);
    this.#routing = window.setTimeout(() => {
      this.#routing = void 0;
      this.watch();
    }, ROUTER_DELAY);
  }
  /** Lets each list count again. */
  reset() {
    this.#keys.clear();
  }
  #elements() {
    return elements().filter((element) => page().lists?.get(element) === this.#store);
  }
  #listOf(element) {
    const kind = kindOf(element);
    const alike = this.#elements().filter((other) => kindOf(other) === kind);
    return { name: `${kind} ${alike.indexOf(element)}`, kind };
  }
  #onSelect = ({ currentTarget }) => {
    const element = currentTarget;
    if (page().lists?.get(element) === this.#store) this.#click(this.#listOf(element));
  };
  #count({ name, kind }) {
    if (this.#keys.has(name)) return;
    const key = secureRandom();
    if (this.#gather((gathered) => withList(gathered, key, kind))) this.#keys.set(name, key);
  }
  #click(list) {
    this.#count(list);
    const key = this.#keys.get(list.name);
    if (key !== void 0) this.#gather((gathered) => withClick(gathered, key));
  }
};

// www/src/reports/period.ts
var DAY = 864e5;
async function claimPeriod(tx, days) {
  const reporting = await tx.get("reporting");
  const start2 = Date.now() - Date.now() % (days * DAY);
  if (start2 < (reporting?.until ?? 0)) return void 0;
  const until = start2 + days * DAY;
  await tx.set("reporting", { ...reporting, until });
  return { until, previous: reporting?.until };
}
async function releasePeriod(tx, { until, previous }) {
  const reporting = await tx.get("reporting");
  if (reporting?.until !== until) return;
  await tx.set("reporting", previous || reporting.off ? { ...reporting, until: previous } : void 0);
}

// www/src/reports/send.ts
function send(value, folder) {
  if (!emit(document, "hush-report", { value }, true)) return;
  if (isForeign(folder)) {
    console.warn(
      `hushrec: no report is sent to ${folder.origin}, another origin; listen for hush-report instead`
    );
    return;
  }
  fetch(new URL(`report.txt?${value}`, folder), {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    // A cached answer's ETag could name the device.
    cache: "no-store",
    redirect: "manual",
    keepalive: true
    // It may have arrived all the same, so it is not sent again.
  }).catch(() => {
  });
}

// www/src/reports/reporter.ts
var Reporter = class {
  constructor(settings, folder, store) {
    this.settings = settings;
    this.#store = store;
    this.#folder = folder;
    this.#lists = new Lists(store.name, this.#gather);
    store.lateConsent.noteUndo((tx) => this.#rollBack(tx));
    subscribe(store.name, () => this.#refresh());
    watchPage({
      moved: () => {
        this.#lists.awaitRoute();
        setTimeout(() => {
          this.#report();
          this.#beginView();
        });
      },
      left: () => {
        this.#report();
        this.hold();
        addEventListener("pageshow", () => this.#beginView(), { once: true });
      },
      shown: () => this.#refresh()
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.#report());
    this.ready = this.#refresh();
  }
  settings;
  /** Resolves once it has first read the store. It does not reject. */
  ready;
  #store;
  #folder;
  #lists;
  /** Whether the store, when last read, had neither a pause nor an "off". A page that is ending cannot ask it. */
  #isAllowed = false;
  /** Counts the calls of `hold()`, so that a read which began before one cannot undo it. */
  #holds = 0;
  #claim;
  #viewStart = page().start;
  /** What earlier pages had gathered when this one first added to it. */
  #earlier;
  status() {
    return readStatus(this.#store, this.settings);
  }
  /** Holds everything back until the store has been read again. */
  hold() {
    this.#isAllowed = false;
    this.#holds++;
  }
  /** Call it when a `<hush-rec>` may have new rows. */
  watchLists() {
    this.#lists.watch();
  }
  showComparison(name) {
    this.#lists.addComparison(name);
  }
  /** `side` is 0 or 1, or -1 for a result that counts for neither. */
  clickComparison(name, side) {
    this.#lists.clickComparison(name);
    if (name === this.settings.comparison && side >= 0)
      this.#gather((gathered) => withChoice(gathered, name, side === 0));
  }
  #beginView() {
    this.#viewStart = Date.now();
    this.#lists.reset();
    this.#refresh();
  }
  /** Reads the visitor's choices, and claims the period if it is free. */
  async #refresh() {
    if (withheldByPage()) return this.hold();
    const holds = this.#holds;
    try {
      const [reason, claim] = await this.#store.run("readwrite", async (tx) => {
        const reason2 = await withheldByVisitor(tx);
        return [reason2, !reason2 && isSeen() ? await claimPeriod(tx, this.settings.days) : void 0];
      });
      this.#claim = claim ?? this.#claim;
      if (holds === this.#holds) this.#isAllowed = !reason;
    } catch {
      this.hold();
    }
    this.#lists.watch();
  }
  #isWithheld() {
    return !this.#isAllowed || !!withheldByPage();
  }
  #gather = (change) => {
    if (this.#isWithheld()) return false;
    const erased = erasedAt(this.#store.name);
    if (this.#viewStart <= erased && erased <= Date.now()) return false;
    const { gathered, sent } = readReports(this.#store);
    this.#earlier ??= [gathered];
    const before = gathered ?? { time: Date.now() };
    const after = change(before);
    if (after !== before) writeReports(this.#store, { gathered: after, sent });
    return true;
  };
  /** It is synchronous, since the page may be ending. */
  #report() {
    const time = Date.now();
    if (!this.#claim || time >= this.#claim.until || this.#isWithheld()) return;
    this.#claim = void 0;
    const { gathered, sent } = readReports(this.#store);
    const value = drawReport(this.settings, gathered);
    writeReports(this.#store, { sent: [...sent, { time, value }] });
    if (readReports(this.#store).sent.at(-1)?.time === time) send(value, this.#folder);
  }
  /** For a page that learns late that it needs consent. A report that has gone stays on record, and so does its period. */
  async #rollBack(tx) {
    const [claim, earlier] = [this.#claim, this.#earlier];
    this.#claim = this.#earlier = void 0;
    this.#lists.reset();
    if (earlier) restoreGathered(this.#store, earlier[0]);
    if (claim) await releasePeriod(tx, claim);
  }
};

// www/src/reports/index.ts
var warned = /* @__PURE__ */ new Set();
function warn(reason) {
  if (!warned.has(reason)) console.warn(`hushrec: no reports are sent, because ${reason}`);
  warned.add(reason);
}
var isValid = ({ epsilon, days, comparison = "none" }) => Number.isFinite(epsilon) && epsilon >= 0.1 && epsilon <= 8 && Number.isInteger(days) && days >= 1 && /^[a-z0-9-]{1,32}$/.test(comparison);
async function start({ folder, manifest: { reports } }, store) {
  if (!reports || !globalThis.document) return;
  const { storage } = store.policy;
  if (storage !== "local")
    return warn(
      `storage="${storage}" cannot remember that one was sent; use "local", or build without --reports`
    );
  if (!isValid(reports))
    return warn(`\`reports\` is wrong in ${folder}manifest.json; run hushrec build again`);
  const state = page();
  state.reporters ??= /* @__PURE__ */ new Map();
  const reporter = state.reporters.get(store.name) ?? new Reporter(reports, folder, store);
  state.reporters.set(store.name, reporter);
  await reporter.ready;
}
export {
  start
};
