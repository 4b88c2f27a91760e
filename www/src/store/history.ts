// Rewrites the visitor's own events, and the records that are derived from them.

import type { OwnEvent } from "../types.js";
import { readOwn, type Transaction, writeList } from "./records.js";
import { type Strength, shorten } from "./shorten.js";
import { limitViews } from "./view-counts.js";

/**
 * Makes `events`, oldest first, the visitor's whole history. Views are collapsed only where `strengthOf` is given.
 * `recent` is one of the events, which is kept out of the long list.
 */
export async function writeHistory(
  tx: Transaction,
  events: OwnEvent[],
  strengthOf?: Strength,
  recent?: OwnEvent,
): Promise<void> {
  const older = events.filter((event) => event !== recent);
  const own = strengthOf ? limitViews(older, strengthOf) : older;
  await writeList(tx, "own", own);
  await tx.set("digest", own[0] && [...shorten(own, strengthOf)]);
  await tx.set("oldest", own[0]?.time);
  await tx.set("recent", recent && [recent]);
  // A shard's row tells that its item was opened, so it is removed with the item's last event.
  const rows = await tx.get("rows");
  const kept = rows?.kept.filter((row) => events.some(({ item }) => item === row.item));
  await tx.set("rows", rows && kept?.[0] && { ...rows, kept });
}

/** Removes the visitor's events that match, and resolves to whether there were any. */
export async function dropFromHistory(
  tx: Transaction,
  matches: (event: OwnEvent) => boolean,
  strengthOf?: Strength,
): Promise<boolean> {
  const before = await readOwn(tx);
  const after = before.filter((event) => !matches(event));
  if (after.length < before.length) await writeHistory(tx, after, strengthOf);
  return after.length < before.length;
}

/** Removes the trained model, and voids a training under way. Either may have learnt from removed events. */
export async function dropModel(tx: Transaction): Promise<void> {
  for (const key of ["model", "stamp", "epoch"] as const) await tx.set(key, undefined);
}
