// Deletes what is older than the owner's retention period.

import { type Compact, dropFromHistory, dropModel } from "./history.js";
import { dropFromProfiles, readProfiles } from "./profiles.js";
import { type Backend, DATED, dropFrom, readRecent, type Transaction } from "./records.js";

/** It writes only if something is from before `cutoff`. */
export async function expire(backend: Backend, cutoff: number, compact: Compact): Promise<void> {
  const isExpired = ({ time }: { time: number }) => time < cutoff;
  const hasExpired = async (tx: Transaction) =>
    ((await tx.get("oldest")) ?? cutoff) < cutoff || (await readRecent(tx)).some(isExpired);
  const isDue = async (tx: Transaction) => {
    for (const key of DATED) if ((await tx.get(key))?.some(isExpired)) return true;
    return (await hasExpired(tx)) || (await readProfiles(tx)).some(({ history }) => history.some(isExpired));
  };
  if (!(await backend("readonly", isDue))) return;
  await backend("readwrite", async (tx) => {
    for (const key of DATED) await dropFrom(tx, key, isExpired);
    await dropFromProfiles(tx, isExpired);
    // Another call may have deleted the events meanwhile.
    if ((await hasExpired(tx)) && (await dropFromHistory(tx, isExpired, compact))) await dropModel(tx);
  });
}
