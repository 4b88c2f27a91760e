// The picture at the top of every page: what the visitor has opened, and the list that follows from it. Each section
// has its own colour, so the picture works without its words. A newcomer to the front page is shown examples.

import type { OwnEvent, Recommendation, Recommender } from "hushrec";
import { byId } from "./dom.js";
import { thumbnail } from "./graphics.js";
import type { Magazine } from "./magazine.js";
import { isAgainst, opinionOf } from "./opinions.js";

const MAX_OPENED = 3;
/** Milliseconds for each example. All are over within five seconds, after which movement would need a pause button. */
const EXAMPLE_TIME = 2000;

/** The guides that the visitor has opened or liked, the latest last. */
function guidesOf(history: OwnEvent[], magazine: Magazine): string[] {
  const latestFirst = new Set(history.map(({ item }) => item).reverse());
  const counts = (id: string) => magazine.cards.has(id) && !isAgainst(opinionOf(history, id));
  return [...latestFirst].filter(counts).slice(0, MAX_OPENED).reverse();
}

export class Flow {
  readonly #magazine: Magazine;
  readonly #tiles = [...document.querySelectorAll<HTMLAnchorElement>(".starters a")];
  /** The guides that the front page offers to begin with. */
  readonly starters = this.#tiles.map(({ pathname }) => pathname);
  #timers: number[] = [];
  /** The recommender whose examples are shown. */
  #exampleOf?: Recommender;

  constructor(magazine: Magazine) {
    this.#magazine = magazine;
  }

  async show(rec: Recommender, history: OwnEvent[], results: Recommendation[]): Promise<void> {
    if (!history.length && this.starters.length && results.length)
      return this.#showExamples(rec, results.length);
    this.stop();
    const isOpenedOnly = history.every(({ type }) => type === "view");
    this.#draw(
      [isOpenedOnly ? "You opened" : "You chose", "For you"],
      guidesOf(history, this.#magazine),
      results,
    );
  }

  stop(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#exampleOf = undefined;
    this.#mark();
  }

  /** They are real lists, for a history that is only passed to the query. */
  async #showExamples(rec: Recommender, count: number): Promise<void> {
    if (this.#exampleOf === rec) return;
    this.stop();
    const ask = async (id: string) => ({ id, results: await rec.recommend({ history: [id], count }) });
    const examples = await Promise.all(this.starters.map(ask));
    this.#exampleOf = rec;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#timers = examples.slice(0, isStill ? 1 : undefined).map(({ id, results }, index) =>
      window.setTimeout(() => {
        this.#draw(["If you open", "you get these"], [id], results);
        this.#mark(id);
      }, index * EXAMPLE_TIME),
    );
  }

  #mark(id?: string): void {
    for (const tile of this.#tiles) tile.classList.toggle("example", tile.pathname === id);
  }

  #draw([label, outcome]: [string, string], opened: string[], results: Recommendation[]): void {
    byId("flow-label").textContent = label;
    byId("flow-outcome").textContent = outcome;
    this.#fill(byId("flow-opened"), opened);
    this.#fill(
      byId("flow-picks"),
      results.map(({ id }) => id),
    );
  }

  /** New pictures move in, so the same ones are not drawn again. */
  #fill(row: HTMLElement, ids: string[]): void {
    if (row.dataset.ids === `${ids}` && row.childElementCount) return;
    row.dataset.ids = `${ids}`;
    row.replaceChildren(...ids.map((id) => thumbnail(this.#magazine.cards.get(id))));
  }
}
