// A recommender over a sharded model. Only a page whose manifest has shards loads this script.

import { CommonFile, ShardedEngine } from "wasm:shards";
import type { Recommender } from "../api.js";
import type { Engines, once, startStages } from "../engine.js";
import { engineCall, expected, type HushrecError, typed } from "../errors.js";
import { checkedId } from "../events.js";
import { type Build, rootOf, type withBuild } from "../manifest.js";
import { pace, warmUp } from "../pace.js";
import type { Store } from "../store/store.js";
import type { OpenOptions } from "../types.js";
import { type Bindings, Fetcher, type Running, readCommon } from "./fetcher.js";
import { Shelf } from "./shelf.js";
import { Turns } from "./turns.js";

export { default } from "wasm:shards";

/** The items that the page is about. They come from the page, and never from the history. */
function ownItems({ item = () => globalThis.location?.pathname }: OpenOptions): string[] {
  const items = [typeof item === "function" ? item() : item].flat().filter((id) => id !== undefined);
  if (items.some((id) => typeof id !== "string"))
    throw expected("item", "an id, or a function that gives ids");
  return items.filter(Boolean);
}

/** What comes from the page's script, so that this one has no copy. */
export interface Shared {
  create(engines: Engines): Recommender;
  withBuild: typeof withBuild;
  once: typeof once;
  startStages: typeof startStages;
}

/** The wasm must have been started. */
export async function openSharded(
  build: Build,
  file: Uint8Array,
  store: Store,
  options: OpenOptions,
  { create, withBuild, once, startStages }: Shared,
): Promise<Recommender> {
  const weights = { weights: options.weights, ratingScale: options.ratingScale };
  async function start<Engine>(bindings: Bindings<Engine>, file: Uint8Array) {
    const common = await readCommon(bindings, file);
    await pace();
    return {
      bindings,
      file,
      engine: engineCall(() => new bindings.ShardedEngine(common, rootOf(build), weights)),
    };
  }
  const running: Running = await start({ CommonFile, ShardedEngine }, file);
  const { engine } = running;
  const stages = once(async () => {
    const staged = await start(await startStages(), running.file);
    Object.assign(running, staged);
    shelf = new Shelf(running.engine, store, () => fetcher.rows());
    await shelf.load();
    return staged.engine;
  });
  const rec = create({ first: engine, scorers: async () => engine, stages });

  const onError = options.onError ?? ((error: HushrecError) => console.warn("hushrec:", error));
  const report = (error: unknown) => onError(typed(error, "model", "a row cannot be read"));
  const fetcher = new Fetcher(running, build, withBuild, report);
  let shelf = new Shelf(engine, store, () => fetcher.rows());
  const turns = new Turns();
  await pace();
  await Promise.all([fetcher.fetch(ownItems(options)), shelf.join().then(() => warmUp(engine))]);
  await pace();

  type Call<Args extends unknown[], Result> = (...args: Args) => Promise<Result>;
  const load = () => shelf.load();
  /** Needs the row of the page that a router may just have opened. */
  const reading =
    <Args extends unknown[], Result>(call: Call<Args, Result>, prepare = load): Call<Args, Result> =>
    async (...args) =>
      turns.take(() => call(...args), prepare, fetcher.fetch(ownItems(options)));
  const inOrder =
    <Args extends unknown[], Result>(call: Call<Args, Result>): Call<Args, Result> =>
    (...args) =>
      turns.take(() => call(...args));
  /** The visitor's own controls never wait for the network. */
  const urgent =
    <Args extends unknown[], Result>(call: Call<Args, Result>, prepare?: typeof load): Call<Args, Result> =>
    (...args) => {
      turns.hurry();
      return turns.take(() => call(...args), prepare);
    };

  async function track(...[id, details]: Parameters<Recommender["track"]>): Promise<boolean> {
    const isStored = await rec.track(id, details);
    // The event stands without its row.
    if (isStored && fetcher.hasRowOf(id)) await shelf.keep().catch(report);
    return isStored;
  }

  const similar = reading(rec.similar);
  return {
    // Ranking from many rows leaves no time to draw the list in the same task.
    recommend: reading((query) => rec.recommend(query).finally(pace)),
    // Whether or not its row is kept, or the request would tell.
    similar: async (id, query) => fetcher.fetch([checkedId(id, "id")]).then(() => similar(id, query)),
    predict: reading(rec.predict),
    ask: reading(rec.ask),
    interests: reading(rec.interests),
    predictLinks: rec.predictLinks,
    compare: rec.compare,
    item: reading(rec.item),
    track: reading(track, () => shelf.offer()),
    trackShown: inOrder(rec.trackShown),
    import: inOrder(rec.import),
    train: inOrder(rec.train),
    evaluate: inOrder(rec.evaluate),
    history: inOrder(rec.history),
    profile: inOrder(rec.profile),
    profiles: inOrder(rec.profiles),
    removeProfile: urgent(rec.removeProfile),
    export: inOrder(rec.export),
    status: inOrder(rec.status),
    resume: inOrder(rec.resume),
    withdraw: urgent(rec.withdraw, load),
    forget: urgent(rec.forget, load),
    erase: urgent(rec.erase),
    pause: urgent(rec.pause),
    consent: urgent(rec.consent),
    subscribe: rec.subscribe,
  };
}
