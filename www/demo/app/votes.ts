// The panel's thumbs. A judged guide leaves the list, and a row with "Undo" keeps its place, so that no other guide
// comes under the pointer.

import type { OwnEvent, Recommender } from "hushrec";
import { doublePressGuard } from "../../src/elements/double-press.js";
import { byId, element } from "./dom.js";
import { thumb, thumbnail } from "./graphics.js";
import { type Magazine, titleOf } from "./magazine.js";
import { explain } from "./problem.js";

const WORDS = {
  like: { label: "Like", done: "Liked. You will see more like this." },
  dislike: { label: "Not for me", done: "You will see less like this." },
};

type Verdict = keyof typeof WORDS;

interface Vote {
  id: string;
  type: Verdict;
  time: number;
  /** The row's position in the list. */
  index: number;
}

export class Votes {
  readonly #device: Recommender;
  readonly #magazine: Magazine;
  readonly #guard = doublePressGuard();
  #last?: Vote;

  constructor(device: Recommender, magazine: Magazine) {
    this.#device = device;
    this.#magazine = magazine;
  }

  thumbs(id: string): HTMLElement {
    const buttons = (["like", "dislike"] as const).map((type) => {
      const { label } = WORDS[type];
      const ariaLabel = `${label}: ${titleOf(this.#magazine, id)}`;
      const button = element("button", { className: `vote ${type}`, title: label, ariaLabel }, thumb(type));
      button.onclick = () => this.#cast(button, id, type);
      return this.#guard(button);
    });
    return element("span", { className: "votes" }, ...buttons);
  }

  /** `rows`, with the row of the last vote in its place for as long as `history` has that vote. */
  among(rows: HTMLElement[], history: OwnEvent[]): HTMLElement[] {
    const vote = this.#last;
    if (!vote || !history.some(({ item, time }) => item === vote.id && time === vote.time)) return rows;
    const title = titleOf(this.#magazine, vote.id);
    const undo = element("button", { className: "undo", ariaLabel: `Undo: ${title}` }, "Undo");
    undo.onclick = () => this.#undo(undo, vote);
    const row = element(
      "li",
      { className: "judged" },
      thumbnail(this.#magazine.cards.get(vote.id)),
      element("p", { className: "title" }, title),
      element("p", { className: "because" }, WORDS[vote.type].done),
      this.#guard(undo),
    );
    return rows.toSpliced(vote.index, 0, row);
  }

  async #cast(button: HTMLElement, id: string, type: Verdict): Promise<void> {
    // Safari does not focus a button on a click.
    button.focus();
    const index = [...byId("picks").children].findIndex((row) => row.contains(button));
    const [before, time] = [this.#last, Date.now()];
    this.#last = { id, type, time, index };
    const refusal = await this.#device
      .track(id, { type, time })
      .then((isStored) => (isStored ? "" : "Recording is paused."), explain);
    if (!refusal) return announce(`${titleOf(this.#magazine, id)}: ${WORDS[type].done}`);
    this.#last = before;
    refuse(button, `Not saved. ${refusal}`);
  }

  async #undo(button: HTMLElement, { id, type, time }: Vote): Promise<void> {
    button.focus();
    await this.#device.withdraw(id, { type, time }).then(
      () => announce(`${titleOf(this.#magazine, id)}: Undone.`),
      (error) => refuse(button, `Not undone. ${explain(error)}`),
    );
  }
}

function announce(text: string): void {
  byId("vote-status").textContent = text;
}

/** It is said in the button's own row, since on a phone the rest of the panel may be off the screen. */
function refuse(button: HTMLElement, text: string): void {
  const line = button.closest("li")?.querySelector(".because");
  line?.replaceChildren(element("strong", { className: "problem" }, text));
  announce(text);
}
