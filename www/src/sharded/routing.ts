// Sends each call on a sharded model to the rows or to the whole model, and keeps the calls in order.

import { yieldIfDue } from "../scheduler.js";
import type { Query, Recommender } from "../types.js";
import { CallQueue } from "./call-queue.js";
import { elementNeedsWhole, queryNeedsWhole } from "./needs-whole-model.js";

export interface ShardedModel {
  /** The recommender of the whole model once that is loaded, and until then that of the rows. */
  current(): Recommender;
  /** Set where the recommender serves elements. Their queries name items of the history, so their markup decides. */
  elements?(): Element[];
  isPageItem(id: string): boolean;
  fetchPageRows(): Promise<unknown>;
  /** Gives the engine the stored rows and the page's. */
  loadStoredRows(): Promise<void>;
  /** The same, without reading the store again. */
  updateEngine(): Promise<void>;
  /** Stores the row of a tracked item, if the page has fetched it. The event stays stored if that fails. */
  saveRowOf(id: string): Promise<void>;
  loadWhole(): Promise<void>;
  /** Extracts the rows of the history from the whole model, and stores them. */
  saveHistoryRows(): Promise<void> | undefined;
  report(error: unknown): void;
}

type AsyncCall = Exclude<keyof Recommender, "subscribe">;

export function routeCalls(model: ShardedModel): Recommender {
  const { current, elements, isPageItem, loadStoredRows, loadWhole } = model;
  const queue = new CallQueue();
  const call = (name: AsyncCall, args: unknown[]): Promise<unknown> =>
    Reflect.apply(current()[name], undefined, args);
  /** The whole model's download, where an event has started it. */
  let loadingWhole: Promise<unknown> | undefined;

  /** A query first waits for the row of the page that a router may just have opened. */
  const query = <Name extends AsyncCall>(
    name: Name,
    needsWhole: (...args: Parameters<Recommender[Name]>) => boolean = () => true,
  ) =>
    (async (...args: Parameters<Recommender[Name]>) => {
      async function answer(): Promise<unknown> {
        if (elements?.().some((element) => elementNeedsWhole(element, isPageItem)) ?? needsWhole(...args))
          await loadWhole();
        else if (!elements) await loadingWhole;
        // Ranking from many rows leaves no time to draw the list in the same task.
        return call(name, args).finally(yieldIfDue);
      }
      return queue.add(answer, loadStoredRows, model.fetchPageRows());
    }) as Recommender[Name];

  const inOrder = <Name extends AsyncCall>(name: Name) =>
    ((...args: unknown[]) => queue.add(() => call(name, args))) as Recommender[Name];

  /** The visitor's own controls never wait for the network. */
  const urgent = <Name extends AsyncCall>(name: Name, prepare?: () => Promise<void>) =>
    ((...args: unknown[]) => {
      queue.stopWaiting();
      return queue.add(() => call(name, args), prepare);
    }) as Recommender[Name];

  /** Events about other items than the page's own take their rows from the whole model. */
  async function withWholeModel<Result>(storing: Promise<Result>): Promise<Result> {
    loadingWhole = loadWhole().catch(model.report);
    const result = await storing;
    const saving = loadingWhole.then(model.saveHistoryRows);
    // A list that the visitor has just dismissed an item from must not wait for a large download.
    if (!elements) await saving;
    return result;
  }

  async function track(...[id, details]: Parameters<Recommender["track"]>): Promise<boolean> {
    // The request depends on the call alone, and not on whether the event may be stored.
    const isOtherItem =
      typeof id === "string" &&
      !isPageItem(id) &&
      !details?.profile &&
      !(elements && (details?.type ?? "view") === "view");
    if (isOtherItem) return withWholeModel(current().track(id, details));
    const isStored = await current().track(id, details);
    if (isStored) await model.saveRowOf(id);
    return isStored;
  }

  const needsWhole = (asked?: Query) => queryNeedsWhole(asked, isPageItem);
  return {
    // `subscribe`, `claim`, `compare` and `predictLinks` need neither the rows nor a place in the queue.
    ...current(),
    recommend: query("recommend", needsWhole),
    similar: query("similar", (item, asked) => needsWhole({ ...asked, item })),
    predict: query("predict"),
    ask: query("ask"),
    interests: query("interests"),
    item: query("item"),
    track: async (id, details) =>
      queue.add(() => track(id, details), model.updateEngine, model.fetchPageRows()),
    import: (...args) => withWholeModel(inOrder("import")(...args)),
    trackReading: inOrder("trackReading"),
    trackShown: inOrder("trackShown"),
    train: inOrder("train"),
    evaluate: inOrder("evaluate"),
    history: inOrder("history"),
    profile: inOrder("profile"),
    profiles: inOrder("profiles"),
    export: inOrder("export"),
    status: inOrder("status"),
    resume: inOrder("resume"),
    removeProfile: urgent("removeProfile"),
    withdraw: urgent("withdraw", loadStoredRows),
    forget: urgent("forget", loadStoredRows),
    erase: urgent("erase"),
    pause: urgent("pause"),
    consent: urgent("consent"),
  };
}
