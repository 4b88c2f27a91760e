import {
  ago,
  duration
} from "./chunk-WEAROC7T.js";
import {
  isOpinion
} from "./chunk-RKPJKIMQ.js";
import {
  CONTROL_STYLE,
  button,
  setEnabled
} from "./chunk-W4BKU7JW.js";
import {
  PRIVACY_STRINGS
} from "./chunk-BGWMHNWQ.js";
import {
  controlsOf
} from "./chunk-SVVASXFC.js";
import "./chunk-ACXA26IE.js";
import {
  itemOf,
  langOf,
  listed,
  nameControl,
  stringsOf,
  wordingOf
} from "./chunk-W3VWRJGW.js";
import "./chunk-VFXFI45L.js";
import {
  adopt,
  create,
  emit,
  isInUse,
  linkTo,
  onRelease,
  report
} from "./chunk-4POCYI6M.js";
import "./chunk-Q7YI3OGQ.js";
import {
  isOwn
} from "./chunk-N76LS3WY.js";
import "./chunk-L34WJL7I.js";
import "./chunk-KSVWHZ7E.js";
import "./chunk-W2Q3QBII.js";
import "./chunk-SWDVN2JL.js";
import {
  HushrecError
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/privacy/files.ts
var MAX_SIZE = 2e8;
async function exportFile(rec) {
  const json = JSON.stringify(await rec.export());
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  create("a", { href, download: "hushrec-history.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 6e4);
}
async function importFile(rec, file) {
  if (file.size > MAX_SIZE) return "import-large";
  let text = "";
  let data;
  try {
    text = await file.text();
    data = JSON.parse(text);
  } catch {
    return text.includes('"hushrec-history"') ? "import-damaged" : "import-foreign";
  }
  if (data?.format !== "hushrec-history") return "import-foreign";
  try {
    return await rec.import(data);
  } catch (error) {
    if (!(error instanceof HushrecError && error.code === "input")) throw error;
    if (error.message.includes("ratingScale")) return "import-scale";
    return data.version > 1 ? "import-newer" : "import-damaged";
  }
}

// www/src/elements/privacy/actions.ts
var controlsIn = ({ rec, controls }) => rec ?? controls?.();
function actionsFor(element, translate, state) {
  const message = create("p", { part: "message", class: "message", role: "status" });
  const controls = () => controlsIn(state());
  let isPaused = false;
  async function act(detail, work) {
    message.replaceChildren();
    try {
      if (await work() !== false) emit(element, "hush-privacy", detail);
    } catch (error) {
      message.replaceChildren(translate(error.reason === "quota" ? "full" : "failed"));
      report(element, error);
    }
  }
  const picker = create("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (!file) return;
    picker.value = "";
    act({ action: "import" }, async () => {
      const { rec } = state();
      const outcome = rec ? await importFile(rec, file) : "failed";
      const isImported = typeof outcome === "number";
      message.replaceChildren(isImported ? translate("imported", { count: outcome }) : translate(outcome));
      return isImported;
    });
  };
  function ask(isAsking) {
    usual.hidden = isAsking;
    question.hidden = !isAsking;
    message.replaceChildren(isAsking ? translate("erase-question") : "");
    (isAsking ? cancel : erase).focus();
  }
  function eraseAll() {
    ask(false);
    act({ action: "erase" }, async () => {
      await (state().erase ?? controls().erase)();
      message.replaceChildren(translate("erased"));
    });
  }
  function togglePause() {
    const action = isPaused ? "resume" : "pause";
    act({ action }, () => controls()[action]());
  }
  const pause = button("pause", togglePause, translate("pause"));
  const save = button(
    "export",
    () => act({ action: "export" }, () => exportFile(controls())),
    translate("export")
  );
  const load = button("import", () => picker.click(), translate("import"));
  const erase = button("erase", () => ask(true), translate("erase"));
  const cancel = button("cancel", () => ask(false), translate("cancel"));
  const usual = create("div", { part: "actions", class: "actions" }, pause, save, load, erase, picker);
  const confirm = button("confirm", eraseAll, translate("erase-confirm"));
  const question = create("div", { part: "actions", class: "actions", hidden: "" }, confirm, cancel);
  question.onkeydown = ({ key }) => void (key === "Escape" && ask(false));
  return {
    nodes: [usual, question, message],
    act,
    forget: (id) => act({ action: "forget", id }, () => controls().forget(id)),
    removeProfile: (id) => act({ action: "remove-profile", id }, () => controls().removeProfile(id)),
    show(status) {
      isPaused = !!status?.paused;
      pause.replaceChildren(translate(isPaused ? "resume" : "pause"));
      const isUsable = !!status && !status.withheld;
      for (const control of [pause, save]) setEnabled(control, isUsable);
      setEnabled(load, isUsable && !!state().rec);
      if (!status && !message.textContent) message.replaceChildren(translate("failed"));
    }
  };
}

// www/src/elements/privacy/entries.ts
var interestOf = (id) => id.replace(/^([^=]+)=/, (_, name) => name === "tags" ? "" : `${name}: `);
function entriesOf({ events, impressions = [] }) {
  const entries = /* @__PURE__ */ new Map();
  function entryFor(id, time = 0) {
    const entry = entries.get(id) ?? {
      id,
      title: id,
      time,
      counts: /* @__PURE__ */ new Map(),
      conditions: /* @__PURE__ */ new Map(),
      impressions: 0
    };
    entries.set(id, entry);
    return entry;
  }
  for (const event of events.filter(isOwn)) {
    const entry = Object.assign(entryFor(event.item), { time: event.time ?? 0 });
    if (event.type === "trait") entry.title = interestOf(event.item);
    if (isOpinion(event)) entry.opinion = event;
    else entry.counts.set(event.type, (entry.counts.get(event.type) ?? 0) + (event.count ?? 1));
    if (event.reading) entry.seconds = Math.max(entry.seconds ?? 0, event.reading.seconds);
    for (const [name, value] of Object.entries(event.context ?? {}))
      entry.conditions.set(name, (entry.conditions.get(name) ?? /* @__PURE__ */ new Set()).add(value));
  }
  for (const { item, count, time } of impressions) entryFor(item, time).impressions = count;
  const isOnlySuggested = (entry) => Number(!entry.counts.size && !entry.opinion);
  return [...entries.values()].sort((a, b) => isOnlySuggested(a) - isOnlySuggested(b) || b.time - a.time);
}
async function markOpen(rec, entries) {
  const spellings = [...document.querySelectorAll("hush-rec")].flatMap((list) => itemOf(list) ?? []);
  const open = await Promise.all(spellings.map(async (id) => (await rec?.item(id))?.id ?? id));
  for (const entry of entries) entry.isOpen = open.includes(entry.id);
}
var MAX_LOOKUPS = 50;
async function addTitles(rec, entries) {
  const allow = entries.map(({ id }) => id);
  const known = await rec.recommend({
    history: [],
    allow,
    count: allow.length,
    lang: "any",
    reasons: 0,
    defaults: false
  });
  const cards = new Map(known.map((card) => [card.id, card]));
  const missed = allow.filter((id) => !cards.has(id)).slice(0, MAX_LOOKUPS);
  await Promise.all(missed.map(async (id) => cards.set(id, await rec.item(id))));
  for (const entry of entries) {
    const card = cards.get(entry.id);
    if (card) Object.assign(entry, { title: card.title, url: card.url });
  }
}

// www/src/elements/privacy/history.ts
var PAGE = 50;
var VERBS = { item: ["forget", "forgotten"], profile: ["remove", "removed"] };
var keyOf = ({ kind, id }) => `${kind} ${id}`;
function historyView(element, translate) {
  const search = nameControl(create("input", { part: "search", type: "search" }), translate("search"));
  search.placeholder = `${translate("search").textContent}`;
  const list = create("ol", { part: "list", role: "list", lang: langOf(element) ?? "" });
  const empty = create("p", { part: "empty", class: "empty muted" });
  const more = button("more", showMore, translate("more"));
  const box = create("div", { part: "history", class: "box", role: "group" }, list, empty, more);
  nameControl(box, translate("history"));
  const rows = /* @__PURE__ */ new Map();
  let entries = [];
  let whenEmpty = "empty";
  let length = PAGE;
  let isStale = false;
  function drawRow(entry) {
    const [verb] = VERBS[entry.kind];
    const remove = button(verb, entry.remove, translate(verb));
    nameControl(remove, translate(verb), entry.title);
    const facts = create("p", { part: "facts", class: "muted" }, ...entry.facts());
    const row = create("li", { part: entry.kind }, create("div", {}, linkTo(entry), facts), remove);
    rows.set(keyOf(entry), row);
    return row;
  }
  function matching() {
    const wanted = search.value.trim().toLowerCase();
    return entries.filter(({ id, title }) => `${title}
${id}`.toLowerCase().includes(wanted));
  }
  function draw() {
    const found = matching();
    isStale = false;
    rows.clear();
    list.replaceChildren(...found.slice(0, length).map(drawRow));
    empty.replaceChildren(translate(entries.length ? "unmatched" : whenEmpty));
    empty.hidden = found.length > 0;
    more.hidden = found.length <= length;
  }
  function showMore() {
    const shown = new Set(rows.keys());
    length += PAGE;
    draw();
    const firstNew = [...rows].find(([id]) => !shown.has(id))?.[1];
    firstNew?.querySelector("[href],button")?.focus();
  }
  function blankForgotten() {
    const stored = new Set(entries.map(keyOf));
    for (const [id, row] of rows) {
      const remove = row.querySelector("button");
      if (stored.has(id) || !remove) continue;
      const [, gone] = VERBS[row.part.contains("profile") ? "profile" : "item"];
      row.style.blockSize = `${row.getBoundingClientRect().height}px`;
      row.firstElementChild?.replaceChildren(create("p", { class: "muted" }, translate(gone)));
      nameControl(remove, translate(gone));
      setEnabled(remove, false);
    }
    isStale = true;
  }
  search.oninput = () => {
    length = PAGE;
    box.scrollTop = 0;
    draw();
  };
  onRelease(box, () => isStale && !isInUse(box) && draw());
  function show(latest, hasMore) {
    whenEmpty = hasMore ? "no-items" : "empty";
    entries = latest;
    search.hidden = !entries.length && !search.value;
    if (rows.size && isInUse(box)) blankForgotten();
    else draw();
  }
  empty.hidden = more.hidden = search.hidden = true;
  return { search, box, show };
}

// www/src/elements/privacy/rows.ts
var dotted = (parts) => parts.flatMap((part) => part ? [" \xB7 ", part] : []).slice(1);
var COUNTED = /* @__PURE__ */ new Map([
  ["view", "viewed"],
  ["buy", "bought"],
  ["trait", "stated"]
]);
var SHORTEST_READING = 10;
function readingOf({ seconds, isOpen }, translate, element) {
  if (seconds === void 0) return void 0;
  const values = { duration: duration(seconds, element) };
  if (seconds >= SHORTEST_READING) return translate("read", values);
  return translate(isOpen ? "open" : seconds < 1 ? "left-at-once" : "left", values);
}
function factsOf(entry, translate, element) {
  const { counts, opinion, conditions, impressions, time } = entry;
  const counted = [...counts].map(
    ([type, count]) => translate(COUNTED.get(type) ?? "other", { type, count })
  );
  const verdict = opinion?.type === "rate" ? "rated" : opinion?.type === "like" ? "liked" : "disliked";
  return dotted([
    ...counted,
    readingOf(entry, translate, element),
    opinion && translate(verdict, { value: opinion.value ?? "" }),
    ...[...conditions].map(
      ([name, values]) => translate("context", { name, values: create("bdi", {}, listed(values, element)) })
    ),
    impressions > 0 && translate("suggested", { count: impressions }),
    ago(time, element)
  ]);
}
function rowMaker(translate, element, actions) {
  const ofProfile = ({ name, history }) => ({
    kind: "profile",
    id: name,
    title: name,
    facts() {
      const count = new Set(history.map(({ item }) => item)).size;
      return dotted([
        translate("profile"),
        translate("items", { count }),
        ago(history.at(-1)?.time ?? 0, element)
      ]);
    },
    remove: () => actions.removeProfile(name)
  });
  const ofEntry = (entry) => ({
    kind: "item",
    id: entry.id,
    title: entry.title,
    url: entry.url,
    facts: () => factsOf(entry, translate, element),
    remove: () => actions.forget(entry.id)
  });
  return (profiles, entries) => [
    ...profiles.map(ofProfile),
    ...entries.map(ofEntry)
  ];
}

// www/src/elements/privacy/style.ts
var PRIVACY_STYLE = "[part=link]{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:var(--_lines,2);min-inline-size:44px;margin-block:min(0px,.65em - 23px);border:solid #0000;border-width:max(0px,23px - .65em) 0;overflow:hidden;overflow-wrap:anywhere;color:var(--_link);font-weight:600;text-align:-webkit-match-parent;text-align:match-parent;text-decoration:none}[part=link][href]:hover{text-decoration:underline}@media(forced-colors){[part=link]{border:0;margin:0}}.panel{display:flex;flex-direction:column;gap:.6em;block-size:100%;line-height:1.35}.bar{display:flex;align-items:center;justify-content:space-between;gap:1em;min-block-size:max(44px,2.25em)}input{flex:none;inline-size:min(14em,45%);block-size:max(44px,2.25em);padding-inline:.7em;border:1px solid #888;border-radius:var(--_radius);background:none;color:inherit;font:inherit;appearance:none}::placeholder{color:inherit;opacity:.76}.box{flex:1;display:flex;flex-direction:column;min-block-size:6em;padding-inline:.9em;overflow-y:auto;border:1px solid var(--_line);border-radius:var(--_radius);scrollbar-width:thin}li{display:flex;align-items:center;gap:.75em;padding-block:.75em;border-block-end:1px solid var(--_line)}li:last-child{border-color:transparent}li>div{flex:1;min-inline-size:0;overflow-wrap:anywhere}[part=link]{inline-size:fit-content;line-height:1.3}li>.button{flex:none}[part=facts]>*{display:inline-block}.empty{margin:auto;font-size:1em;text-align:center}[part~=more]{flex:none;align-self:center;margin-block:.75em}.actions{display:flex;flex-wrap:wrap;gap:.4em}.actions .button{padding-inline:.6em}[part~=erase],[part~=cancel]{margin-inline-start:auto}[part~=confirm]{border-color:currentColor}.message{min-block-size:2.7em;font-size:.9em}";

// www/src/elements/privacy/index.ts
async function read(state, act) {
  const controls = controlsIn(state);
  const [status, stored, reports] = await Promise.all([
    controls.status(),
    controls.export(),
    state.drawReports?.(act)
  ]);
  const entries = entriesOf(stored);
  if (state.rec) await addTitles(state.rec, entries);
  await markOpen(state.rec, entries);
  const { events, profiles = [], tallies = [], interviews } = stored;
  const others = events.filter((event) => !isOwn(event)).length;
  const hasMore = !!(tallies[0] || stored.reports || others || status.trained || interviews);
  return { status, entries, profiles, tallies, interviews, others, reports, hasMore };
}
function panelOf(element, state) {
  const translate = stringsOf(element, PRIVACY_STRINGS);
  const actions = actionsFor(element, translate, state);
  const history = historyView(element, translate);
  const rowsOf = rowMaker(translate, element, actions);
  const about = create("p", { part: "about" });
  const summary = create("p", { part: "summary", class: "muted", role: "status" });
  const bar = create("div", { class: "bar" }, summary, history.search);
  const node = create("div", { part: "panel", class: "panel" }, about, bar, history.box, ...actions.nodes);
  function show(stored) {
    const { status, entries, profiles, tallies, interviews, others, reports, hasMore } = stored;
    about.replaceChildren(reports?.about ?? translate(`about-${status.withheld ?? status.storage}`));
    if (reports?.section && !history.box.contains(reports.section)) history.box.prepend(reports.section);
    const facts = dotted([
      entries.length && translate("items", { count: entries.length }),
      profiles.length && translate("profiles", { count: profiles.length }),
      tallies.length && translate("tallies", { count: tallies.length }),
      interviews && translate("interviewed"),
      others && translate("others", { count: others }),
      status.trained && translate("trained"),
      status.paused && translate("paused")
    ]);
    const line = create("span", {}, ...facts);
    if (line.textContent !== summary.textContent) summary.replaceChildren(line);
    history.show(rowsOf(profiles, entries), hasMore);
    actions.show(status);
  }
  return { wording: wordingOf(element), node, show, act: actions.act, showUnreadable: () => actions.show() };
}
var mount = (element, root) => {
  let state;
  let panel = panelOf(element, () => state);
  let drawings = 0;
  adopt(root, CONTROL_STYLE);
  adopt(root, PRIVACY_STYLE);
  async function draw() {
    const own = ++drawings;
    try {
      const stored = await read(state, panel.act);
      if (own === drawings) panel.show(stored);
    } catch (error) {
      panel.showUnreadable();
      throw error;
    } finally {
      if (own === drawings && !panel.node.parentNode) root.replaceChildren(panel.node);
    }
  }
  for (const name of ["hush-impression", "hush-report"]) {
    document.addEventListener(name, () => {
      if (element.isConnected) draw().catch((error) => report(element, error));
    });
  }
  return (next) => {
    state = next;
    if (panel.wording !== wordingOf(element)) panel = panelOf(element, () => state);
    return draw();
  };
};
export {
  controlsOf,
  mount
};
