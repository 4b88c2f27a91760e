// The calls of a recommender that add events, or take them back.

import type { Models } from "../engine/models.js";
import { expected, refuseUnknown, requireObject } from "../errors.js";
import { activation, isPrerendering } from "../prerender.js";
import { trackImpressions } from "../store/impressions.js";
import { recordReading } from "../store/readings.js";
import { record, recordInProfile } from "../store/recorder.js";
import { withdrawEvents } from "../store/removal.js";
import type { Store } from "../store/store.js";
import type { OwnEvent, Recommender } from "../types.js";
import { checkedEvent, checkedId, dated, OPINIONS } from "./events.js";
import { importInto } from "./import.js";

type Tracking = Pick<Recommender, "track" | "trackReading" | "withdraw" | "trackShown" | "import">;

const profileName = (name: unknown) => (name === undefined ? name : checkedId(name, "profile"));

/** `resolve` gives the id of the item that a spelling means. */
export const trackingOf = (models: Models, store: Store, resolve: (id: string) => string): Tracking => ({
  async track(id, details = {}) {
    requireObject(details ?? {}, "details");
    refuseUnknown(details, ["type", "value", "time", "context", "reading", "profile"]);
    const { profile, ...rest } = { ...details };
    const [event, name] = [checkedEvent(models.engine, { ...rest, item: id }), profileName(profile)];
    if (isPrerendering()) await activation();
    const own = dated({ ...event, item: resolve(event.item) });
    const isStored = await (name ? recordInProfile(store, models.strengthOf, own, name) : record(store, own));
    if (isStored) store.announceChange("added");
    return isStored;
  },

  async trackReading(id, details) {
    requireObject(details, "details");
    refuseUnknown(details, ["time", "reading"]);
    const { item, time, reading } = checkedEvent(models.engine, { ...details, item: id });
    if (time === undefined || !reading) throw expected("details", "{ time, reading }");
    return recordReading(store, (id) => resolve(id) === resolve(item), time, reading);
  },

  async withdraw(id, which = {}) {
    requireObject(which, "which");
    refuseUnknown(which, ["type", "time", "profile"]);
    const { item, time } = checkedEvent(models.engine, { item: id, time: which.time });
    const types = which.type == null ? OPINIONS : [which.type];
    if (typeof types[0] !== "string" || !types[0]) throw expected("type", 'a name such as "like"');
    const isMeant = (event: OwnEvent) =>
      types.includes(event.type) &&
      event.time === (time ?? event.time) &&
      resolve(event.item) === resolve(item);
    await withdrawEvents(store, isMeant, profileName(which.profile));
  },

  async trackShown(ids) {
    if (!Array.isArray(ids)) throw expected("ids", "a list");
    if (isPrerendering()) await activation();
    return trackImpressions(
      store,
      ids.map((id) => resolve(checkedId(id, "id"))),
    );
  },

  async import(source, into) {
    const added = await importInto(store, models, source, into);
    store.announceChange("added");
    return added;
  },
});
