// The chips by which a visitor states interests.

import type { AskOptions, Recommender } from "../../types.js";
import { button, setEnabled } from "../button.js";
import { create } from "../dom.js";
import { doublePressGuard } from "../double-press.js";
import type { Translator } from "./strings.js";

/** How many items lend their tags, and how many of those become chips. */
const SAMPLE = 50;
const MAX_CHIPS = 12;

const traitOf = (tag: string) => `tags=${tag}`;

/** The commonest tags of what a newcomer would be asked. No history is given, so the chips stay put. */
export async function usualTags(rec: Recommender, options: AskOptions): Promise<string[]> {
  const items = await rec.ask({ ...options, history: [], count: SAMPLE });
  const counts = new Map<string, number>();
  for (const card of await Promise.all(items.map(({ id }) => rec.item(id)))) {
    for (const tag of new Set(card?.attributes.tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  // A tag that every item has tells nothing.
  const telling = [...counts].filter(([, count]) => count < items.length).sort((a, b) => b[1] - a[1]);
  return telling.slice(0, MAX_CHIPS).map(([tag]) => tag);
}

export function chipsOf(
  tags: string[],
  translate: Translator,
  toggle: (trait: string, isWanted: boolean) => void,
) {
  const chips = [...new Set(tags)].map((tag) => {
    const trait = traitOf(tag);
    const flip = () => toggle(trait, !control.part.contains("chosen"));
    const control = doublePressGuard()(button("chip", flip, create("bdi", {}, tag)));
    return { trait, control };
  });
  const node = create(
    "div",
    { part: "interests", role: "group", "aria-labelledby": "interests" },
    create("p", { part: "prompt", class: "prompt", id: "interests" }, translate("interests")),
    create("div", { class: "chips" }, ...chips.map(({ control }) => control)),
  );
  node.hidden = !chips.length;

  function show(stated: Set<string>, isRecording: boolean): void {
    for (const { trait, control } of chips) {
      control.setAttribute("aria-pressed", `${stated.has(trait)}`);
      control.part.toggle("chosen", stated.has(trait));
      // A pause stops recording, but not taking back.
      setEnabled(control, isRecording || stated.has(trait));
    }
  }
  return { node, show };
}
