import {
  ago
} from "./chunk-WEAROC7T.js";
import {
  KIND_STRINGS
} from "./chunk-5PQY46KA.js";
import {
  countOf,
  dateOf,
  dayOf,
  listOf as listOf2,
  priceOf
} from "./chunk-FQYOUUPR.js";
import {
  hasImages,
  imageOf,
  loadPicture
} from "./chunk-25WN2MLL.js";
import "./chunk-ACXA26IE.js";
import "./chunk-S6V2OUME.js";
import {
  choiceOf,
  listOf,
  listed,
  localesOf,
  quoted,
  stringsOf
} from "./chunk-W3VWRJGW.js";
import {
  adopt,
  create,
  report,
  webUrl
} from "./chunk-4POCYI6M.js";
import {
  HushrecError,
  expected,
  nearest
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/variants/fields.ts
var FIELD = "[data-field]:not(script, style)";
var isolated = (text) => text ? [create("bdi", {}, text)] : [];
function attributeOf(name, { card, element }) {
  const values = Object.entries(card?.attributes ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];
  return values && listed(values, element);
}
var BUILT_IN = new Map([
  ...["id", "title", "url", "description", "section"].map(
    (name) => [name, (subject) => isolated(subject.result[name] ?? attributeOf(name, subject))]
  ),
  ["reason", ({ reason }) => reason ? [reason.cloneNode(true)] : []],
  [
    "rating",
    (subject) => {
      const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
      const predicted = subject.result.rating?.toLocaleString(localesOf(subject.element), digits);
      return isolated(predicted ?? attributeOf("rating", subject));
    }
  ],
  [
    "formatted-price",
    ({ card, element }) => priceOf(card, element).flatMap((part) => [" ", part]).slice(1)
  ],
  [
    "formatted-date",
    ({ card, element }) => {
      const day = dayOf(card);
      return day ? [dateOf(day, element)] : [];
    }
  ]
]);
var PASSING = /^(sale|regular).?price$/;
var nameOf = (target) => `${target.getAttribute("data-field")}`.toLowerCase();
function contentOf(target, subject) {
  const name = nameOf(target);
  return BUILT_IN.get(name)?.(subject) ?? isolated(attributeOf(name, subject));
}
var checked = /* @__PURE__ */ new WeakMap();
async function checkFields(template, element, rec) {
  const names = checked.get(element) ?? new Set(BUILT_IN.keys());
  checked.set(element, names);
  for (const name of [...template.content.querySelectorAll(FIELD)].map(nameOf)) {
    if (names.has(name) || PASSING.test(name)) continue;
    names.add(name);
    await rec.recommend({ filter: { [name]: "" }, history: [], count: 0, defaults: false }).catch((error) => {
      if (!(error instanceof HushrecError && error.code === "input")) throw error;
      const meant = nearest(name, [...BUILT_IN.keys()], true);
      const advice = meant ? `did you mean \`${meant}\`?` : error.message;
      report(element, new HushrecError("input", `\`data-field="${name}"\` names no field; ${advice}`));
    });
  }
}

// www/src/elements/variants/filters.ts
var asNumber = (text) => Number.isFinite(Number(text)) ? Number(text) : void 0;
function conditionOf(element, name) {
  const [, test, attribute] = /^(only|not|min|max)-(.+)/.exec(name) ?? [];
  const values = attribute ? listOf(element, name) : [];
  const [first] = values;
  if (!attribute || first === void 0) return [];
  if (test === "min" || test === "max") {
    if (values.length > 1) throw expected(name, "one number, such as 9.5, or a date");
    return [{ [attribute]: { [test === "min" ? "gte" : "lte"]: asNumber(first) ?? first } }];
  }
  const matches = { [attribute]: values.flatMap((text) => [text, asNumber(text) ?? text]) };
  return [test === "not" ? { not: matches } : matches];
}
function withPlainFilters(element, filter) {
  const conditions = element.getAttributeNames().flatMap((name) => conditionOf(element, name));
  return { and: filter ? [filter, ...conditions] : conditions };
}

// www/src/elements/variants/style.ts
var TEMPLATE_STYLE = ":where(hush-rec>[slot]){min-inline-size:0;overflow-wrap:anywhere}:where(hush-rec>[slot] a[data-link][data-field]:not([class],[style])){display:inline-block;min-inline-size:44px;min-block-size:44px;align-content:center}:where(hush-rec>[slot] img[data-image]){max-inline-size:100%}:where(hush-rec>[slot] img[data-image]:not([class],[style],[width],[height])){display:block;inline-size:100%;block-size:var(--hush-image-height,8em);margin-block-end:.5em;object-fit:contain}:where(hush-rec>[slot] img[data-fill]:not([class],[style],[width],[height])){object-fit:cover}:where(hush-rec:not([layout=grid],[layout=row])>[slot] img[data-image]:not([class],[style],[width],[height])){inline-size:12em}:where(hush-rec:has(img[data-image])>[slot]:not(:has(img[data-image]))){margin-block:auto}";
var SHELF_STYLE = "[part=shelf-heading]{margin:0;padding-block:calc(var(--_space)/1.25) .6em;overflow-wrap:anywhere;font:inherit;font-size:1.25em;font-weight:700}h3[part=shelf-heading]{font-size:1em}[part=shelf]:first-child>h3{padding-block-start:0}";

// www/src/elements/variants/shelves.ts
var shelfOf = ({ reasons: [first] }) => first?.kind === "shelf" ? first.terms[0] : "";
async function shelves({ element, rec, query }) {
  const results = await rec.recommend({
    ...query,
    shelves: query.shelves ?? "tags",
    count: countOf(element)
  });
  const values = results.map(shelfOf);
  function arrange(rows) {
    if (element.shadowRoot) adopt(element.shadowRoot, SHELF_STYLE);
    const level = element.getAttribute("heading") ? "h3" : "h2";
    function drawShelf(value) {
      const heading = create(level, { part: "shelf-heading" }, create("bdi", {}, value));
      const list = listOf2(rows.filter((_, index) => values[index] === value));
      list.setAttribute("aria-label", value);
      return create("div", { part: "shelf" }, heading, list);
    }
    return create("div", {}, ...[...new Set(values)].map(drawShelf));
  }
  return { results, arrange };
}

// www/src/elements/variants/kinds.ts
var LOOKUP = { lang: "any", reasons: 0, defaults: false };
var MAX_STARTS = 5;
async function unpersonalised({ element, rec, query }, seenByDefault, changes) {
  const seen = choiceOf(element, "seen", [.../* @__PURE__ */ new Set([seenByDefault, "include", "exclude"])]);
  const skip = (query.skip ?? []).concat(query.item ?? []);
  const asked = {
    ...query,
    history: [],
    seen: "exclude",
    exclude: { history: query.history, seen },
    skip
  };
  return { results: await rec.recommend({ ...asked, ...changes }) };
}
async function viewed({ rec, query: { history, item } }, query = {}) {
  const times = new Map(history.filter(({ type }) => type === "view").map(({ item: item2, time }) => [item2, time]));
  const allow = [...times.keys()];
  const all = { item, history, allow, count: allow.length, seen: "include", ...LOOKUP };
  const results = await rec.recommend({ ...all, ...query });
  if (results.some(({ id }) => !times.has(id))) {
    const ids = new Set(results.map(({ id }) => id));
    for (const [old, time] of [...times].filter(([stored]) => !ids.has(stored))) {
      const id = (await rec.item(old))?.id ?? old;
      times.set(id, Math.max(time, times.get(id) ?? time));
    }
  }
  const timeOf = ({ id }) => times.get(id) ?? 0;
  return { results: results.sort((a, b) => timeOf(b) - timeOf(a)), timeOf };
}
async function together(request) {
  const { element, query } = request;
  const cart = element.hasAttribute("cart") ? listOf(element, "cart") : query.item ? [query.item] : [];
  if (!cart.length) return { results: [] };
  const changes = { item: void 0, history: cart, decay: 1, relation: "together" };
  return unpersonalised(request, "include", changes);
}
async function because(request) {
  const { element, rec, query } = request;
  await rec.recommend({ ...query, history: [], count: 0 });
  const lists = [...element.getRootNode().querySelectorAll("hush-rec[kind=because]")];
  const isOwn = (_, index) => lists[index % lists.length] === element;
  for (const { id, title } of (await viewed(request)).results.filter(isOwn).slice(0, MAX_STARTS)) {
    const all = await unpersonalised(request, "exclude", { item: id });
    const results = all.results.filter(({ reasons }) => reasons.some((reason) => "item" in reason));
    if (!results.length) continue;
    if (element.hasAttribute("heading")) return { results };
    return {
      results,
      item: id,
      heading: stringsOf(element, KIND_STRINGS)("because", { title: quoted(title) })
    };
  }
  return { results: [] };
}
async function trending(request) {
  const { element, rec } = request;
  const { results } = await unpersonalised(request, "include", { item: void 0 });
  const unvisited = results.filter(({ reasons }) => reasons[0]?.kind === "fallback");
  const cards = await Promise.all(unvisited.map(({ id }) => rec.item(id)));
  const isDated = (result) => cards[unvisited.indexOf(result)]?.attributes.date;
  const translate = stringsOf(element, KIND_STRINGS);
  return { results, explain: (result) => isDated(result) && translate("newest") };
}
var removingViews = ({ element, rec }) => ({
  words() {
    const translate = stringsOf(element, KIND_STRINGS);
    return [translate("remove"), translate("removed")];
  },
  async store(id) {
    const views = async () => (await rec.history()).filter(({ type }) => type === "view");
    const before = await views();
    await rec.withdraw(id, { type: "view" });
    const left = new Set((await views()).map(({ item }) => item));
    return () => rec.import(before.filter(({ item }) => !left.has(item)));
  }
});
async function recent(request) {
  const { element, query } = request;
  const { results, timeOf } = await viewed(request, {
    deny: query.deny,
    skip: query.skip,
    filter: query.filter
  });
  const translate = stringsOf(element, KIND_STRINGS);
  const explain = (result) => translate("recent", { when: ago(timeOf(result), element) });
  return { results, explain, isFixed: true, dismissal: removingViews(request) };
}
var KINDS = {
  "for-you": async ({ rec, query }) => ({ results: await rec.recommend(query) }),
  related: (request) => unpersonalised(request, "include", { relation: request.query.relation ?? "related" }),
  next: (request) => unpersonalised(request, "exclude", { relation: "next" }),
  together,
  because,
  trending,
  recent,
  shelves
};

// www/src/elements/variants/template.ts
var SLOT = "hush-item-";
function templateOf(element) {
  const id = element.getAttribute("template");
  if (id === null) return element.querySelector(":scope > template");
  const template = element.getRootNode().getElementById(id);
  if (!(template instanceof HTMLTemplateElement)) throw expected("template", "the id of a <template>");
  return template;
}
function fillTemplate(template, subject) {
  const { element, result, card } = subject;
  const copy = create("div", { "data-id": result.id }, document.importNode(template.content, true));
  for (const target of copy.querySelectorAll(FIELD)) target.replaceChildren(...contentOf(target, subject));
  const href = webUrl(result.url);
  for (const link of copy.querySelectorAll("a[data-link]")) {
    if (href) link.setAttribute("href", href);
    else link.removeAttribute("href");
  }
  const src = hasImages(element) && imageOf(card);
  for (const image of copy.querySelectorAll("img[data-image]")) {
    if (src) loadPicture(image, src, () => image.remove());
    else image.remove();
  }
  return copy;
}
function startFilling(element) {
  for (const copy of element.querySelectorAll(`:scope > [slot^=${SLOT}]`)) copy.remove();
  if (element.isConnected) adopt(element.getRootNode(), TEMPLATE_STYLE);
  let count = 0;
  return (copy) => {
    copy.slot = SLOT + count++;
    element.append(copy);
    return create("slot", { name: copy.slot });
  };
}

// www/src/elements/variants/index.ts
var select = (request) => {
  const { element, query } = request;
  const kind = choiceOf(element, "kind", Object.keys(KINDS));
  return KINDS[kind]({ ...request, query: { ...query, filter: withPlainFilters(element, query.filter) } });
};
var prepare = async (element, rec, results) => {
  const template = templateOf(element);
  if (!template) return void 0;
  await checkFields(template, element, rec);
  const cards = await Promise.all(results.map(({ id }) => rec.item(id)));
  return () => {
    const place = startFilling(element);
    return (body, result, reason) => {
      const card = cards[results.indexOf(result)];
      body.replaceChildren(place(fillTemplate(template, { element, result, card, reason })));
    };
  };
};
export {
  prepare,
  select
};
