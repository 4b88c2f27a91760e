// Holds a list or the element's own content, and keeps room for the list so that the page does not move.

import { adopt, create, hasFocus } from "../dom.js";
import { LIST_STYLE } from "./style.js";

export class Frame {
  readonly #element: HTMLElement;
  /** An invisible list of empty rows, behind the content. */
  readonly #room = create("div", { class: "room" });
  readonly #fallback = create("slot");
  #content: HTMLElement = this.#fallback;
  #reserved = 0;
  /** The rows of the content. Unset until the first list has been worked out. */
  #rows?: number;

  // Room that is left over is given back only where nobody sees the page close up.
  readonly #observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) this.#makeRoom(this.#rows ?? 0);
  });

  constructor(element: HTMLElement, root: ShadowRoot) {
    this.#element = element;
    adopt(root, LIST_STYLE);
    root.append(create("div", { class: "frame" }, this.#room, this.#content));
  }

  /** Keeps room for `count` rows while the first list is awaited, and never for more than that. */
  reserve(count: number): void {
    this.#makeRoom(this.#rows === undefined ? count : Math.min(count, this.#reserved));
  }

  /** With no rows, the element's own content is shown. */
  show(rows: HTMLElement[], heading?: Node | string): void {
    const hadFocus = hasFocus(this.#element);
    const content = rows.length ? create("div", {}, ...listWith(rows, heading)) : this.#fallback;
    if (content === this.#content && this.#rows === 0) return;
    if (content !== this.#content) this.#content.replaceWith(content);
    this.#content = content;
    this.#rows = rows.length;
    if (hadFocus) content.querySelector<HTMLElement>("[href],button")?.focus({ preventScroll: true });
    this.#observer.disconnect();
    this.#observer.observe(this.#element);
  }

  #makeRoom(count: number): void {
    this.#reserved = count;
    const rows = Array.from({ length: count }, () => create("li", { part: "item" }));
    const heading =
      this.#element.getAttribute("heading") ?? (this.#element.matches("[kind=because]") ? " " : "");
    this.#room.replaceChildren(...(count ? listWith(rows, heading) : []));
  }
}

function listWith(rows: HTMLElement[], heading?: Node | string): HTMLElement[] {
  // Safari drops the role of a list that has no markers.
  const list = create("ol", { part: "list", role: "list" }, ...rows);
  return heading ? [create("h2", { part: "heading", class: "clamp" }, heading), list] : [list];
}
