// What a list asks of its recommender.

import type { Filter, Profile, Query, Recommender } from "../../types.js";
import { isOn, itemOf, parsed } from "../attributes.js";
import type { ListRequest, Selection, Variants } from "../chunks.js";
import { langOf } from "../locale.js";
import { freshened, seedOf } from "./freshness.js";
import { countOf } from "./room.js";

/** How many candidates are asked for each place, so that a discounted result can be replaced. */
const CANDIDATES_PER_PLACE = 3;

const VARIANT = "[kind]:not([kind=for-you]),[template]";

/** Goes by the markup alone, so that the request tells the host nothing of the visitor. */
export const needsVariants = (element: Element) =>
  element.matches(VARIANT) ||
  element.querySelector("template") ||
  element.getAttributeNames().some((name) => /^(only|not|min|max)-/.test(name));

export async function select(
  element: HTMLElement,
  rec: Recommender,
  { history, impressions }: Profile,
  skip: string[],
  variants?: Variants,
): Promise<Selection> {
  const spelling = itemOf(element);
  const card = spelling ? await rec.item(spelling) : null;
  const item = card?.id ?? spelling;
  // The engine checks these values, and names the one that is wrong.
  const options = parsed(element.getAttribute("query"), "query", '{"diversity":0.3}') as Query | undefined;
  const query = {
    ...options,
    item,
    history,
    skip: skip.concat(options?.skip ?? []),
    count: CANDIDATES_PER_PLACE * countOf(element),
    seen: (element.getAttribute("seen") ?? options?.seen) as Query["seen"],
    filter: (parsed(element.getAttribute("filter"), "filter", '{"tags":"tea"}') ?? options?.filter) as Filter,
    // Some kinds of list start from another item or from none, and still stay in the page's edition.
    edition: options?.edition ?? item ?? location.pathname,
    // A page that is no item, such as a tag list, still has a language.
    lang: options?.lang ?? (card ? undefined : langOf(element)),
  };
  const ask = async (query: ListRequest["query"]): Promise<Selection> =>
    variants ? variants.select({ element, rec, query }) : { results: await rec.recommend(query) };
  const selection = await ask(query);
  if (selection.arrange) return { item, ...selection };
  const seed = isOn(element, "dither") ? seedOf(history) : undefined;
  const { results, isFixed } = selection;
  const ordered =
    isFixed || results[0]?.placed
      ? results
      : freshened(results, isOn(element, "discount") ? impressions : [], seed);
  // On a small site, a visitor soon has seen too much to fill the room of a pre-rendered list.
  const isShort = ordered.length < element.querySelectorAll("[data-hushrec-list] [part=item]").length;
  const skipped = query.skip.concat(ordered.map(({ id }) => id));
  const seen =
    isShort && !query.seen ? (await ask({ ...query, seen: "include", skip: skipped })).results : [];
  return { item, ...selection, results: [...ordered, ...seen].slice(0, countOf(element)) };
}
