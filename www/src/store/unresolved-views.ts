// Records views before the engine has loaded. Only the engine knows which item an address means, so such a view is
// stored under the page's own spelling, and is noted in `unresolved`. resolving-store.ts later gives it its id.

import type { Tracker } from "../elements/views.js";
import { recordReading } from "./readings.js";
import { record } from "./recorder.js";
import type { Store } from "./store.js";

export const unresolvedTracker = (store: Store): Tracker => ({
  async track(item, { time, reading }) {
    const isStored = await record(store, { item, type: "view", time, reading }, true);
    if (isStored) store.announceChange("added");
    return isStored;
  },

  // The time alone names the view, since any tab may have resolved its item by now.
  trackReading: (_, { time, reading }) => recordReading(store, () => true, time, reading),
});
