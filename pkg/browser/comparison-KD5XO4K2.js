import {
  withheld
} from "./chunk-L34WJL7I.js";
import "./chunk-KSVWHZ7E.js";
import {
  dropFrom
} from "./chunk-SWDVN2JL.js";
import {
  expected,
  page
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/comparison.ts
var readTallies = async (tx) => await tx.get("tallies") ?? [];
function interleave([first, second], count, coin) {
  const list = [];
  const next = ([, own]) => own.find(({ id }) => !list.some((taken) => taken.id === id));
  const picks = ([name]) => list.filter(({ side }) => side === name).length;
  while (list.length < count) {
    const [ours, theirs] = [next(first), next(second)];
    const lead = picks(second) - picks(first);
    const [team, pick] = !theirs || ours && (lead > 0 || lead === 0 && coin()) ? [first, ours] : [second, theirs];
    if (!pick) break;
    const isContested = ours && theirs && (ours.id !== theirs.id || lead !== 0);
    list.push({ ...pick, placed: true, side: isContested ? team[0] : null });
  }
  return list;
}
function compare(store, name, sides) {
  const entries = Object.entries(sides ?? {});
  const [first, second] = entries;
  if (typeof name !== "string" || !name) throw expected("name", "a string that is not empty");
  if (!first || !second || entries.length > 2 || entries.some(([, side]) => typeof side?.recommend !== "function"))
    throw expected("sides", "an object with two recommenders");
  const picks = /* @__PURE__ */ new Map();
  const isOwn = (tally) => tally.name === name;
  const tallyIn = (all) => {
    const stored = all.find(isOwn);
    const clicks = { [first[0]]: 0, [second[0]]: 0, ...stored?.clicks };
    return { name, lists: 0, time: Date.now(), ...stored, clicks };
  };
  const reporter = () => page().reporters?.get(store.name);
  const start = Date.now();
  store.lateConsent.noteUndo((tx) => dropFrom(tx, "tallies", (tally) => isOwn(tally) && tally.time >= start));
  async function change(update) {
    if (withheld()) return false;
    return store.run("readwrite", async (tx) => {
      if (await tx.get("paused")) return false;
      const all = await readTallies(tx);
      await tx.set("tallies", [...all.filter((tally) => !isOwn(tally)), update(tallyIn(all))]);
      return true;
    });
  }
  return {
    async recommend(query = {}) {
      const ask = async ([name2, side]) => [name2, await side.recommend(query)];
      const teams = await Promise.all([ask(first), ask(second)]);
      const count = Math.max(...teams.map(([, list2]) => list2.length));
      const list = interleave(teams, count, () => Math.random() < 0.5);
      for (const { id, side } of list) picks.set(id, side);
      if (list.length) reporter()?.showComparison(name);
      await change((tally) => ({ ...tally, lists: tally.lists + 1 })).catch(() => false);
      return list;
    },
    async choose(id) {
      const side = picks.get(id);
      if (picks.delete(id))
        reporter()?.clickComparison(
          name,
          entries.findIndex(([own]) => own === side)
        );
      if (typeof side !== "string") return false;
      return change((tally) => ({
        ...tally,
        clicks: { ...tally.clicks, [side]: (tally.clicks[side] ?? 0) + 1 }
      }));
    },
    tally: async () => tallyIn(await store.read(readTallies, [])),
    reset: () => store.run("readwrite", (tx) => dropFrom(tx, "tallies", isOwn))
  };
}
export {
  compare,
  interleave
};
