import type { Recommender } from "../api.js";
import { expected } from "../errors.js";
import { modelFolder, siteOf } from "../open.js";
import { markupOptions } from "../store/policy.js";
import type { Filter, OpenOptions, Query } from "../types.js";
import { watchButtons } from "./buttons.js";
import { drawList, styleSheet } from "./list.js";
import { isSeen, watchPage } from "./navigation.js";
import { Views } from "./views.js";

const DEFAULT_COUNT = 5;

interface Shared {
  site: string;
  opening: Promise<Recommender>;
  /** What the recommender has last been told. */
  consent: OpenOptions["consent"];
}

/** An empty `item` marks a page that is no item, such as the front page. */
const itemOf = (element: Element) => (element.getAttribute("item") ?? location.pathname) || undefined;

/** Does nothing on a server, or in a browser too old for the element, whose own content then stays. */
export function defineHushRec(
  open: (options: OpenOptions) => Promise<Recommender>,
  defaults: OpenOptions,
): void {
  if (typeof customElements === "undefined" || customElements.get("hush-rec")) return;
  const sheet = styleSheet();
  if (!sheet) return;
  const sheets = [sheet];
  const recommenders = new Map<string, Shared>();
  const views = new Views();
  /** The elements in the document, each with the function that updates it. */
  const connected = new Map<Element, () => void>();

  /** An attribute holds on after its element has gone, as it does between the routes of an app. */
  const settings = { ...defaults };

  /** Elements that name one model and site, however they spell them, share a recommender. */
  function sharedBy(element: Element | null): Shared {
    const { consent, storage, retentionDays, respectGpc } = Object.assign(settings, markupOptions());
    const model = modelFolder({ model: element?.getAttribute("model") ?? defaults.model });
    const site = element?.getAttribute("site") ?? defaults.site ?? siteOf(model);
    const key = JSON.stringify([model, site, storage, retentionDays, respectGpc]);
    const known = recommenders.get(key);
    let opening = known?.opening ?? open({ ...settings, model, site });
    if (known && known.consent !== consent) {
      opening = opening.then((rec) => rec.consent(consent === "granted").then(() => rec));
    }
    const shared = { site, opening, consent };
    recommenders.set(key, shared);
    opening.catch(() => recommenders.delete(key));
    return shared;
  }

  const refreshButtons = watchButtons(() => sharedBy(document.querySelector("hush-rec")).opening);

  class HushRec extends HTMLElement {
    static observedAttributes = ["item", "count", "seen", "filter", "model", "site", "consent"];

    readonly #root = this.attachShadow({ mode: "open" });
    readonly #fallback = document.createElement("slot");
    /** Counts updates, so that a slow one does not draw over a newer one. */
    #turn = 0;
    #unsubscribe?: () => void;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = sheets;
      this.#root.append(this.#fallback);
    }

    connectedCallback(): void {
      connected.set(this, () => this.#update());
      this.#update();
    }

    disconnectedCallback(): void {
      connected.delete(this);
      this.#turn++;
      this.#unsubscribe?.();
      queueMicrotask(endPastViews);
    }

    attributeChangedCallback(): void {
      if (this.isConnected) this.#update();
    }

    async #update(): Promise<void> {
      const turn = ++this.#turn;
      // Lets the router finish what it is changing, so that no state in between counts as a view.
      await Promise.resolve();
      if (turn !== this.#turn) return;
      try {
        const item = itemOf(this);
        const { site, opening } = sharedBy(this);
        const stored = item && isSeen() && views.record(site, item, opening);
        endPastViews();
        refreshButtons();
        const [rec] = await Promise.all([opening, stored]);
        if (turn !== this.#turn) return;
        this.#unsubscribe?.();
        this.#unsubscribe = rec.subscribe(() => this.#update());
        // A page that is no item, such as a tag list, still has a language.
        const card = item ? await rec.item(item) : null;
        const lang = card ? undefined : this.closest("[lang]")?.getAttribute("lang") || undefined;
        const results = await rec.recommend({ ...this.#query(), item, lang });
        if (turn === this.#turn) this.#show(results.length ? drawList(results) : this.#fallback);
      } catch (error) {
        if (turn === this.#turn) this.#show(this.#fallback);
        console.error("<hush-rec>:", error);
      }
    }

    #show(content: Element): void {
      // Replacing a list with its like would lose the keyboard focus.
      if (!content.isEqualNode(this.#root.firstChild)) this.#root.replaceChildren(content);
    }

    /** The engine checks these values, and names the one that is wrong. */
    #query(): Query {
      let filter: Filter | undefined;
      try {
        filter = JSON.parse(this.getAttribute("filter") ?? "null");
      } catch {
        throw expected("filter", 'JSON, such as {"tags":"tea"}');
      }
      const seen = (this.getAttribute("seen") ?? undefined) as Query["seen"];
      return { count: Number(this.getAttribute("count") ?? DEFAULT_COUNT), seen, filter, reasons: 0 };
    }
  }

  const endPastViews = () => views.keep([...connected.keys()].map(itemOf));
  const updateAll = () => {
    for (const update of connected.values()) update();
    refreshButtons();
  };
  watchPage({
    moved() {
      views.outdate();
      queueMicrotask(endPastViews);
      updateAll();
    },
    left: () => views.endAll(),
    shown: updateAll,
  });
  customElements.define("hush-rec", HushRec);
  refreshButtons();
}
