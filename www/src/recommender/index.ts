// Puts a recommender together from its models and its store.

import { imported } from "../assets.js";
import type { Models } from "../engine/models.js";
import type { Manifest } from "../manifest.js";
import type { ResolvingStore } from "../store/resolving-store.js";
import type { OpenOptions, Recommender } from "../types.js";
import { claim } from "./claim.js";
import { controlsOf } from "./controls.js";
import { queriesOf } from "./queries.js";
import { trackingOf } from "./tracking.js";

const importTraining = () => imported("the training code", import("../training.js"));
const importComparison = () => imported("the comparison code", import("../comparison.js"));

export function createRecommender(
  models: Models,
  store: ResolvingStore,
  options: OpenOptions,
  manifest?: Manifest,
): Recommender {
  /** The id of the item that `id` means: a page has many spellings, and may have been renamed. */
  const resolve = (id: string): string => models.engine.item(id)?.[0] ?? id;
  // With shards, an item that the engine does not know may have its row on a later page.
  if (manifest) store.idOf = manifest.shards ? (id) => models.engine.item(id)?.[0] : resolve;
  store.strengthOf = models.strengthOf;
  const trainingContext = () => ({ engine: models.engine, store, options });

  return {
    ...controlsOf(store, resolve),
    ...queriesOf(models, store, options, manifest),
    ...trackingOf(models, store, resolve),
    claim,

    compare: async (name, sides) => (await importComparison()).compare(store, name, sides),

    async train(request = {}) {
      // The call brings in the full engine, whatever it trains, so that this page can use the model.
      const [{ train }] = await Promise.all([importTraining(), models.useFullEngine()]);
      const trained = await train(trainingContext(), request);
      store.announceChange("added");
      return trained;
    },

    evaluate: async (request = {}) => (await importTraining()).evaluate(trainingContext(), request),
  };
}
