import type { Recommender } from "../api.js";
import { expected } from "../errors.js";
import { open } from "../open.js";
import type { Filter, OpenOptions, Query } from "../types.js";
import { drawList, STYLE } from "./list.js";

const DEFAULT_COUNT = 5;

/** Makes the class when asked, because a server has no `HTMLElement` to extend. */
export function hushRec(defaults: OpenOptions): CustomElementConstructor {
  const recommenders = new Map<string, Promise<Recommender>>();
  /** The view that was recorded last. All elements of a page share it. */
  let view: { item: string; stored: Promise<void> } | undefined;
  // A constructed sheet passes a Content-Security-Policy that forbids inline styles.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);

  function shared(model: string | null, site: string | null): Promise<Recommender> {
    const key = JSON.stringify([model, site]);
    const opening =
      recommenders.get(key) ??
      open({ ...defaults, model: model ?? defaults.model, site: site ?? defaults.site });
    recommenders.set(key, opening);
    opening.catch(() => recommenders.delete(key));
    return opening;
  }

  return class extends HTMLElement {
    static observedAttributes = ["item", "count", "seen", "filter", "model", "site"];

    readonly #root = this.attachShadow({ mode: "open" });
    readonly #fallback = document.createElement("slot");
    /** Counts updates, so that a slow one does not draw over a newer one. */
    #turn = 0;
    #unsubscribe?: () => void;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#root.append(this.#fallback);
    }

    connectedCallback(): void {
      this.#update();
    }

    disconnectedCallback(): void {
      this.#turn++;
      this.#unsubscribe?.();
    }

    attributeChangedCallback(): void {
      if (this.isConnected) this.#update();
    }

    async #update(): Promise<void> {
      const turn = ++this.#turn;
      try {
        const rec = await shared(this.getAttribute("model"), this.getAttribute("site"));
        if (turn !== this.#turn) return;
        this.#unsubscribe?.();
        this.#unsubscribe = rec.subscribe(() => this.#update());
        // An empty `item` marks a page that is no item, such as the front page.
        const item = (this.getAttribute("item") ?? location.pathname) || undefined;
        if (item && view?.item !== item) view = { item, stored: rec.track(item) };
        await view?.stored;
        const results = await rec.recommend({ ...this.#query(), item });
        if (turn === this.#turn)
          this.#root.replaceChildren(results.length ? drawList(results) : this.#fallback);
      } catch (error) {
        if (turn === this.#turn) this.#root.replaceChildren(this.#fallback);
        console.error("<hush-rec>:", error);
      }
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
  };
}
