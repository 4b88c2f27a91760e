// The recommenders of a page's elements.

import type { Recommender } from "../api.js";
import { modelFolder, siteOf } from "../open.js";
import { markupOptions } from "../store/policy.js";
import type { OpenOptions } from "../types.js";

export type Open = (options: OpenOptions) => Promise<Recommender>;

export interface Shared {
  site: string;
  opening: Promise<Recommender>;
  /** What the recommender has last been told. */
  consent: OpenOptions["consent"];
}

/** Gives each element its recommender. Those that name one model and site, however they spell them, share one. */
export function sharing(open: Open, defaults: OpenOptions, onChange: () => void) {
  const recommenders = new Map<string, Shared>();
  /** An attribute holds on after its element has gone, as it does between the routes of an app. */
  const settings = { ...defaults };

  return (element?: Element): Shared => {
    // Buttons, and other elements that do not say otherwise, go with the page's first list.
    const source = element?.matches("hush-rec,[model],[site]") ? element : document.querySelector("hush-rec");
    const { consent, storage, retentionDays, respectGpc } = Object.assign(settings, markupOptions());
    const model = modelFolder({ model: source?.getAttribute("model") ?? defaults.model });
    const site = source?.getAttribute("site") ?? defaults.site ?? siteOf(model);
    const key = JSON.stringify([model, site, storage, retentionDays, respectGpc]);
    const known = recommenders.get(key);
    let opening = known?.opening ?? open({ ...settings, model, site });
    if (known && known.consent !== consent) {
      opening = opening.then((rec) => rec.consent(consent === "granted").then(() => rec));
    }
    const shared = { site, opening, consent };
    recommenders.set(key, shared);
    opening.then(
      (rec) => known || rec.subscribe(onChange),
      () => recommenders.delete(key),
    );
    return shared;
  };
}
