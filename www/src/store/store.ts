// A site's history and trained model, under the owner's policy.

import { announce } from "../changes.js";
import { digest } from "../digest.js";
import { HushrecError } from "../errors.js";
import type { Export, NamedProfile, OwnEvent, Profile, Status, StoredEvent } from "../types.js";
import { capped, countOf } from "./folding.js";
import { addImpressions, dropImpressions, isLive, readImpressions } from "./impressions.js";
import { deleteDatabase, indexed } from "./indexed.js";
import { merged, mergedOwn } from "./merging.js";
import type { Policy } from "./policy.js";
import { addToProfiles, dropFromProfiles, readProfiles } from "./profiles.js";
import {
  type Backend,
  type Mode,
  readDigest,
  readEverything,
  readList,
  readOwn,
  readRecent,
  type Transaction,
  type Work,
  wipe,
  writeList,
} from "./records.js";
import { type Shared, sharedFor, wipeTab } from "./tabs.js";
import { memory, session } from "./volatile.js";

/** How many tracked events gather in `recent` before they are moved to the long list. */
const MAX_RECENT = 200;
const DAY = 86_400_000;

/** What a query reads. */
export interface Snapshot {
  history?: OwnEvent[];
  stamp?: string;
  /** Left out when the caller has this model already. */
  model?: Uint8Array;
}

const total = (events: OwnEvent[]) => events.reduce((sum, event) => sum + countOf(event), 0);

/** Makes `events`, oldest first, the visitor's whole history. */
async function writeOwn(tx: Transaction, events: OwnEvent[]): Promise<void> {
  const own = capped(events);
  await writeList(tx, "own", own);
  await tx.set("digest", own[0] && [...digest(own)]);
  await tx.set("oldest", own[0]?.time);
  await tx.set("recent", undefined);
  // A row tells that its item was opened, so it goes with the item's last event.
  const rows = await tx.get("rows");
  const kept = rows?.kept.filter((row) => own.some(({ item }) => item === row.item));
  await tx.set("rows", rows && kept?.[0] && { ...rows, kept });
}

/** A model may have learnt from removed events, and so may one that is being trained. */
async function dropModel(tx: Transaction): Promise<void> {
  for (const key of ["model", "stamp", "epoch"] as const) await tx.set(key, undefined);
}

export class Store {
  readonly #policy: Policy;
  readonly #backend: Backend;
  readonly #shared: Shared;
  /** Events that wait for one write, which later ones may still join, and its outcome. */
  #batch?: [OwnEvent[], Promise<boolean>];

  constructor(
    readonly name: string,
    policy: Policy,
  ) {
    this.#policy = policy;
    this.#backend = { local: indexed, session, memory }[policy.storage](name);
    this.#shared = sharedFor(name);
  }

  /** Resolves to whether the event was stored. With a `name`, it goes to that profile. */
  async add(event: OwnEvent, name?: string): Promise<boolean> {
    if (this.#withheld() || event.time < this.#cutoff()) return false;
    if (name) {
      const add = async (tx: Transaction) =>
        !(await tx.get("paused")) && (await addToProfiles(tx, [{ name, history: [event] }])) >= 0;
      return this.run("readwrite", add);
    }
    if (!this.#batch) {
      const events: OwnEvent[] = [];
      this.#batch = [events, this.#append(events)];
    }
    this.#batch[0].push(event);
    return this.#batch[1];
  }

  #append(events: OwnEvent[]): Promise<boolean> {
    let isMoving = false;
    const add = () =>
      this.run("readwrite", async (tx) => {
        this.#batch = undefined;
        const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
        if (paused) return false;
        await tx.set("recent", [...recent, ...events]);
        const opened = new Set(events.map(({ item, type }) => type === "view" && item));
        await dropImpressions(tx, ({ item }) => opened.has(item));
        if (recent.length + events.length > MAX_RECENT && !isMoving) {
          isMoving = true;
          await writeOwn(tx, await readOwn(tx));
        }
        return true;
      });
    // There may be room for the events, though not for a second copy of the list.
    return add().catch((error) => {
      this.#batch = undefined;
      if (!isMoving) throw error;
      return add();
    });
  }

  async addImpressions(items: string[]): Promise<boolean> {
    return !this.#withheld() && this.run("readwrite", (tx) => addImpressions(tx, items));
  }

  /** Stores all of the events or none, and returns how many were new. */
  import(own: OwnEvent[], others: StoredEvent[], profiles: NamedProfile[]): Promise<number> {
    return this.run("readwrite", async (tx) => {
      let added = await addToProfiles(
        tx,
        profiles.map(({ name, history }) => ({ name, history: this.#unexpired(history) })),
      );
      if (own.length) {
        const before = await readOwn(tx);
        const after = mergedOwn(before, this.#unexpired(own));
        await writeOwn(tx, after);
        added += total(after) - total(before);
      }
      if (others.length) {
        const before = await readList(tx, "imported");
        const after = merged(before, others);
        await writeList(tx, "imported", after, before.length);
        added += after.length - before.length;
      }
      return added;
    });
  }

  history(): Promise<OwnEvent[]> {
    return this.read(readOwn, []);
  }

  everything(): Promise<StoredEvent[]> {
    return this.read(readEverything, []);
  }

  /** All that an export holds. */
  contents(): Promise<Omit<Export, "format" | "version">> {
    const read = async (tx: Transaction) => {
      const contents = { events: await readEverything(tx) };
      for (const key of ["impressions", "profiles", "tallies"] as const) {
        const list = await tx.get(key);
        if (list?.[0]) Object.assign(contents, { [key]: list });
      }
      return contents;
    };
    return this.read(read, { events: [] });
  }

  async withdrawFrom(profile: string, goes: (event: OwnEvent) => boolean): Promise<void> {
    await this.run("readwrite", (tx) =>
      dropFromProfiles(tx, (event, name) => name === profile && goes(event)),
    );
    this.#shared.tell("changed");
  }

  profile(): Promise<Profile> {
    const read = async (tx: Transaction) => ({
      history: await readDigest(tx),
      impressions: (await readImpressions(tx)).filter(isLive),
    });
    return this.read(read, { history: [], impressions: [] });
  }

  snapshot(knownStamp: string | undefined, withHistory: boolean): Promise<Snapshot> {
    return this.read<Snapshot>(async (tx) => {
      const stamp = await tx.get("stamp");
      const model = stamp === knownStamp ? undefined : await tx.get("model");
      if (!withHistory) return { stamp, model };
      return { stamp, model, history: await readDigest(tx) };
    }, {});
  }

  /** Removes some of the visitor's events, and nothing else. */
  async withdraw(goes: (event: OwnEvent) => boolean): Promise<void> {
    await this.run("readwrite", async (tx) => {
      const before = await readOwn(tx);
      const after = before.filter((event) => !goes(event));
      if (after.length < before.length) await writeOwn(tx, after);
    });
    this.#shared.tell("changed");
  }

  async forget(isMeant: (item: string) => boolean): Promise<void> {
    await this.run("readwrite", async (tx) => {
      await dropImpressions(tx, ({ item }) => isMeant(item));
      await dropFromProfiles(tx, ({ item }) => isMeant(item));
      const [own, others] = [await readOwn(tx), await readList(tx, "imported")];
      const meant = new Set([...new Set(others.concat(own).map(({ item }) => item))].filter(isMeant));
      if (!meant.size) return;
      const stays = ({ item }: StoredEvent) => !meant.has(item);
      await dropModel(tx);
      await writeOwn(tx, own.filter(stays));
      await writeList(tx, "imported", others.filter(stays));
    });
    this.#shared.tell("changed");
  }

  /** Empties all three places, whatever the policy, since it may have been another when they were written. */
  async erase(): Promise<void> {
    this.#batch = undefined;
    const isLocal = this.#policy.storage === "local";
    try {
      // Deleting needs no reading and works on any version, but one tab that does not answer can block it.
      const remove = () => deleteDatabase(this.name);
      await Promise.all([wipeTab(this.name), isLocal ? this.run("readwrite", wipe).catch(remove) : remove()]);
    } catch (error) {
      if (isLocal || (error as HushrecError).reason !== "unavailable") throw error;
    } finally {
      this.#shared.tell("erased");
    }
  }

  async setPaused(paused: boolean): Promise<void> {
    await this.run("readwrite", (tx) => tx.set("paused", paused || undefined));
    this.#shared.tell("changed");
  }

  setConsent(granted: boolean): void {
    if (!granted && !this.#withheld()) this.#shared.tell("withdrawn");
    if (granted === this.#shared.consent) return;
    this.#shared.consent = granted;
    announce(this.name);
  }

  async status(): Promise<Status> {
    const read = (tx: Transaction) => Promise.all([tx.get("paused"), tx.get("stamp")]);
    const [paused, stamp] = await this.read<unknown[]>(read, []);
    return { storage: this.#policy.storage, withheld: this.#withheld(), paused: !!paused, trained: !!stamp };
  }

  #withheld(): Status["withheld"] {
    const { respectGpc, consent } = this.#policy;
    if (respectGpc && (navigator as { globalPrivacyControl?: boolean }).globalPrivacyControl) return "gpc";
    return (this.#shared.consent ?? consent === "granted") ? null : "consent";
  }

  #cutoff(): number {
    return Date.now() - this.#policy.retentionDays * DAY;
  }

  #unexpired(events: OwnEvent[]): OwnEvent[] {
    const cutoff = this.#cutoff();
    return events.filter(({ time }) => time >= cutoff);
  }

  /** Gives `withheld` where nothing may be read. */
  async read<T>(work: Work<T>, withheld: T): Promise<T> {
    return this.#withheld() ? withheld : this.run("readonly", work);
  }

  /** The only way to the records, so that nothing passes without consent or outlives the retention. */
  async run<T>(mode: Mode, work: Work<T>): Promise<T> {
    // An event that is tracked after this call must not take effect before it.
    this.#batch = undefined;
    if (this.#withheld()) {
      throw new HushrecError(
        "withheld",
        "storage is withheld; see status(), and call consent(true) once given",
      );
    }
    const cutoff = this.#cutoff();
    const isExpired = ({ time }: { time: number }) => time < cutoff;
    const hasExpired = async (tx: Transaction) =>
      ((await tx.get("oldest")) ?? cutoff) < cutoff || (await readRecent(tx)).some(isExpired);
    const isDue = async (tx: Transaction) =>
      (await hasExpired(tx)) ||
      [
        ...(await readImpressions(tx)),
        ...((await tx.get("tallies")) ?? []),
        ...(await readProfiles(tx)).flatMap(({ history }) => history.slice(0, 1)),
      ].some(isExpired);
    if (cutoff > -Infinity && (await this.#backend("readonly", isDue))) {
      await this.#backend("readwrite", async (tx) => {
        await dropImpressions(tx, isExpired);
        await dropFromProfiles(tx, isExpired);
        const tallies = (await tx.get("tallies"))?.filter((tally) => !isExpired(tally));
        await tx.set("tallies", tallies?.[0] && tallies);
        // Another call may have seen to it meanwhile.
        if (!(await hasExpired(tx))) return;
        await dropModel(tx);
        await writeOwn(tx, this.#unexpired(await readOwn(tx)));
      });
    }
    return this.#backend(mode, work);
  }
}
