// What is stored, gathered by item.

import { isOwn } from "../../recommender/events.js";
import type { Export, Recommender, StoredEvent } from "../../types.js";
import { itemOf } from "../attributes.js";
import { isOpinion } from "../opinions.js";

export interface Entry {
  id: string;
  title: string;
  url?: string | null;
  /** The latest event or impression. */
  time: number;
  /** The events of each type that is no opinion. */
  counts: Map<string, number>;
  /** The longest reading time among its views, in seconds, if any was timed. */
  seconds?: number;
  /** Whether a list of this page has it in view, so that its reading time is still growing. */
  isOpen?: boolean;
  opinion?: StoredEvent;
  /** The values that its events have for each dimension of context. */
  conditions: Map<string, Set<string>>;
  impressions: number;
}

/** A stated interest in words: `tags=wood` is "wood", and `brand=Acme` is "brand: Acme". */
const interestOf = (id: string) => id.replace(/^([^=]+)=/, (_, name) => (name === "tags" ? "" : `${name}: `));

/** The latest first, and those that were only suggested after the rest. */
export function entriesOf({ events, impressions = [] }: Export): Entry[] {
  const entries = new Map<string, Entry>();
  function entryFor(id: string, time = 0): Entry {
    const entry = entries.get(id) ?? {
      id,
      title: id,
      time,
      counts: new Map(),
      conditions: new Map(),
      impressions: 0,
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
      entry.conditions.set(name, (entry.conditions.get(name) ?? new Set<string>()).add(value));
  }
  for (const { item, count, time } of impressions) entryFor(item, time).impressions = count;
  const isOnlySuggested = (entry: Entry) => Number(!entry.counts.size && !entry.opinion);
  return [...entries.values()].sort((a, b) => isOnlySuggested(a) - isOnlySuggested(b) || b.time - a.time);
}

/** Marks the entries that the page's lists have in view. Without `rec`, an item is known only as the page spells it. */
export async function markOpen(rec: Recommender | undefined, entries: Entry[]): Promise<void> {
  const spellings = [...document.querySelectorAll("hush-rec")].flatMap((list) => itemOf(list) ?? []);
  const open = await Promise.all(spellings.map(async (id) => (await rec?.item(id))?.id ?? id));
  for (const entry of entries) entry.isOpen = open.includes(entry.id);
}

/** How many of the latest entries that the query misses, such as renamed pages, are looked up singly. */
const MAX_LOOKUPS = 50;

/** Gives the entries their titles. One query does for all, where a look-up each would take seconds. */
export async function addTitles(rec: Recommender, entries: Entry[]): Promise<void> {
  const allow = entries.map(({ id }) => id);
  const known = await rec.recommend({
    history: [],
    allow,
    count: allow.length,
    lang: "any",
    reasons: 0,
    defaults: false,
  });
  const cards = new Map<string, Pick<Entry, "title" | "url"> | null>(known.map((card) => [card.id, card]));
  const missed = allow.filter((id) => !cards.has(id)).slice(0, MAX_LOOKUPS);
  await Promise.all(missed.map(async (id) => cards.set(id, await rec.item(id))));
  for (const entry of entries) {
    const card = cards.get(entry.id);
    if (card) Object.assign(entry, { title: card.title, url: card.url });
  }
}
