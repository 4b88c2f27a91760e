import {
  readOwn,
  writeList
} from "./chunk-SWDVN2JL.js";

// www/src/store/history.ts
async function writeHistory(tx, events, compact, recent) {
  const [own, digest] = compact(events.filter((event) => event !== recent));
  await writeList(tx, "own", own);
  await tx.set("digest", own[0] && [...digest]);
  await tx.set("oldest", own[0]?.time);
  await tx.set("recent", recent && [recent]);
  const rows = await tx.get("rows");
  const kept = rows?.kept.filter((row) => events.some(({ item }) => item === row.item));
  await tx.set("rows", rows && kept?.[0] && { ...rows, kept });
  const unresolved = (await tx.get("unresolved"))?.filter(
    (view) => events.some(({ item, time }) => time === view.time && item === view.item)
  );
  await tx.set("unresolved", unresolved?.[0] && unresolved);
}
async function dropFromHistory(tx, matches, compact) {
  const before = await readOwn(tx);
  const after = before.filter((event) => !matches(event));
  if (after.length < before.length) await writeHistory(tx, after, compact);
  return after.length < before.length;
}
async function dropModel(tx) {
  for (const key of ["model", "stamp", "epoch"]) await tx.set(key, void 0);
}

export {
  writeHistory,
  dropFromHistory,
  dropModel
};
