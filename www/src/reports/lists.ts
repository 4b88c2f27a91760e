// Notices which of a page's lists are seen and clicked. A list counts once in a page view, however often it is drawn.

import { watchVisibility } from "../elements/list/visibility.js";
import { isSeen } from "../elements/navigation.js";
import type { KINDS } from "../elements/variants/kinds.js";
import { page } from "../page-state.js";
import { elements } from "../store/markup.js";
import type { Gathered, ListKind } from "../types.js";
import { secureRandom, withClick, withList } from "./mechanism.js";

/** Milliseconds. A router may change the address before it takes the last page's lists off the screen. */
const ROUTER_DELAY = 1000;

/** Changes what is gathered. Returns `false` if nothing may be gathered now. */
export type Gather = (change: (gathered: Gathered) => Gathered) => boolean;

interface List {
  /** Stays the same when a framework replaces the element. */
  name: string;
  kind: ListKind;
}

/** The answers of a report are fixed, so a kind that they do not name counts as `other`. */
function kindOf(element: Element): ListKind {
  const kind = (element.getAttribute("kind") || "for-you") as keyof typeof KINDS;
  return kind === "shelves" ? "other" : kind;
}

/** The rows that the element has drawn, and those that `build --inject` wrote. Only one set is on the screen. */
const rowsOf = (element: Element) =>
  [element, element.shadowRoot].flatMap((root) => [
    ...(root?.querySelectorAll("[data-hushrec-list] [part=item]") ?? []),
  ]);

const comparisonList = (name: string): List => ({ name: `compare ${name}`, kind: "other" });

export class Lists {
  readonly #store: string;
  readonly #gather: Gather;
  /** The random key of each list that has counted in this page view. */
  readonly #keys = new Map<string, number>();
  /** The comparisons that have made a list in this page view. */
  readonly #comparisons = new Set<string>();
  #stopWatching?: () => void;
  /** The timer that runs while a router changes the page. */
  #routing?: number;

  constructor(store: string, gather: Gather) {
    this.#store = store;
    this.#gather = gather;
  }

  /** Looks at the lists as they are now. */
  watch(): void {
    this.#stopWatching?.();
    for (const element of this.#elements()) element.addEventListener("hush-select", this.#onSelect, true);
    if (this.#routing || !isSeen()) return;
    for (const name of this.#comparisons) this.#count(comparisonList(name));
    const rows = this.#elements().flatMap((element) => {
      const list = this.#listOf(element);
      return this.#keys.has(list.name) ? [] : rowsOf(element).map((row) => [row, list] as const);
    });
    // With a dwell time, a list that is left at once would count only if it was clicked.
    const countAll = (lists: List[]) => {
      for (const list of lists) this.#count(list);
    };
    this.#stopWatching = watchVisibility(new Map(rows), countAll, 0);
  }

  addComparison(name: string): void {
    this.#comparisons.add(name);
    this.watch();
  }

  clickComparison(name: string): void {
    const list = comparisonList(name);
    if (this.#comparisons.has(name) || this.#keys.has(list.name)) this.#click(list);
  }

  /** Counts no list as seen until a router has had the time to show its new page. */
  awaitRoute(): void {
    this.#stopWatching?.();
    this.#comparisons.clear();
    clearTimeout(this.#routing);
    this.#routing = window.setTimeout(() => {
      this.#routing = undefined;
      this.watch();
    }, ROUTER_DELAY);
  }

  /** Lets each list count again. */
  reset(): void {
    this.#keys.clear();
  }

  #elements(): Element[] {
    return elements().filter((element) => page().lists?.get(element) === this.#store);
  }

  #listOf(element: Element): List {
    const kind = kindOf(element);
    const alike = this.#elements().filter((other) => kindOf(other) === kind);
    return { name: `${kind} ${alike.indexOf(element)}`, kind };
  }

  readonly #onSelect = ({ currentTarget }: Event) => {
    const element = currentTarget as Element;
    if (page().lists?.get(element) === this.#store) this.#click(this.#listOf(element));
  };

  #count({ name, kind }: List): void {
    if (this.#keys.has(name)) return;
    const key = secureRandom();
    if (this.#gather((gathered) => withList(gathered, key, kind))) this.#keys.set(name, key);
  }

  #click(list: List): void {
    this.#count(list);
    const key = this.#keys.get(list.name);
    if (key !== undefined) this.#gather((gathered) => withClick(gathered, key));
  }
}
