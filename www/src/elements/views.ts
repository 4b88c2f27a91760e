// Records each showing of an item once, however many elements show it and however often they are drawn.
//
// Routers change the address and the elements in either order, with any delay between. So a view
// ends only when both have moved on: the page has changed, and no element shows its item.

import type { Recommender } from "../api.js";

interface View {
  item: string;
  stored: Promise<void>;
  /** Whether the path has changed, or another item has come into view, since it began. */
  outdated?: boolean;
}

export class Views {
  readonly #current = new Map<string, View>();

  /** Resolves once the view is stored, by this call or by an earlier one. */
  record(site: string, item: string, opening: Promise<Recommender>): Promise<void> {
    const key = JSON.stringify([site, item]);
    let view = this.#current.get(key);
    if (!view) {
      this.outdate();
      // The visitor may move on before the engine has loaded.
      const time = Date.now();
      view = { item, stored: opening.then((rec) => rec.track(item, { time })) };
      this.#current.set(key, view);
      view.stored.catch(() => this.#current.delete(key));
    }
    return view.stored;
  }

  outdate(): void {
    for (const view of this.#current.values()) view.outdated = true;
  }

  /** Ends the outdated views of all other items. */
  keep(itemsShown: (string | undefined)[]): void {
    for (const [key, { item, outdated }] of this.#current) {
      if (outdated && !itemsShown.includes(item)) this.#current.delete(key);
    }
  }

  endAll(): void {
    this.#current.clear();
  }
}
