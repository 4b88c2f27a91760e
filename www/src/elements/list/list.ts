// Works out the list of a `<hush-rec>`, and decides when it is drawn anew.

import { claimedBesides } from "../../claims.js";
import { page as pageState, storeOf } from "../../page-state.js";
import { yieldIfDue } from "../../scheduler.js";
import type { Recommendation, Recommender } from "../../types.js";
import { isOn } from "../attributes.js";
import type { ListDrawer, Variants } from "../chunks.js";
import { emit, isInUse, onRelease, report } from "../dom.js";
import { loadChunk } from "../load-chunk.js";
import { loadLocale } from "../load-locale.js";
import type { Page, PageUpdate } from "../page.js";
import { stringsOf, wordingOf } from "../strings.js";
import { isDisplayed } from "../viewport.js";
import { watchPrerenderedClicks } from "./clicks.js";
import { Frame } from "./frame.js";
import { needsVariants, select } from "./query.js";
import type { Room } from "./room.js";
import { drawRows, headingOf, readCards } from "./rows.js";
import { ROW_STRINGS } from "./strings.js";
import { watchVisibility } from "./visibility.js";

/** Items that the visitor has dismissed on this page where that could not be stored. */
const dismissed = new Set<string>();

export class List implements ListDrawer {
  results: Recommendation[] = [];

  readonly #element: HTMLElement;
  readonly #page: Page;
  readonly #frame: Frame;
  #variants?: Variants;
  /** The page view that the list was drawn for. */
  #view?: string;
  /** All that the rows were drawn from. Drawing them again for nothing would lose a selection or a scroll. */
  #drawn?: string;
  #isPersonal = false;
  /** Whether an update is waiting for the pointer and the focus to leave. */
  #isStale = false;
  #rows = new Map<Element, string>();
  /** The items that have had their impression in this page view. */
  readonly #counted = new Set<string>();
  #stopWatching?: () => void;

  constructor(element: HTMLElement, room: Room, page: Page) {
    this.#element = element;
    this.#page = page;
    this.#frame = new Frame(element, room);
    watchPrerenderedClicks(element, room.fallback);
    onRelease(element, () => this.#isStale && !isInUse(element) && page.refresh());
  }

  clear(): void {
    this.#drawn = undefined;
    this.#frame.show([]);
    this.#note([], [], "error");
  }

  async update(
    update: PageUpdate,
    earlierLists: Promise<unknown>,
    ready: Promise<Recommender>,
  ): Promise<void> {
    const [element, page] = [this.#element, this.#page];
    this.#offerToReports();
    const view = `${page.step} ${element.getAttribute("item")}`;
    // A list under the pointer or the focus is frozen: its update waits until they leave.
    const isFrozen = () => view === this.#view && this.results.length > 0 && isInUse(element);
    const wasFrozen = isFrozen();
    // A frozen list claims its items before any other list chooses, since it cannot give them up.
    if (wasFrozen) this.#claim(update);

    const [rec, variants] = await Promise.all([
      ready,
      this.#variants ?? (needsVariants(element) ? loadChunk(page, "variants") : undefined),
      loadLocale(element, page),
    ]);
    this.#variants = variants;
    if (!update.isCurrent()) return;
    // The query that follows reports a store that cannot be read.
    const profile = await rec.profile().catch(() => ({ history: [], impressions: [] }));
    const isPersonal = profile.history.length > 0;
    await earlierLists;
    if (!update.isCurrent()) return;
    this.#isStale = wasFrozen;
    if (wasFrozen) {
      // What has been erased must leave the screen, wherever the pointer is.
      if (this.#isPersonal && !isPersonal) this.#view = undefined;
      return isFrozen() ? undefined : page.refresh();
    }

    const skip = [...dismissed, ...(isOn(element, "unique") ? [...update.taken, ...claimedBesides()] : [])];
    const { results, heading, arrange, ...context } = await select(element, rec, profile, skip, variants);
    const startDecorating = await variants?.prepare(element, rec, results);
    const cards = await readCards(element, rec, results);
    await yieldIfDue();
    if (!update.isCurrent()) return;
    if (isFrozen()) return page.refresh();

    const markup = [...element.attributes].map(({ name, value }) => name !== "data-state" && name + value);
    const drawn = JSON.stringify(
      [view, markup, wordingOf(element), results],
      ["id", "title", "reasons", "kind"],
    );
    if (view !== this.#view) this.#counted.clear();
    this.#view = view;
    this.#isPersonal = isPersonal;
    if (drawn !== this.#drawn) {
      const onToggle = (id: string, isUnstored: boolean) => {
        dismissed[isUnstored ? "add" : "delete"](id);
        this.#drawn = undefined;
        page.refresh();
      };
      const translate = stringsOf(element, ROW_STRINGS);
      const rowContext = { ...context, element, rec, translate, onToggle, decorate: startDecorating?.() };
      const rows = drawRows(results, cards, rowContext);
      this.#drawn = drawn;
      this.#frame.show(rows, heading ?? headingOf(rowContext), arrange);
      this.#note(results, rows, rows.length ? "ready" : "empty");
      this.#offerToReports();
      emit(element, "hush-render", { results });
    }
    this.#claim(update);
    if (!context.isFixed && isOn(element, "discount")) this.#watchVisibility(rec);
    else this.#stopWatching?.();
  }

  /** Keeps track of what the frame shows. */
  #note(results: Recommendation[], rows: HTMLElement[], state: string): void {
    this.results = results;
    this.#rows = new Map(rows.map((row, index) => [row, `${results[index]?.id}`]));
    this.#element.dataset.state = state;
  }

  /** From here on a click is heard, also in a pre-rendered list. So reports may count the list as seen. */
  #offerToReports(): void {
    const [state, store] = [pageState(), storeOf(this.#page.recommenders.placeOf(this.#element).site)];
    state.lists ??= new WeakMap();
    state.lists.set(this.#element, store);
    state.reporters?.get(store)?.watchLists();
  }

  /** A list that is not displayed, such as one for another screen width, takes nothing from the others. */
  #claim({ taken }: PageUpdate): void {
    if (!isDisplayed(this.#element) || !isOn(this.#element, "unique")) return;
    for (const { id } of this.results) taken.add(id);
  }

  /** Starts anew with each update, since one follows when a hidden tab is shown. */
  #watchVisibility(rec: Recommender): void {
    this.#stopWatching?.();
    const uncounted = new Map([...this.#rows].filter(([, id]) => !this.#counted.has(id)));
    this.#stopWatching = watchVisibility(uncounted, async (ids) => {
      for (const id of ids) this.#counted.add(id);
      await rec.trackShown(ids).catch((error) => report(this.#element, error));
      emit(this.#element, "hush-impression", { ids });
    });
  }
}
