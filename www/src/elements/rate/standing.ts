// Which of the visitor's opinions of an item still stand. A thumb and a rating stand together if they agree.

import type { OwnEvent, Query, Recommender } from "../../types.js";
import { isOpinion } from "../opinions.js";

export interface Standing {
  likes?: OwnEvent;
  stars?: OwnEvent;
}

/** Whether a query lets the item through. */
async function allows(rec: Recommender, id: string, query: Query): Promise<boolean> {
  const lookup: Query = { history: [], allow: [id], lang: "any", reasons: 0, defaults: false };
  return (await rec.recommend({ ...lookup, ...query })).length > 0;
}

/** The opinions that were stored under any of a known item's names, oldest first. */
async function opinionsOf(rec: Recommender, id: string, all: OwnEvent[]): Promise<OwnEvent[]> {
  const others = [...new Set(all.map(({ item }) => item))].filter((name) => name !== id);
  const names = new Set([id]);
  // One query tells whether any other name means this item, which spares a look-up for each.
  if (others.length && !(await allows(rec, id, { skip: others })))
    for (const name of others) if ((await rec.item(name))?.id === id) names.add(name);
  return all.filter(({ item }) => names.has(item));
}

export async function standingOf(rec: Recommender, item: string): Promise<Standing> {
  const [history, card] = await Promise.all([rec.history(), rec.item(item)]);
  const all = history.filter(isOpinion);
  const opinions = card ? await opinionsOf(rec, card.id, all) : all.filter((event) => event.item === item);
  const likes = opinions.findLast(({ type }) => type !== "rate");
  const stars = opinions.findLast(({ type }) => type === "rate");
  if (!likes || !stars) return { likes, stars };
  // Only the engine knows the scale, and it never lets an item with a low rating through.
  const isHigh = !card || (await allows(rec, card.id, { history: [stars], seen: "include" }));
  if (isHigh === (likes.type === "like")) return { likes, stars };
  return opinions.at(-1) === likes ? { likes } : { stars };
}
