import type { Recommender } from "./api.js";
import { MISSING_ADVICE } from "./assets.js";
import { announce, subscribe } from "./changes.js";
import { digest, uncounted } from "./digest.js";
import { type Engines, needsScorers, unpacked } from "./engine.js";
import { engineCall, expected, HushrecError, refuseUnknown, typed } from "./errors.js";
import { checkedEvent, checkedId, dated, eventsOf, isOwn, OPINIONS } from "./events.js";
import type { Snapshot, Store } from "./store/store.js";
import type { OpenOptions, OwnEvent, Query, Recommendation } from "./types.js";

/** A file of its own in a built folder, since an ordinary page view does not need it. */
const loadTraining = () =>
  import("./training.js").catch((error) => {
    throw typed(error, "runtime", `the training code cannot be imported; ${MISSING_ADVICE}`);
  });

export function createRecommender(engines: Engines, store: Store, options: OpenOptions): Recommender {
  let engine = engines.first;
  let deviceStamp: string | undefined;

  async function changing<T>(change: Promise<T>): Promise<T> {
    const result = await change;
    announce(store.name);
    return result;
  }

  const report = options.onError ?? ((error) => console.warn("hushrec:", error));

  /**
   * Brings the device's model up to date, and gives the history. Any tab may have trained or erased since
   * the last query, so the store is asked each time. If it fails, the published model still serves.
   */
  async function sync(withHistory: boolean): Promise<OwnEvent[]> {
    const {
      history = [],
      stamp,
      model,
    } = await store.snapshot(deviceStamp, withHistory).catch((error): Snapshot => {
      report(error);
      return {};
    });
    if (stamp === deviceStamp) return history;
    const body = await unpacked(model);
    const adopt = () => engineCall(() => engine.setDeviceModel(model, body));
    try {
      try {
        adopt();
      } catch (error) {
        // Fetching the full engine shows the host that there is a device model, so it is the last resort.
        if (!needsScorers(error)) throw error;
        const full = await engines.full().catch(report);
        if (!full) return history;
        engine = full;
        adopt();
      }
    } catch (error) {
      // Another release trained it.
      if (!(error instanceof HushrecError && error.code === "model")) throw error;
      engineCall(() => engine.setDeviceModel(undefined));
      report(new HushrecError("model", "the device's model is skipped; train again", { cause: error }));
    }
    deviceStamp = model && stamp;
    return history;
  }

  /** The id of the item that `id` means: a page has many spellings, and may have been renamed. */
  const resolve = (id: string): string => engine.item(id)?.[0] ?? id;

  /** The query as the engine takes it. */
  async function complete(query: Query): Promise<Query> {
    if (typeof query !== "object" || query === null) throw expected("query", "an object");
    const stored = await sync(!query.history);
    const history = query.history ?? stored;
    // The engine refuses what is not a list, and says so.
    return { ...query, history: Array.isArray(history) ? digest(history).map(uncounted) : history };
  }

  async function recommend(query: Query = {}): Promise<Recommendation[]> {
    const completed = await complete(query);
    const ranking: { items: Recommendation[]; unknown: string[] } = engineCall(() =>
      engine.recommend(completed),
    );
    if (ranking.unknown.length) options.onUnknown?.(ranking.unknown);
    return ranking.items;
  }

  return {
    recommend,

    similar: async (id, query) => recommend({ ...query, item: checkedId(id, "id"), history: [] }),

    async predict(id, query = {}) {
      const [item, completed] = [checkedId(id, "id"), await complete(query)];
      return engineCall(() => engine.predict(completed, item)) ?? null;
    },

    async item(id) {
      await sync(false);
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
      if (!event || !isOwn(event) || event.count)
        throw expected("details", "an object with `type`, `value` or `time`");
      const isStored = await store.add(dated({ ...event, item: resolve(event.item) }));
      if (isStored) announce(store.name);
      return isStored;
    },

    async withdraw(id, which = {}) {
      if (typeof which !== "object" || which === null) throw expected("which", "an object");
      refuseUnknown(which, ["type", "time"]);
      const { item, time } = checkedEvent({ ...which, item: id, value: 0 });
      const types = which.type ? [which.type] : OPINIONS;
      const goes = (event: OwnEvent) =>
        types.includes(event.type) &&
        event.time === (time ?? event.time) &&
        resolve(event.item) === resolve(item);
      await changing(store.withdraw(goes));
    },

    async trackShown(ids) {
      if (!Array.isArray(ids)) throw expected("ids", "a list");
      return store.addImpressions(ids.map((id) => resolve(checkedId(id, "id"))));
    },

    async import(source) {
      const events = Array.from(eventsOf(source), (event, index) => checkedEvent(event, `events[${index}].`));
      const others = events.filter((event) => !isOwn(event));
      return changing(store.import(events.filter(isOwn).map(dated), others));
    },

    async train(request = {}) {
      return changing((await loadTraining()).train({ engine, store, options }, request));
    },

    evaluate: async (request = {}) => (await loadTraining()).evaluate({ engine, store, options }, request),

    history: () => store.history(),

    profile: () => store.profile(),

    async export() {
      const [events, impressions] = await Promise.all([store.everything(), store.impressions()]);
      return { format: "hushrec-history", version: 1, events, ...(impressions[0] && { impressions }) };
    },

    async forget(id) {
      const item = resolve(checkedId(id, "id"));
      await changing(store.forget((stored) => resolve(stored) === item));
    },

    // Part of it may be gone even if it fails.
    erase: () => store.erase().finally(() => announce(store.name)),

    pause: () => changing(store.setPaused(true)),

    resume: () => changing(store.setPaused(false)),

    async consent(granted) {
      if (typeof granted !== "boolean") throw expected("granted", "true or false");
      store.setConsent(granted);
    },

    status: () => store.status(),

    subscribe: (listener) => subscribe(store.name, listener),
  };
}
