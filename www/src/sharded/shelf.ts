// Keeps the rows of the history's items in the store, and hands the engine those and the fetched ones.

import type { ShardedEngine } from "wasm:shards";
import { type KeptRow, type Rows, readDigest } from "../store/records.js";
import type { Store } from "../store/store.js";
import { decoded, encoded } from "./base64.js";

export class Shelf {
  readonly #engine: ShardedEngine;
  readonly #store: Store;
  readonly #fetched: () => Rows[];
  /** What the store had when it was last read. */
  #stored?: Rows;
  /** The rows that the engine has, sorted, since their order only breaks ties between builds. */
  #offered: string[] = [];

  constructor(engine: ShardedEngine, store: Store, fetched: () => Rows[]) {
    this.#engine = engine;
    this.#store = store;
    this.#fetched = fetched;
  }

  /** Any tab may have changed the store. The query that follows reports one that cannot be read. */
  async load(): Promise<void> {
    this.#stored = await this.#store.run("readonly", (tx) => tx.get("rows")).catch(() => undefined);
    this.offer();
  }

  /** Brings the engine up to date without reading the store. */
  offer(): void {
    const rows = this.#current(this.#stored).kept.map(({ row }) => row);
    const [sorted, offered] = [[...rows].sort(), this.#offered];
    if (sorted.length === offered.length && sorted.every((row, index) => row === offered[index])) return;
    this.#engine.setRows(rows.map(decoded));
    this.#offered = sorted;
  }

  /** Stores the rows of the history's newest items. It goes by the events, so an erasure leaves none. */
  keep(): Promise<void> {
    return this.#store.run("readwrite", async (tx) => {
      if (await tx.get("paused")) return;
      const { census, kept } = this.#current(await tx.get("rows"));
      const rows = new Map(kept.map((row) => [row.item, row]));
      const newest = new Set((await readDigest(tx)).map(({ item }) => item).reverse());
      const wanted = [...newest].flatMap((item) => rows.get(item) ?? []).slice(0, this.#engine.keptRows);
      await tx.set("rows", wanted[0] && { census, kept: wanted });
    });
  }

  /** Each item's newest row, as it stands in the engine's build. */
  #current(stored: Rows | undefined): Rows {
    const [census, rows] = [encoded(this.#engine.census()), new Map<string, KeptRow>()];
    for (const batch of this.#fetched().concat(stored ?? [])) {
      const then = batch.census === census ? undefined : decoded(batch.census);
      for (const { item, row } of batch.kept.filter(({ item }) => !rows.has(item))) {
        const carried = then && this.#engine.carried(decoded(row), then);
        if (carried || !then) rows.set(item, { item, row: carried ? encoded(carried) : row });
      }
    }
    return { census, kept: [...rows.values()] };
  }
}
