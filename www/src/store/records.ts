// What a site stores. format.md describes the layout, which later releases must still open.

import type { Impression, NamedProfile, OwnEvent, StoredEvent, Tally } from "../types.js";
import { SHORT, shorten } from "./shorten.js";

/** Long lists, which are kept in batches. */
export interface Lists {
  /** The visitor's events that have left `recent`, oldest first. */
  own: OwnEvent;
  /** Other people's events. */
  imported: StoredEvent;
}

export interface KeptRow {
  item: string;
  /** In base64. */
  row: string;
}

/** Rows of a sharded model, newest first. */
export interface Rows {
  /** The set sketch of the catalogue that they were last checked against, in base64. The stored format names it so. */
  census: string;
  kept: KeptRow[];
}

export interface Records {
  /** The latest tracked events. Tracking rewrites only this, so it costs the same with any history. */
  recent: OwnEvent[];
  /** `own`, shortened to what a query needs. */
  digest: OwnEvent[];
  /** The time of the first event of `own`. */
  oldest: number;
  /** The latest views that were recorded with no engine, and so may not name their items by id. */
  unresolved: Pick<OwnEvent, "item" | "time">[];
  impressions: Impression[];
  profiles: NamedProfile[];
  tallies: Tally[];
  /** When the visitor finished the questions. It is a list of one, so that it expires as the other lists do. */
  interviews: { time: number }[];
  rows: Rows;
  /** In base64 in `session` storage, which holds only text. */
  model: Uint8Array | string;
  /** A random name for the model, by which a page sees that another tab has trained. */
  stamp: string;
  /** A random name that lasts until events are removed, by which a training sees that its model must not be kept. */
  epoch: string;
  paused: true;
  /** The end of the last period that was claimed for a report, and whether the visitor has turned reports off. */
  reporting: { until?: number; off?: true };
  [batch: `${keyof Lists}/${number}`]: StoredEvent[];
}

export interface Transaction {
  get<Key extends keyof Records>(key: Key): Promise<Records[Key] | undefined>;
  /** `undefined` deletes the record. */
  set<Key extends keyof Records>(key: Key, value: Records[Key] | undefined): Promise<unknown>;
  clear(): Promise<unknown>;
}

export type Mode = "readonly" | "readwrite";
export type Work<T> = (tx: Transaction) => Promise<T>;

/** Runs `work` so that all of its writes are kept or none, and resolves once they are. */
export type Backend = <T>(mode: Mode, work: Work<T>) => Promise<T>;

/** The events in one record: few enough to copy without stalling the page. A record each takes twenty times as long. */
const BATCH = 2000;

export async function readList<Name extends keyof Lists>(
  tx: Transaction,
  name: Name,
): Promise<Lists[Name][]> {
  const events: StoredEvent[] = [];
  for (let index = 0; ; index++) {
    const batch = await tx.get(`${name}/${index}`);
    if (!batch) return events as Lists[Name][];
    events.push(...batch);
  }
}

/** Makes `events` the list. The first `unchanged` of them are stored already. */
export async function writeList(
  tx: Transaction,
  name: keyof Lists,
  events: StoredEvent[],
  unchanged = 0,
): Promise<void> {
  for (let index = Math.floor(unchanged / BATCH); ; index++) {
    const batch = events.slice(index * BATCH, (index + 1) * BATCH);
    if (!batch.length && !(await tx.get(`${name}/${index}`))) return;
    await tx.set(`${name}/${index}`, batch.length ? batch : undefined);
  }
}

export const byTime = (events: OwnEvent[]) => events.sort((a, b) => a.time - b.time);

export const readRecent = async (tx: Transaction) => (await tx.get("recent")) ?? [];

/** The short lists whose entries each have a time. */
export const DATED = ["impressions", "tallies", "interviews"] as const;

/** Removes the entries that match. */
export async function dropFrom<Key extends (typeof DATED)[number]>(
  tx: Transaction,
  key: Key,
  matches: (entry: Records[Key][number]) => boolean,
): Promise<void> {
  const before: Records[Key][number][] = (await tx.get(key)) ?? [];
  const after = before.filter((entry) => !matches(entry));
  if (after.length < before.length) await tx.set(key, after[0] && (after as Records[Key]));
}

/** The visitor's events that a query takes, oldest first. */
export async function readShortHistory(tx: Transaction): Promise<OwnEvent[]> {
  const stored = (await tx.get("digest")) ?? [];
  // Release 0.1.0 stored only the newest events here, cut off at exactly this length.
  const whole = stored.length === SHORT ? shorten(await readList(tx, "own")) : stored;
  return byTime(whole.concat(await readRecent(tx)));
}

/** The visitor's own events, oldest first. */
export async function readOwn(tx: Transaction): Promise<OwnEvent[]> {
  return byTime((await readList(tx, "own")).concat(await readRecent(tx)));
}

/** The imported events, then the visitor's own. */
export async function readEverything(tx: Transaction): Promise<StoredEvent[]> {
  return (await readList(tx, "imported")).concat(await readOwn(tx));
}

/** Empties the store. What is kept here stays, or erasing would start the recording again, or allow another report. */
export async function wipe(tx: Transaction): Promise<void> {
  const [paused, reporting] = [await tx.get("paused"), await tx.get("reporting")];
  await tx.clear();
  await tx.set("paused", paused);
  await tx.set("reporting", reporting);
}
