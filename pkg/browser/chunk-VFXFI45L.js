import {
  readNote,
  withheld,
  writeNote
} from "./chunk-L34WJL7I.js";
import {
  page
} from "./chunk-AGR7BFPG.js";

// www/src/store/reports.ts
var MAX_SENT = 10;
function readReports(store) {
  const reports = { sent: [] };
  if (withheld()) return reports;
  for (const { store: name, ...note } of readNote("reports") ?? []) {
    if (name !== store.name || note.time < store.cutoff()) continue;
    if ("value" in note) reports.sent.push(note);
    else reports.gathered = note;
  }
  return reports;
}
function writeReports({ name }, { gathered, sent }) {
  const own = [...sent.slice(-MAX_SENT), ...gathered ? [gathered] : []];
  const others = readNote("reports")?.filter(({ store }) => store !== name) ?? [];
  const notes = [...others, ...own.map((note) => ({ ...note, store: name }))];
  writeNote("reports", notes[0] && notes);
}
function restoreGathered({ name }, earlier) {
  const notes = readNote("reports")?.flatMap((note) => {
    if (note.store !== name || "value" in note) return note;
    return note.time === earlier?.time ? { ...earlier, store: name } : [];
  });
  writeNote("reports", notes?.[0] && notes);
}
async function allowReports(store, isAllowed) {
  page().reporters?.get(store.name)?.hold();
  await store.run("readwrite", async (tx) => {
    const { until } = await tx.get("reporting") ?? {};
    await tx.set("reporting", isAllowed ? until ? { until } : void 0 : { until, off: true });
  });
  if (!isAllowed) restoreGathered(store, void 0);
  store.announceChange();
}

export {
  readReports,
  writeReports,
  restoreGathered,
  allowReports
};
