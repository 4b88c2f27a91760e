// `claim()`, by which a script's list takes part in the rule that no item is in two lists of a page.

import { announce } from "../changes.js";
import { claimedBesides } from "../claims.js";
import type { HushRecElement } from "../elements/types.js";
import { expected } from "../errors.js";
import { LOADING, page } from "../page-state.js";
import type { Recommender } from "../types.js";

/** A `<hush-rec>` under the pointer or the focus cannot give up its items. */
const FROZEN = "hush-rec:not([unique=off]):is(:hover,:focus-within)";

export const claim: Recommender["claim"] = async (list, candidates, count = Infinity) => {
  if (!list?.nodeType) throw expected("list", "an element");
  if (!Array.isArray(candidates) || !candidates.every((result) => result?.id))
    throw expected("candidates", "a list of results");
  if (!(count >= 0)) throw expected("count", "at least 0");
  const state = page();
  const frozen = [...state.elements].filter((element) => element.matches(FROZEN)) as HushRecElement[];
  const taken = claimedBesides(list).concat(frozen.flatMap(({ results }) => results.map(({ id }) => id)));
  const free = candidates.filter(({ id }) => !taken.includes(id)).slice(0, count);
  state.claims ??= new Map();
  const [before, ids] = [state.claims.get(list), free.map(({ id }) => id)];
  state.claims.set(list, ids);
  // This updates the elements and calls no subscriber, which would claim again.
  if (`${before}` !== `${ids}`) announce(LOADING);
  return free;
};
