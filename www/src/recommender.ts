import type { Engine } from "wasm:engine";
import type { Recommender } from "./api.js";
import { announce, subscribe } from "./changes.js";
import { call } from "./engine.js";
import { expected, HushrecError } from "./errors.js";
import { checkedEvent, checkedId, dated, eventsOf, isOwn } from "./events.js";
import type { Store } from "./store.js";
import { trainInWorker } from "./training.js";
import type { OpenOptions, Query, Recommendation } from "./types.js";

export function createRecommender(engine: Engine, store: Store, options: OpenOptions): Recommender {
  let deviceStamp: string | undefined;

  async function changing<T>(change: Promise<T>): Promise<T> {
    const result = await change;
    announce(store.name);
    return result;
  }

  /** Any tab may have trained or erased since the last query, so the store is asked each time. */
  async function syncDeviceModel(): Promise<void> {
    const { stamp, bytes } = await store.deviceModel(deviceStamp);
    if (stamp === deviceStamp) return;
    try {
      call(() => engine.setDeviceModel(bytes));
    } catch (error) {
      // Another release trained it. The history and the published model still serve.
      if (!(error instanceof HushrecError && error.code === "model")) throw error;
      console.warn("hushrec: the model trained on this device is skipped:", error);
      call(() => engine.setDeviceModel(undefined));
    }
    deviceStamp = stamp;
  }

  /** The id of the item that `id` means: a page has many spellings, and may have been renamed. */
  const resolve = (id: string): string => engine.item(id)?.[0] ?? id;

  /** The query as the engine takes it. */
  async function complete(query: Query): Promise<Query> {
    if (typeof query !== "object" || query === null) throw expected("query", "an object");
    const [history] = await Promise.all([query.history ?? store.history(), syncDeviceModel()]);
    return { ...query, history };
  }

  async function recommend(query: Query = {}): Promise<Recommendation[]> {
    const completed = await complete(query);
    const ranking: { items: Recommendation[]; unknown: string[] } = call(() => engine.recommend(completed));
    if (ranking.unknown.length) options.onUnknown?.(ranking.unknown);
    return ranking.items;
  }

  return {
    recommend,

    similar: async (id, query) => recommend({ ...query, item: checkedId(id, "id"), history: [] }),

    async predict(id, query = {}) {
      const [item, completed] = [checkedId(id, "id"), await complete(query)];
      return call(() => engine.predict(completed, item)) ?? null;
    },

    async item(id) {
      await syncDeviceModel();
      const found: [string, string, string | null, [string, string][]] | null = engine.item(
        checkedId(id, "id"),
      );
      if (!found) return null;
      const values = new Map<string, string[]>();
      for (const [name, text] of found[3]) values.set(name, [...(values.get(name) ?? []), text]);
      return { id: found[0], title: found[1], url: found[2], attributes: Object.fromEntries(values) };
    },

    async track(id, details = {}) {
      const event = typeof details === "object" && checkedEvent({ ...details, item: id });
      if (!event || !isOwn(event)) throw expected("details", "an object with `type`, `value` or `time`");
      await changing(store.add(dated({ ...event, item: resolve(event.item) })));
    },

    async import(source) {
      const events = Array.from(eventsOf(source), (event, index) => checkedEvent(event, `events[${index}].`));
      const others = events.filter((event) => !isOwn(event));
      return changing(store.import(events.filter(isOwn).map(dated), others));
    },

    async train(request = {}) {
      if (typeof request !== "object" || request === null) throw expected("options", "an object");
      request.signal?.throwIfAborted();
      const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const { weights, ratingScale } = engine.weights();
      await store.beginTraining(stamp);
      const data = { store: store.name, items: options.items ?? [] };
      const job = trainInWorker(
        { ...data, weights: { weights: Object.fromEntries(weights), ratingScale } },
        request,
      );
      const { bytes, trained } = await job.catch(async (error) => {
        await store.endTraining(stamp).catch(() => {});
        throw error;
      });
      await changing(store.endTraining(stamp, bytes));
      return trained;
    },

    history: () => store.history(),

    export: async () => ({ format: "hushrec-history", version: 1, events: await store.everything() }),

    async forget(id) {
      const item = resolve(checkedId(id, "id"));
      await changing(store.forget((stored) => resolve(stored) === item));
    },

    async erase() {
      await changing(store.erase());
    },

    subscribe: (listener) => subscribe(store.name, listener),
  };
}
