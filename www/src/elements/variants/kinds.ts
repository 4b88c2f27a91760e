// The query behind each kind of list.

import type { Query, Recommendation } from "../../types.js";
import { choiceOf, listOf } from "../attributes.js";
import type { Dismissal, ListRequest, Selection } from "../chunks.js";
import { quoted, stringsOf } from "../strings.js";
import { ago } from "../time.js";
import { shelves } from "./shelves.js";
import { KIND_STRINGS } from "./strings.js";

/** For a query that looks items up, which the owner's options for lists must not thin out. */
const LOOKUP: Query = { lang: "any", reasons: 0, defaults: false };
/** How many viewed items a `because` list tries, for one that still leads somewhere. */
const MAX_STARTS = 5;

/** A list that is not scored from the history, but still leaves out what the history rules out. */
async function unpersonalised(
  { element, rec, query }: ListRequest,
  seenByDefault: NonNullable<Query["seen"]>,
  changes: Query,
): Promise<Selection> {
  const seen = choiceOf(element, "seen", [...new Set([seenByDefault, "include", "exclude"] as const)]);
  const skip = (query.skip ?? []).concat(query.item ?? []);
  // `exclude` is a field that only the elements use.
  const asked = {
    ...query,
    history: [],
    seen: "exclude" as const,
    exclude: { history: query.history, seen },
    skip,
  };
  return { results: await rec.recommend({ ...asked, ...changes }) };
}

/** The items that the visitor has viewed and that pass `query`, the latest first. */
async function viewed({ rec, query: { history, item } }: ListRequest, query: Query = {}) {
  const times = new Map(history.filter(({ type }) => type === "view").map(({ item, time }) => [item, time]));
  const allow = [...times.keys()];
  const all: Query = { item, history, allow, count: allow.length, seen: "include", ...LOOKUP };
  const results = await rec.recommend({ ...all, ...query });
  // A page that has been renamed since is stored under its old id.
  if (results.some(({ id }) => !times.has(id))) {
    const ids = new Set(results.map(({ id }) => id));
    for (const [old, time] of [...times].filter(([stored]) => !ids.has(stored))) {
      const id = (await rec.item(old))?.id ?? old;
      times.set(id, Math.max(time, times.get(id) ?? time));
    }
  }
  const timeOf = ({ id }: Recommendation) => times.get(id) ?? 0;
  return { results: results.sort((a, b) => timeOf(b) - timeOf(a)), timeOf };
}

async function together(request: ListRequest): Promise<Selection> {
  const { element, query } = request;
  const cart = element.hasAttribute("cart") ? listOf(element, "cart") : query.item ? [query.item] : [];
  if (!cart.length) return { results: [] };
  // A cart has no order, so nothing in it fades.
  const changes = { item: undefined, history: cart, decay: 1, relation: "together" } as const;
  return unpersonalised(request, "include", changes);
}

async function because(request: ListRequest): Promise<Selection> {
  const { element, rec, query } = request;
  // A wrong option must be refused with or without a history, since the full engine is fetched to check it.
  await rec.recommend({ ...query, history: [], count: 0 });
  // The page's lists of this kind share out the viewed items, so that no two start from the same.
  const lists = [...(element.getRootNode() as ParentNode).querySelectorAll("hush-rec[kind=because]")];
  const isOwn = (_: unknown, index: number) => lists[index % lists.length] === element;
  for (const { id, title } of (await viewed(request)).results.filter(isOwn).slice(0, MAX_STARTS)) {
    const all = await unpersonalised(request, "exclude", { item: id });
    // The heading would be untrue of what only fills the list.
    const results = all.results.filter(({ reasons }) => reasons.some((reason) => "item" in reason));
    if (!results.length) continue;
    if (element.hasAttribute("heading")) return { results };
    return {
      results,
      item: id,
      heading: stringsOf(element, KIND_STRINGS)("because", { title: quoted(title) }),
    };
  }
  return { results: [] };
}

/** An item that has no visitors gets its place by its date, and its reason says so. */
async function trending(request: ListRequest): Promise<Selection> {
  const { element, rec } = request;
  const { results } = await unpersonalised(request, "include", { item: undefined });
  const unvisited = results.filter(({ reasons }) => reasons[0]?.kind === "fallback");
  const cards = await Promise.all(unvisited.map(({ id }) => rec.item(id)));
  const isDated = (result: Recommendation) => cards[unvisited.indexOf(result)]?.attributes.date;
  const translate = stringsOf(element, KIND_STRINGS);
  return { results, explain: (result) => isDated(result) && translate("newest") };
}

/** Takes an item off the list by removing its views. That is no opinion of it, so its rating stays. */
const removingViews = ({ element, rec }: ListRequest): Dismissal => ({
  words() {
    const translate = stringsOf(element, KIND_STRINGS);
    return [translate("remove"), translate("removed")];
  },
  async store(id) {
    const views = async () => (await rec.history()).filter(({ type }) => type === "view");
    const before = await views();
    await rec.withdraw(id, { type: "view" });
    // The views may be stored under an id that the item had earlier.
    const left = new Set((await views()).map(({ item }) => item));
    return () => rec.import(before.filter(({ item }) => !left.has(item)));
  },
});

async function recent(request: ListRequest): Promise<Selection> {
  const { element, query } = request;
  const { results, timeOf } = await viewed(request, {
    deny: query.deny,
    skip: query.skip,
    filter: query.filter,
  });
  const translate = stringsOf(element, KIND_STRINGS);
  const explain = (result: Recommendation) => translate("recent", { when: ago(timeOf(result), element) });
  return { results, explain, isFixed: true, dismissal: removingViews(request) };
}

/** The first is the default. */
export const KINDS = {
  "for-you": async ({ rec, query }) => ({ results: await rec.recommend(query) }),
  related: (request) => unpersonalised(request, "include", { relation: request.query.relation ?? "related" }),
  next: (request) => unpersonalised(request, "exclude", { relation: "next" }),
  together,
  because,
  trending,
  recent,
  shelves,
} satisfies Record<string, (request: ListRequest) => Promise<Selection>>;
