// www/src/store/shorten.ts
var SHORT = 2e3;
var NEWEST = 500;
var MAX_LENGTH = 2e5;
var isStronger = (event, other, strengthOf) => (event.value !== other.value || event.reading !== other.reading) && strengthOf(event) > strengthOf(other);
var secondsOf = ({ reading }) => reading?.seconds ?? 0;
var eventOf = (entry) => typeof entry === "string" ? { item: entry } : entry ?? {};
function shorten(history, strengthOf) {
  if (history.length <= SHORT) return history;
  const older = history.slice(0, -NEWEST).map(eventOf);
  const [latest, strongest] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  for (const [index, event] of older.entries()) {
    const { type, item, value, reading } = event;
    const key = `${type ?? "view"}\0${item}\0${strengthOf ? "" : [value, reading && (reading.words ?? 0)]}`;
    const best = older[strongest.get(key) ?? index] ?? event;
    if (!isStronger(best, event, strengthOf ?? secondsOf)) strongest.set(key, index);
    latest.set(key, index);
  }
  const chosen = /* @__PURE__ */ new Set([...latest.values(), ...strongest.values()]);
  const kept = history.filter((_, index) => index >= older.length || chosen.has(index));
  let excess = kept.length - MAX_LENGTH;
  return kept.filter((entry) => (eventOf(entry).type ?? "view") !== "view" || excess-- <= 0).slice(-MAX_LENGTH);
}

// www/src/store/records.ts
var BATCH = 2e3;
async function readList(tx, name) {
  const events = [];
  for (let index = 0; ; index++) {
    const batch = await tx.get(`${name}/${index}`);
    if (!batch) return events;
    events.push(...batch);
  }
}
async function writeList(tx, name, events, unchanged = 0) {
  for (let index = Math.floor(unchanged / BATCH); ; index++) {
    const batch = events.slice(index * BATCH, (index + 1) * BATCH);
    if (!batch.length && !await tx.get(`${name}/${index}`)) return;
    await tx.set(`${name}/${index}`, batch.length ? batch : void 0);
  }
}
var byTime = (events) => events.sort((a, b) => a.time - b.time);
var readRecent = async (tx) => await tx.get("recent") ?? [];
var DATED = ["impressions", "tallies", "interviews"];
async function dropFrom(tx, key, matches) {
  const before = await tx.get(key) ?? [];
  const after = before.filter((entry) => !matches(entry));
  if (after.length < before.length) await tx.set(key, after[0] && after);
}
async function readShortHistory(tx) {
  const stored = await tx.get("digest") ?? [];
  const whole = stored.length === SHORT ? shorten(await readList(tx, "own")) : stored;
  return byTime(whole.concat(await readRecent(tx)));
}
async function readOwn(tx) {
  return byTime((await readList(tx, "own")).concat(await readRecent(tx)));
}
async function readEverything(tx) {
  return (await readList(tx, "imported")).concat(await readOwn(tx));
}
async function wipe(tx) {
  const [paused, reporting] = [await tx.get("paused"), await tx.get("reporting")];
  await tx.clear();
  await tx.set("paused", paused);
  await tx.set("reporting", reporting);
}

export {
  isStronger,
  shorten,
  readList,
  writeList,
  byTime,
  readRecent,
  DATED,
  dropFrom,
  readShortHistory,
  readOwn,
  readEverything,
  wipe
};
