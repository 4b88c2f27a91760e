import {
  Frame,
  countOf,
  dateOf,
  dayOf,
  priceOf
} from "./chunk-FQYOUUPR.js";
import {
  loadLocale
} from "./chunk-WGTNJLQN.js";
import {
  hasImages,
  imageOf,
  pictureOf
} from "./chunk-25WN2MLL.js";
import {
  doublePressGuard
} from "./chunk-NAF7LXGW.js";
import "./chunk-ACXA26IE.js";
import {
  ROW_STRINGS,
  reasonText
} from "./chunk-S6V2OUME.js";
import {
  choiceOf,
  isOn,
  itemOf,
  langOf,
  nameControl,
  parsed,
  stringsOf,
  wordingOf
} from "./chunk-W3VWRJGW.js";
import {
  claimedBesides
} from "./chunk-KVWZKA3W.js";
import {
  watchVisibility
} from "./chunk-FWDNQTJM.js";
import {
  create,
  emit,
  isInUse,
  linkTo,
  onRelease,
  report
} from "./chunk-4POCYI6M.js";
import "./chunk-L2AVSA3K.js";
import "./chunk-CTA7MXEE.js";
import {
  FOREIGN,
  SETTINGS,
  scripts
} from "./chunk-KSVWHZ7E.js";
import {
  yieldIfDue
} from "./chunk-76QLHRGQ.js";
import {
  buildIn
} from "./chunk-JWN5Z4RV.js";
import "./chunk-MTORXEOI.js";
import {
  page,
  storeOf
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/load-chunk.ts
var IMPORTS = {
  variants: () => import("./variants-YCRATDGC.js"),
  rate: () => import("./rate-WVACX3H6.js"),
  privacy: () => import("./privacy-SG6QZLI6.js"),
  "report-panel": () => import("./report-panel-LLNP35D4.js"),
  onboard: () => import("./onboard-2BFZYUKR.js"),
  spelling: () => import("./spelling-4H7RAD5Z.js")
};
var loadChunk = (page2, name) => page2.importChunk(name, IMPORTS[name]());

// www/src/elements/viewport.ts
var isDisplayed = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

// www/src/elements/list/clicks.ts
var isPlain = (event) => !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
function announce(element, event, detail) {
  if (event.button > 1) return false;
  const isOpen = () => isPlain(event) && !event.defaultPrevented;
  if (!emit(element, "hush-select", detail, isOpen())) event.preventDefault();
  return isOpen();
}
function relay(element, link, url) {
  const standIn = create("a", { href: url, hidden: "" }, `${link.textContent}`);
  element.append(standIn);
  standIn.click();
  standIn.remove();
}
function watchClicks(element, body, id, index) {
  body.onclick = body.onauxclick = (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const url = link?.getAttribute("href");
    if (link && url && announce(element, event, { id, index, url }) && body.contains(link)) {
      event.preventDefault();
      event.stopPropagation();
      relay(element, link, url);
    }
  };
}
function watchPrerenderedClicks(element, fallback) {
  fallback.onclick = fallback.onauxclick = (event) => {
    const links = [...element.querySelectorAll("[data-hushrec-list] a")];
    const link = links.find((link2) => link2.contains(event.target));
    if (!link?.href) return;
    const url = link.origin === location.origin ? link.pathname + link.search : link.href;
    announce(element, event, { id: `${link.dataset.id}`, index: links.indexOf(link), url });
  };
}

// www/src/elements/list/freshness.ts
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
function seedOf(history) {
  const midnight = (/* @__PURE__ */ new Date()).setHours(0, 0, 0, 0);
  const last = history.findLast(({ time }) => time < midnight - HOUR);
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
var VARIANT = "[kind]:not([kind=for-you]),[template]";
var needsVariants = (element) => element.matches(VARIANT) || element.querySelector("template") || element.getAttributeNames().some((name) => /^(only|not|min|max)-/.test(name));
async function select(element, rec, { history, impressions }, skip, variants) {
  const spelling = itemOf(element);
  const card = spelling ? await rec.item(spelling) : null;
  const item = card?.id ?? spelling;
  const options = parsed(element.getAttribute("query"), "query", '{"diversity":0.3}');
  const query = {
    ...options,
    item,
    history,
    skip: skip.concat(options?.skip ?? []),
    count: CANDIDATES_PER_PLACE * countOf(element),
    seen: element.getAttribute("seen") ?? options?.seen,
    filter: parsed(element.getAttribute("filter"), "filter", '{"tags":"tea"}') ?? options?.filter,
    // Some kinds of list start from another item or from none, and still stay in the page's edition.
    edition: options?.edition ?? item ?? location.pathname,
    // A page that is no item, such as a tag list, still has a language.
    lang: options?.lang ?? (card ? void 0 : langOf(element))
  };
  const ask = async (query2) => variants ? variants.select({ element, rec, query: query2 }) : { results: await rec.recommend(query2) };
  const selection = await ask(query);
  if (selection.arrange) return { item, ...selection };
  const seed = isOn(element, "dither") ? seedOf(history) : void 0;
  const { results, isFixed } = selection;
  const ordered = isFixed || results[0]?.placed ? results : freshened(results, isOn(element, "discount") ? impressions : [], seed);
  const isShort = ordered.length < element.querySelectorAll("[data-hushrec-list] [part=item]").length;
  const skipped = query.skip.concat(ordered.map(({ id }) => id));
  const seen = isShort && !query.seen ? (await ask({ ...query, seen: "include", skip: skipped })).results : [];
  return { item, ...selection, results: [...ordered, ...seen].slice(0, countOf(element)) };
}

// www/src/elements/list/dismissal.ts
var disliking = ({ rec, translate }) => ({
  words: () => [translate("dismiss"), translate("dismissed")],
  async store(id) {
    const dislike = { type: "dislike", time: Date.now() };
    return await rec.track(id, dislike) ? () => rec.withdraw(id, dislike) : void 0;
  }
});
function addDismissal(row, { id, title }, context) {
  const { element, translate, onToggle, dismissal = disliking(context) } = context;
  const notice = create("span", { part: "notice", class: "muted clamp", role: "status" });
  const button = doublePressGuard()(create("button", { type: "button" }));
  let isDismissed = false;
  let undo;
  let queue = Promise.resolve();
  function draw() {
    const [name, done] = dismissal.words();
    const label = isDismissed ? translate("undo") : name;
    row.classList.toggle("dismissed", isDismissed);
    notice.replaceChildren(isDismissed ? undo ? done : translate("hidden") : "");
    button.replaceChildren(...isDismissed ? [label] : []);
    button.part.value = isDismissed ? "undo" : "dismiss";
    button.title = `${label.textContent}`;
    nameControl(button, label, title);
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
    queue = queue.then(toggle).catch((error) => report(element, error));
  };
  draw();
  row.append(notice, button);
}

// www/src/elements/list/reasons.ts
function isWorded(reason) {
  const { kind, contribution, model } = reason;
  return (contribution > 0 || kind === "pinned") && kind in ROW_STRINGS && // What is popular on one device is not popular on the site.
  !(kind === "popular" && model === "device");
}
function reasonFor(result, { translate, item, explain }) {
  const text = explain?.(result);
  if (text) return { text, isTelling: true };
  const reason = result.reasons.find(isWorded);
  const kind = reason?.kind ?? "fallback";
  if (!reason || !("item" in reason)) return { text: translate(kind), isTelling: kind !== "fallback" };
  if (reason.item !== item) return { text: reasonText(translate, kind, reason.title), isTelling: true };
  return { text: reasonText(translate, kind), isTelling: kind !== "content" && kind !== "similar" };
}
function reasonsFor(results, context) {
  const reasons = results.map((result) => reasonFor(result, context));
  const isRepeated = reasons.length > 1 && new Set(reasons.map(({ text }) => text.textContent)).size === 1;
  return isRepeated ? reasons.map(({ text }) => ({ text, isTelling: false })) : reasons;
}

// www/src/elements/list/rows.ts
async function readCards(element, rec, results) {
  const item = itemOf(element);
  const ofResults = await Promise.all(results.map(({ id }) => rec.item(id)));
  return { ofResults, ofPage: item ? await rec.item(item) : null };
}
function hasTellingDates({ ofResults, ofPage }) {
  const days = [ofPage, ...ofResults].flatMap((card) => dayOf(card) ?? []);
  return days.length === 1 || new Set(days).size > 1;
}
function removePicture(picture) {
  const body = picture.parentElement;
  const { top, bottom, height } = body.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) body.style.minHeight = `${height}px`;
  picture.remove();
  if (!body.matches(":focus-within")) body.replaceChildren(...body.children);
}
function factsOf({ section }, card, isDated, element) {
  const price = priceOf(card, element);
  const day = isDated && !price.length && dayOf(card);
  return [
    ...price,
    ...section ? [create("span", { part: "section", dir: "auto" }, section)] : [],
    ...day ? [dateOf(day, element)] : []
  ];
}
function contentOf(result, image, facts) {
  return [
    ...image ? [pictureOf(image, removePicture)] : [],
    linkTo(result),
    ...result.description ? [create("p", { part: "description", dir: "auto" }, result.description)] : [],
    ...facts.length ? [create("p", { part: "meta" }, ...facts)] : []
  ];
}
var reasonPart = (text) => create("span", { part: "reason" }, create("span", { class: "clamp" }, text));
function drawRows(results, cards, context) {
  const { element, decorate } = context;
  choiceOf(element, "layout", ["list", "grid", "row"]);
  const reasons = isOn(element, "reasons") ? reasonsFor(results, context) : [];
  const isDated = hasTellingDates(cards);
  return results.map((result, index) => {
    const [card = null, reason] = [cards.ofResults[index], reasons[index]];
    const body = create("div", { part: "body" });
    if (decorate) {
      decorate(body, result, reason?.text);
    } else {
      const facts = factsOf(result, card, isDated, element);
      if (reason?.isTelling) facts.push(reasonPart(reason.text));
      body.append(...contentOf(result, hasImages(element) ? imageOf(card) : void 0, facts));
    }
    watchClicks(element, body, result.id, index);
    const row = create("li", { part: "item" }, body);
    if (isOn(element, "dismiss")) addDismissal(row, result, context);
    return row;
  });
}
function headingOf({ element, translate }) {
  const heading = element.getAttribute("heading") ?? "";
  return heading === "auto" ? translate("heading") : heading;
}

// www/src/elements/list/list.ts
var dismissed = /* @__PURE__ */ new Set();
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
  constructor(element, room, page2) {
    this.#element = element;
    this.#page = page2;
    this.#frame = new Frame(element, room);
    watchPrerenderedClicks(element, room.fallback);
    onRelease(element, () => this.#isStale && !isInUse(element) && page2.refresh());
  }
  clear() {
    this.#drawn = void 0;
    this.#frame.show([]);
    this.#note([], [], "error");
  }
  async update(update, earlierLists, ready) {
    const [element, page2] = [this.#element, this.#page];
    this.#offerToReports();
    const view = `${page2.step} ${element.getAttribute("item")}`;
    const isFrozen = () => view === this.#view && this.results.length > 0 && isInUse(element);
    const wasFrozen = isFrozen();
    if (wasFrozen) this.#claim(update);
    const [rec, variants] = await Promise.all([
      ready,
      this.#variants ?? (needsVariants(element) ? loadChunk(page2, "variants") : void 0),
      loadLocale(element, page2)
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
    const skip = [...dismissed, ...isOn(element, "unique") ? [...update.taken, ...claimedBesides()] : []];
    const { results, heading, arrange, ...context } = await select(element, rec, profile, skip, variants);
    const startDecorating = await variants?.prepare(element, rec, results);
    const cards = await readCards(element, rec, results);
    await yieldIfDue();
    if (!update.isCurrent()) return;
    if (isFrozen()) return page2.refresh();
    const markup = [...element.attributes].map(({ name, value }) => name !== "data-state" && name + value);
    const drawn = JSON.stringify(
      [view, markup, wordingOf(element), results],
      ["id", "title", "reasons", "kind"]
    );
    if (view !== this.#view) this.#counted.clear();
    this.#view = view;
    this.#isPersonal = isPersonal;
    if (drawn !== this.#drawn) {
      const onToggle = (id, isUnstored) => {
        dismissed[isUnstored ? "add" : "delete"](id);
        this.#drawn = void 0;
        page2.refresh();
      };
      const translate = stringsOf(element, ROW_STRINGS);
      const rowContext = { ...context, element, rec, translate, onToggle, decorate: startDecorating?.() };
      const rows = drawRows(results, cards, rowContext);
      this.#drawn = drawn;
      this.#frame.show(rows, heading ?? headingOf(rowContext), arrange);
      this.#note(results, rows, rows.length ? "ready" : "empty");
      this.#offerToReports();
      emit(element, "hush-render", { results });
    }
    this.#claim(update);
    if (!context.isFixed && isOn(element, "discount")) this.#watchVisibility(rec);
    else this.#stopWatching?.();
  }
  /** Keeps track of what the frame shows. */
  #note(results, rows, state) {
    this.results = results;
    this.#rows = new Map(rows.map((row, index) => [row, `${results[index]?.id}`]));
    this.#element.dataset.state = state;
  }
  /** From here on a click is heard, also in a pre-rendered list. So reports may count the list as seen. */
  #offerToReports() {
    const [state, store] = [page(), storeOf(this.#page.recommenders.placeOf(this.#element).site)];
    state.lists ??= /* @__PURE__ */ new WeakMap();
    state.lists.set(this.#element, store);
    state.reporters?.get(store)?.watchLists();
  }
  /** A list that is not displayed, such as one for another screen width, takes nothing from the others. */
  #claim({ taken }) {
    if (!isDisplayed(this.#element) || !isOn(this.#element, "unique")) return;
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

// www/src/elements/known-attributes.ts
var OWN = {
  "hush-rec": "kind item cart count seen filter query layout heading images currency template reasons dismiss unique discount dither reserve",
  "hush-rate": "kind max item",
  "hush-onboard": "count strategy interests filter images"
};
var attributesOf = ({ localName }) => [
  ...OWN[localName]?.split(" ") ?? [],
  ...["model", "engine", "site", "loading", ...SETTINGS]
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
async function checkNames(element, page2) {
  choiceOf(element, "engine", ["small", "full"]);
  const suspects = [element, ...scripts()].flatMap(
    (owner) => owner.getAttributeNames().filter((name) => !isUsual(owner, name)).map((name) => ({ owner, name, known: attributesOf(owner) }))
  );
  if (suspects[0] || document.querySelector("script[data-hushrec-strings]"))
    (await loadChunk(page2, "spelling")).check(suspects);
}

// www/src/elements/widgets.ts
var TIMEOUT = 1500;
async function inTime(loading, page2) {
  const overdue = new Promise((resolve) => setTimeout(resolve, TIMEOUT, "late"));
  const outcome = await Promise.race([loading, overdue]);
  if (outcome !== "late") return outcome;
  loading.then((loaded) => loaded && page2.refresh());
  return void 0;
}
async function reportDrawerOf(element, page2) {
  const { model, site } = page2.recommenders.placeOf(element);
  const build = model && await buildIn(model).catch(() => void 0);
  const settings = page().reporters?.get(storeOf(site))?.settings ?? build?.manifest.reports;
  if (!settings) return void 0;
  try {
    return await (await loadChunk(page2, "report-panel")).prepare(element, page2, settings);
  } catch (error) {
    report(element, error);
    return async () => ({ about: "" });
  }
}
async function panelStateOf(element, page2, opening) {
  const opened = opening.catch((error) => void report(element, error));
  const [rec, drawReports, { controlsOf }] = await Promise.all([
    inTime(opened, page2),
    // A wrong `model` is reported by `opening`.
    inTime(
      reportDrawerOf(element, page2).catch(() => void 0),
      page2
    ),
    loadChunk(page2, "privacy")
  ]);
  return {
    rec,
    drawReports,
    controls: () => controlsOf(page2.recommenders.store(element)),
    erase: () => page2.recommenders.erase(element)
  };
}
var widgetDrawer = (name, element, root, page2) => {
  let draw;
  return async ({ isCurrent }, opening) => {
    const [state, widget] = await Promise.all([
      name === "privacy" ? panelStateOf(element, page2, opening) : opening.then((rec) => ({ rec, item: itemOf(element), store: page2.recommenders.store(element) })),
      draw || loadChunk(page2, name),
      loadLocale(element, page2)
    ]);
    if (!isCurrent()) return;
    draw ??= widget.mount(element, root);
    await draw(state);
  };
};

// www/src/elements/drawing.ts
var listDrawer = (...args) => new List(...args);
export {
  checkNames,
  listDrawer,
  widgetDrawer
};
