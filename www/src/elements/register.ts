// Defines the elements. Their classes are made only here, since a server has no `HTMLElement`.

import { page as pageState } from "../page-state.js";
import { elements } from "../store/markup.js";
import { applyConditions } from "../store/policy.js";
import type { OpenOptions } from "../types.js";
import { listOf } from "./attributes.js";
import type { ChunkImporter, WidgetDrawer, WidgetName } from "./chunks.js";
import { adopt, create, report, sheetOf } from "./dom.js";
import { ListController } from "./list/controller.js";
import { Page, type PageUpdate } from "./page.js";
import type { Open } from "./recommenders.js";
import { slideAfter } from "./slide.js";
import { BASE_STYLE } from "./style.js";
import type { HushRecElement } from "./types.js";

/** Does nothing on a server, or in a browser too old for the elements, whose own content then stays. */
export function register(open: Open, defaults: OpenOptions, importChunk: ChunkImporter): void {
  if (!globalThis.document) return;
  // An element that says `granted` overrides this, as its other attributes do.
  if (defaults.consent === "required") pageState().lastConsent ??= false;
  // Even if another copy of hushrec has defined the elements.
  applyConditions(defaults);
  try {
    if (customElements.get("hush-rec")) return;
    sheetOf(BASE_STYLE);
  } catch {
    return;
  }
  // A page that waits for this script has not been painted yet.
  if (!document.querySelector("script[blocking=render][src*=hushrec]")) slideAfter(elements());
  const page = new Page(open, defaults, importChunk);

  function rootOf(element: Element): ShadowRoot {
    const root = element.attachShadow({ mode: "open" });
    adopt(root, BASE_STYLE);
    return root;
  }

  class HushRec extends HTMLElement implements HushRecElement {
    readonly #list = new ListController(this, rootOf(this), page);

    get results() {
      return this.#list.results;
    }

    get cart(): string[] {
      return listOf(this, "cart");
    }

    set cart(ids: Iterable<string | number> | string | null) {
      this.setAttribute("cart", typeof ids === "string" ? ids : JSON.stringify([...(ids ?? [])]));
    }

    connectedCallback(): void {
      // A cart that was set before the element was defined hides the accessors.
      if (Object.hasOwn(this, "cart")) {
        const { cart } = this;
        delete (this as { cart?: unknown }).cart;
        this.cart = cart;
      }
      page.add(this, (update) => this.#list.update(update));
    }

    disconnectedCallback(): void {
      page.remove(this);
    }
  }
  customElements.define("hush-rec", HushRec);

  // When esbuild rewrites private members for an older browser, it mixes up the classes that one loop declares.
  function defineWidget(name: WidgetName): void {
    class LazyElement extends HTMLElement {
      readonly #root = rootOf(this);
      #draw?: WidgetDrawer;

      constructor() {
        super();
        this.#root.append(create("slot"));
      }

      connectedCallback(): void {
        page.add(this, (update) => this.#update(update).catch((error) => report(this, error)));
      }

      disconnectedCallback(): void {
        page.remove(this);
      }

      async #update(update: PageUpdate): Promise<void> {
        if (!page.isLoading(this)) return;
        const opening = page.open(this);
        // The drawer deals with a failure, but may come after it.
        opening.catch(() => {});
        const { widgetDrawer } = await page.loadDrawing();
        this.#draw ??= widgetDrawer(name, this, this.#root, page);
        await this.#draw(update, opening);
      }
    }
    customElements.define(`hush-${name}`, LazyElement);
  }
  for (const name of ["rate", "privacy", "onboard"] as const) defineWidget(name);
}
