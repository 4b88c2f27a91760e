// `<hush-rate>`: the visitor's opinion of one item, which they can change or take back.

import { expected } from "../../errors.js";
import type { Recommender } from "../../types.js";
import { choiceOf, wholeNumberOf } from "../attributes.js";
import { CONTROL_STYLE } from "../button.js";
import type { Widget, WidgetState } from "../chunks.js";
import { adopt, create, emit, report } from "../dom.js";
import { nameControl, stringsOf, wordingOf } from "../strings.js";
import { type Input, likes, type Opinion, stars } from "./inputs.js";
import { standingOf } from "./standing.js";
import { RATE_STRINGS } from "./strings.js";
import { RATE_STYLE } from "./style.js";

export const mount: Widget["mount"] = (element, root) => {
  adopt(root, CONTROL_STYLE);
  adopt(root, RATE_STYLE);
  const note = create("span", { part: "note", class: "muted clamp", role: "status" });
  let input: Input | undefined;
  let markup: string | undefined;
  let state: WidgetState;
  /** Choices take effect in turn, and only the last one's outcome is shown. */
  let queue = Promise.resolve();
  let waiting = 0;

  const kindOf = () => choiceOf(element, "kind", ["likes", "stars"]);

  async function reflect(): Promise<void> {
    const known = state;
    const opinion = known.item ? (await standingOf(known.rec, known.item))[kindOf()] : undefined;
    if (known === state && !waiting) input?.show(opinion);
  }

  /** An opinion of the other kind stays if it stands. One that was overruled must not come back. */
  async function takeBack(rec: Recommender, id: string): Promise<void> {
    const { likes, stars } = await standingOf(rec, id);
    if (!likes || !stars) return rec.withdraw(id);
    for (const type of kindOf() === "stars" ? ["rate"] : ["dislike", "like"])
      await rec.withdraw(id, { type });
  }

  async function save({ rec, item: id }: WidgetState, opinion?: Opinion): Promise<boolean> {
    if (!id) return false;
    if (!opinion) await takeBack(rec, id);
    else if (!(await rec.track(id, opinion))) return false;
    emit(element, "hush-rate", { id, type: null, ...opinion });
    return true;
  }

  function choose(opinion?: Opinion): void {
    const chosenIn = state;
    const fail = (error: unknown) => report(element, error);
    input?.show(opinion);
    waiting++;
    queue = queue.then(async () => {
      const isSaved = await save(chosenIn, opinion).catch(fail);
      const why = isSaved === false ? "unrecorded" : "unsaved";
      note.replaceChildren(isSaved ? "" : stringsOf(element, RATE_STRINGS)(why));
      waiting--;
      await reflect().catch(fail);
    });
  }

  function build(): void {
    const translate = stringsOf(element, RATE_STRINGS);
    const max = wholeNumberOf(element, "max", 5, 10);
    if (max < 2) throw expected("max", "at least 2");
    input = kindOf() === "stars" ? stars(max, translate, choose) : likes(translate, choose);
    const group = create("div", { part: "group", class: "group", role: "group" }, ...input.controls, note);
    note.replaceChildren();
    root.replaceChildren(nameControl(group, translate("opinion")));
  }

  return async (next) => {
    state = next;
    const attributes = ["kind", "max"].map((name) => element.getAttribute(name));
    const current = JSON.stringify([next.item, attributes, wordingOf(element)]);
    if (current !== markup) {
      input = undefined;
      // A page that is no item has nothing to rate.
      if (next.item) build();
      else root.replaceChildren(create("slot"));
    }
    markup = current;
    await reflect();
  };
};
