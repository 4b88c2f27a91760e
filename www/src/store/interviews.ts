// Whether the visitor has finished the questions of `<hush-onboard>`, which their opinions alone do not tell.

import { withheld } from "./consent.js";
import type { Store } from "./store.js";

export const hasFinished = (store: Store) => store.read(async (tx) => !!(await tx.get("interviews")), false);

/** Resolves to `false` where a pause or missing consent rules it out. A pause allows taking it back. */
export async function setFinished(store: Store, isFinished: boolean): Promise<boolean> {
  if (withheld()) return false;
  store.lateConsent.noteUndo((tx) => tx.set("interviews", undefined));
  const isStored = await store.run("readwrite", async (tx) => {
    if (isFinished && (await tx.get("paused"))) return false;
    await tx.set("interviews", isFinished ? [{ time: Date.now() }] : undefined);
    return true;
  });
  if (isStored) store.announceChange();
  return isStored;
}
