// How far the questions have come. Opinions and the end are in the store; the rest lasts as long as the page.

import { hasFinished, setFinished } from "../../store/interviews.js";
import type { Store } from "../../store/store.js";
import type { AskOptions, Card, OwnEvent, Recommender } from "../../types.js";
import { isOpinion } from "../opinions.js";

export type Answer = "like" | "dislike" | "skip";

interface Step {
  id: string;
  type: Answer;
  time: number;
}

export interface Progress {
  /** Left out once it is done. */
  question?: Card;
  answered: number;
  total: number;
  /** Whether there is an item left to ask about. */
  hasMore: boolean;
  canUndo: boolean;
  /** Whether the store has an opinion or an interest. */
  isInformed: boolean;
  stated: Set<string>;
  isRecording: boolean;
}

export class Interview {
  #steps: Step[] = [];
  /** Set where the end could not be stored. */
  #isFinished = false;
  /** All answers, and those of them that came before this set of questions. */
  #given = 0;
  #before = 0;
  #hadHistory = false;
  #wasOver = false;

  async progress(rec: Recommender, store: Store, options: AskOptions, count: number): Promise<Progress> {
    const [{ history }, { withheld, paused }, isOver] = await Promise.all([
      rec.profile(),
      rec.status(),
      hasFinished(store),
    ]);
    this.#follow(history, isOver);
    const skipped = this.#steps.filter(({ type }) => type === "skip").map(({ id }) => id);
    this.#given = new Set([...history.filter(isOpinion).map(({ item }) => item), ...skipped]).size;
    this.#before = Math.min(this.#before, this.#given);
    const answered = Math.min(this.#given - this.#before, count);
    // The recommender is asked even once the questions are done, since that may fetch a model, and no request
    // may depend on the history.
    // Only the first question is shown. The others tell whether the catalogue will last.
    const coming = await rec.ask({ ...options, skipped, count: Math.max(1, count - answered) });
    const next = !isOver && !this.#isFinished && answered < count && coming[0];
    const stated = new Set(history.filter(({ type }) => type === "trait").map(({ item }) => item));
    return {
      question: (next && (await rec.item(next.id))) || undefined,
      answered,
      total: Math.min(count, answered + coming.length),
      hasMore: coming.length > 0,
      canUndo: this.#steps.length > 0,
      isInformed: stated.size > 0 || history.some(isOpinion),
      stated,
      isRecording: !withheld && !paused,
    };
  }

  /** What was erased or forgotten elsewhere is forgotten here too. */
  #follow(history: OwnEvent[], isOver: boolean): void {
    if (this.#hadHistory && !history.length) [this.#steps, this.#isFinished] = [[], false];
    if (this.#wasOver && !isOver) this.#steps = [];
    [this.#hadHistory, this.#wasOver] = [history.length > 0, isOver];
    const isStored = ({ id, type }: Step) =>
      history.some((event) => event.item === id && event.type === type);
    this.#steps = this.#steps.filter((step) => step.type === "skip" || isStored(step));
  }

  /** Resolves to whether it counts. */
  async answer(rec: Recommender, id: string, type: Answer): Promise<boolean> {
    const time = Date.now();
    if (type !== "skip" && !(await rec.track(id, { type, time }))) return false;
    this.#steps.push({ id, type, time });
    return true;
  }

  /** Takes back this page's last answer, and gives its item. */
  async undo(rec: Recommender, store: Store): Promise<string | undefined> {
    const step = this.#steps.at(-1);
    if (step && step.type !== "skip") await this.withdraw(rec, step.id, step);
    this.#steps.pop();
    await this.#reopen(store);
    return step?.id;
  }

  async withdraw(rec: Recommender, id: string, { type, time }: { type: string; time?: number }) {
    await rec.withdraw(id, { type, time });
    // A history that this leaves empty was not erased.
    this.#hadHistory = false;
  }

  async finish(store: Store): Promise<void> {
    // It ends on this page even if the write fails.
    this.#isFinished = true;
    this.#isFinished = !(await setFinished(store, true));
  }

  /** Whether the next page would count fewer answers than this one. */
  get hasSkipped(): boolean {
    return this.#steps.some(({ type }) => type === "skip");
  }

  /** Goes on where it was finished early, or else starts another set of questions. */
  resume(store: Store, count: number): Promise<void> {
    if (this.#given - this.#before >= count) this.#before = this.#given;
    return this.#reopen(store);
  }

  async #reopen(store: Store): Promise<void> {
    this.#isFinished = this.#wasOver = false;
    if (await hasFinished(store)) await setFinished(store, false);
  }
}
