// Other people's histories, each under a name.

import type { NamedProfile, OwnEvent } from "../types.js";
import { capped } from "./folding.js";
import { mergedOwn } from "./merging.js";
import type { Transaction } from "./records.js";

export const readProfiles = async (tx: Transaction) => (await tx.get("profiles")) ?? [];

/** Returns how many events were new. */
export async function addToProfiles(tx: Transaction, additions: NamedProfile[]): Promise<number> {
  let added = 0;
  for (const { name, history } of additions.filter(({ history }) => history[0])) {
    const profiles = new Map((await readProfiles(tx)).map((profile) => [profile.name, profile]));
    const before = profiles.get(name)?.history ?? [];
    const after = mergedOwn(before, history);
    added += after.length - before.length;
    await tx.set("profiles", [...profiles.set(name, { name, history: capped(after) }).values()]);
  }
  return added;
}

/** A profile goes with its last event. */
export async function dropFromProfiles(
  tx: Transaction,
  goes: (event: OwnEvent, name: string) => boolean,
): Promise<void> {
  const kept = (await readProfiles(tx))
    .map(({ name, history }) => ({ name, history: history.filter((event) => !goes(event, name)) }))
    .filter(({ history }) => history[0]);
  await tx.set("profiles", kept[0] && kept);
}
