// The history in IndexedDB. docs/storage.md describes the layout, which later releases must still open.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { HushrecError, typed } from "./errors.js";
import { notYetStored } from "./events.js";
import type { OwnEvent, StoredEvent } from "./types.js";

const VERSION = 1;
const STORES = ["events", "imported", "model"] as const;
/** Imported events are stored this many to a record: a record each would take twenty times as long. */
const BATCH = 2000;

interface Schema extends DBSchema {
  events: { key: number; value: OwnEvent };
  imported: { key: number; value: StoredEvent[] };
  /** `bytes` is the trained model and `stamp` names it. `pending` lists the trainings under way. */
  model: { key: "bytes" | "stamp" | "pending"; value: Uint8Array | string | string[] };
}

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof STORES, Mode>;

export interface DeviceModel {
  stamp?: string;
  /** Left out when the caller has this model already. */
  bytes?: Uint8Array;
}

export class Store {
  #connection?: Promise<IDBPDatabase<Schema>>;

  constructor(readonly name: string) {}

  add(event: OwnEvent): Promise<unknown> {
    return this.#run("readwrite", (tx) => tx.objectStore("events").add(event));
  }

  /** Stores all of the events or none, and returns how many were new. */
  import(own: OwnEvent[], others: StoredEvent[]): Promise<number> {
    return this.#run("readwrite", async (tx) => {
      const [events, imported] = [tx.objectStore("events"), tx.objectStore("imported")];
      const newOwn = own.length ? notYetStored(own, await events.getAll()) : [];
      const newOthers = others.length ? notYetStored(others, await importedEvents(tx)) : [];
      // Waiting after each batch lets the page draw.
      for (let start = 0; start < newOwn.length; start += BATCH) {
        await Promise.all(newOwn.slice(start, start + BATCH).map((event) => events.add(event)));
      }
      for (let start = 0; start < newOthers.length; start += BATCH) {
        await imported.add(newOthers.slice(start, start + BATCH));
      }
      return newOwn.length + newOthers.length;
    });
  }

  /** The visitor's own events, oldest first. */
  history(): Promise<OwnEvent[]> {
    return this.#run("readonly", ownEvents);
  }

  /** The imported events, then the visitor's own. */
  everything(): Promise<StoredEvent[]> {
    return this.#run("readonly", async (tx) => (await importedEvents(tx)).concat(await ownEvents(tx)));
  }

  deviceModel(knownStamp: string | undefined): Promise<DeviceModel> {
    return this.#run("readonly", async (tx) => {
      const stamp = (await tx.objectStore("model").get("stamp")) as string | undefined;
      if (stamp === knownStamp) return { stamp };
      return { stamp, bytes: (await tx.objectStore("model").get("bytes")) as Uint8Array | undefined };
    });
  }

  /** Notes a training before it reads the events, so that an erasure in any tab can void it. */
  beginTraining(stamp: string): Promise<unknown> {
    return this.#run("readwrite", async (tx) =>
      tx.objectStore("model").put([...(await pending(tx)), stamp], "pending"),
    );
  }

  /** Ends a training, and stores its model if it made one. */
  endTraining(stamp: string, bytes?: Uint8Array): Promise<void> {
    return this.#run("readwrite", async (tx) => {
      const model = tx.objectStore("model");
      const stamps = await pending(tx);
      if (!stamps.includes(stamp)) {
        throw new HushrecError("erased", "events were erased during the training; train again");
      }
      const others = stamps.filter((other) => other !== stamp);
      await (others.length ? model.put(others, "pending") : model.delete("pending"));
      if (bytes) await Promise.all([model.put(bytes, "bytes"), model.put(stamp, "stamp")]);
    });
  }

  /** Removes an item's events and, if there were any, the model that may have learnt from them. */
  forget(isMeant: (item: string) => boolean): Promise<void> {
    return this.#run("readwrite", async (tx) => {
      const [events, imported] = [tx.objectStore("events"), tx.objectStore("imported")];
      const [keys, own] = await Promise.all([events.getAllKeys(), events.getAll()]);
      const doomed = keys.filter((_, index) => isMeant(own[index]?.item ?? ""));
      await Promise.all(doomed.map((key) => events.delete(key)));
      let found = doomed.length > 0;
      for (let cursor = await imported.openCursor(); cursor; cursor = await cursor.continue()) {
        const kept = cursor.value.filter((event) => !isMeant(event.item));
        if (kept.length === cursor.value.length) continue;
        found = true;
        await (kept.length ? cursor.update(kept) : cursor.delete());
      }
      if (found) await tx.objectStore("model").clear();
    });
  }

  erase(): Promise<unknown> {
    return this.#run("readwrite", (tx) => Promise.all(STORES.map((name) => tx.objectStore(name).clear())));
  }

  readonly close = (): void => {
    removeEventListener("pagehide", this.close);
    this.#connection?.then((db) => db.close()).catch(() => {});
    this.#connection = undefined;
  };

  /** Runs `work` in one transaction, and resolves once that has been committed. */
  async #run<Mode extends IDBTransactionMode, T>(
    mode: Mode,
    work: (tx: Transaction<Mode>) => Promise<T>,
  ): Promise<T> {
    try {
      const tx = (await this.#connect()).transaction(STORES, mode);
      const [result] = await Promise.all([work(tx), tx.done]);
      return result;
    } catch (error) {
      // The connection may be what failed, so the next call opens a new one.
      this.close();
      throw typed(error, "storage", "the browser's storage failed");
    }
  }

  #connect(): Promise<IDBPDatabase<Schema>> {
    // An open connection can keep the page out of the back/forward cache.
    addEventListener("pagehide", this.close);
    this.#connection ??= openDB<Schema>(this.name, VERSION, {
      upgrade(db) {
        db.createObjectStore("events", { autoIncrement: true });
        db.createObjectStore("imported", { autoIncrement: true });
        db.createObjectStore("model");
      },
      // Another tab wants to upgrade or delete the database, and would wait for this one forever.
      blocking: () => this.close(),
      terminated: () => this.close(),
    });
    return this.#connection;
  }
}

async function ownEvents(tx: Transaction<IDBTransactionMode>): Promise<OwnEvent[]> {
  return (await tx.objectStore("events").getAll()).sort((a, b) => a.time - b.time);
}

async function importedEvents(tx: Transaction<IDBTransactionMode>): Promise<StoredEvent[]> {
  const batches: StoredEvent[][] = [];
  for (let cursor = await tx.objectStore("imported").openCursor(); cursor; cursor = await cursor.continue()) {
    batches.push(cursor.value);
  }
  return batches.flat();
}

async function pending(tx: Transaction<"readwrite">): Promise<string[]> {
  return ((await tx.objectStore("model").get("pending")) as string[] | undefined) ?? [];
}
