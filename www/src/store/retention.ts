// Deletes what is older than the owner's retention period.

import { type Compact, dropFromHistory, dropModel } from "./history.js";
import { dropFromProfiles, readProfiles } from "./profiles.js";
import { type Backend, DATED, dropFrom, type Transaction } from "./records.js";

/** It writes only if something is from before `cutoff`. */
export async function expire(backend: Backend, cutoff: number, compact: Compact): Promise<void> {
  const isExpired = ({ time }: { time: number }) => time < cutoff;
  const isDue = async (tx: Transaction) => {
    for (const key of ["recent", ...DATED] as const) if ((await tx.get(key))?.some(isExpired)) return true;
    if (((await tx.get("oldest")) ?? cutoff) < cutoff) return true;
    return (await readProfiles(tx)).some(({ history }) => history.some(isExpired));
  };
  if (!(await backend("readonly", isDue))) return;
  await backend("readwrite", async (tx) => {
    for (const key of DATED) await dropFrom(tx, key, isExpired);
    await dropFromProfiles(tx, isExpired);
    if (await dropFromHistory(tx, isExpired, compact)) await dropModel(tx);
  });
}
