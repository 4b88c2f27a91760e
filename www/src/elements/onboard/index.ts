// `<hush-onboard>`: a newcomer states interests and answers a few questions.

import type { Store } from "../../store/store.js";
import type { AskOptions, AskStrategy, Filter, Recommender } from "../../types.js";
import { choiceOf, listOf, parsed, wholeNumberOf } from "../attributes.js";
import { CONTROL_STYLE } from "../button.js";
import type { Widget } from "../chunks.js";
import { adopt, create, emit, report } from "../dom.js";
import { langOf } from "../locale.js";
import { stringsOf, wordingOf } from "../strings.js";
import type { ElementEventDetails } from "../types.js";
import { cardOf } from "./card.js";
import { chipsOf, usualTags } from "./interests.js";
import { Interview } from "./interview.js";
import { ONBOARD_STRINGS } from "./strings.js";
import { ONBOARD_STYLE } from "./style.js";

const STRATEGIES: AskStrategy[] = [
  "tree",
  "entropy0",
  "popularity-entropy",
  "helf",
  "popular",
  "random",
  "personal",
];
/** The attributes that it is built from. */
const MARKUP = ["count", "strategy", "interests", "filter", "images", "model"];

type Detail = ElementEventDetails["hush-onboard"];

function optionsOf(element: Element, seed: number): AskOptions {
  const filter = parsed(element.getAttribute("filter") || null, "filter", '{"tags":"tea"}') as Filter | null;
  const strategy = choiceOf(element, "strategy", STRATEGIES);
  return { strategy, filter: filter ?? undefined, edition: location.pathname, lang: langOf(element), seed };
}

export const mount: Widget["mount"] = (element, root) => {
  adopt(root, CONTROL_STYLE);
  adopt(root, ONBOARD_STYLE);
  const interview = new Interview();
  const seed = Math.floor(Math.random() * 1e9);
  const note = create("p", { part: "note", class: "muted", role: "status" });
  let rec: Recommender;
  let store: Store;
  let built: { markup: string; draw: () => Promise<void> } | undefined;
  let hasFailed = false;

  /** Actions and drawings run one after another, so that none reads the store halfway through another. */
  let queue = Promise.resolve();
  function enqueue(work: () => Promise<void>): Promise<void> {
    const outcome = queue.then(work);
    queue = outcome.catch(() => {});
    return outcome;
  }

  /** `work` gives what has happened, if anything has. */
  function act(work: () => Promise<Detail | false | undefined>): void {
    const fail = (error: unknown) => {
      hasFailed = true;
      report(element, error);
    };
    enqueue(async () => {
      const before = element.dataset.state;
      hasFailed = false;
      const detail = await work().catch(fail);
      await built?.draw();
      const hasEnded = before === "asking" && element.dataset.state === "done";
      if (hasEnded && detail && interview.hasSkipped) await interview.finish(store).catch(fail);
      if (detail) emit(element, "hush-onboard", detail);
      if (hasEnded) emit(element, "hush-onboard", { action: "done" });
    }).catch(fail);
  }

  function toggle(id: string, isWanted: boolean): void {
    act(async () => {
      // Stating it twice, as two tabs may, must not count twice.
      await interview.withdraw(rec, id, { type: "trait" });
      if (!isWanted) return { action: "remove", id };
      return (await rec.track(id, { type: "trait" })) && { action: "add", id };
    });
  }

  async function build(): Promise<() => Promise<void>> {
    const translate = stringsOf(element, ONBOARD_STRINGS);
    const options = optionsOf(element, seed);
    const count = wholeNumberOf(element, "count", 10, 100);
    const tags = element.hasAttribute("interests")
      ? listOf(element, "interests")
      : await usualTags(rec, options);
    const chips = chipsOf(tags, translate, toggle);
    let asked: string | undefined;
    const card = cardOf(element, translate, {
      // A second press before the next question is shown is no answer to it.
      answer: (id, action) =>
        act(async () => id === asked && (await interview.answer(rec, id, action)) && { action, id }),
      undo: () =>
        act(async () => {
          const id = await interview.undo(rec, store);
          return id !== undefined && { action: "undo", id };
        }),
      finish: () => act(async () => void (await interview.finish(store))),
      resume: () => act(async () => void (await interview.resume(store, count))),
    });
    const panel = create("div", { part: "panel", class: "panel" }, chips.node, card.node, note);
    const fallback = create("slot");

    return async () => {
      const progress = await interview.progress(rec, store, options, count);
      asked = progress.question?.id;
      chips.show(progress.stated, progress.isRecording);
      card.show(progress);
      const why = progress.isRecording ? hasFailed && translate("unsaved") : translate("history-off");
      if (!why) note.replaceChildren();
      else if (why.textContent !== note.textContent) note.replaceChildren(why);
      const isEmpty = !tags.length && !progress.total;
      const content = isEmpty ? fallback : panel;
      if (!content.parentNode) root.replaceChildren(content);
      element.dataset.state = isEmpty ? "empty" : asked || !progress.total ? "asking" : "done";
    };
  }

  async function update(): Promise<void> {
    const markup = JSON.stringify([MARKUP.map((name) => element.getAttribute(name)), wordingOf(element)]);
    try {
      if (built?.markup !== markup) built = { markup, draw: await build() };
      await built.draw();
    } catch (error) {
      element.dataset.state = "error";
      root.replaceChildren(create("slot"));
      throw error;
    }
  }

  return (state) => {
    ({ rec, store } = state);
    return enqueue(update);
  };
};
