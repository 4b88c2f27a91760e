// Puts a list in place of what the element showed, without moving anything that the visitor can see.

import type { Selection } from "../chunks.js";
import { CONTENT_STYLE, LINK_STYLE, PALETTE_STYLE } from "../content-style.js";
import { adopt, create, hasFocus } from "../dom.js";
import { slideAfter } from "../slide.js";
import type { Room } from "./room.js";
import { restore, shorten } from "./shorten.js";
import { DRAWN_STYLE, LIST_STYLE } from "./style.js";

export class Frame {
  readonly #element: HTMLElement;
  readonly #room: Room;
  #content: HTMLElement;
  /** The page and the attributes that the height was for. When they change, the list may take any height. */
  #purpose?: string;

  // The list takes its own height only where nobody sees the page move.
  readonly #observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) this.#release();
  });
  /** The width that the height was for. At another, as when a phone is turned, the page moves anyway. */
  #width?: number;

  constructor(element: HTMLElement, room: Room) {
    this.#element = element;
    this.#room = room;
    this.#content = room.fallback;
    const root = room.frame.getRootNode() as ShadowRoot;
    adopt(root, PALETTE_STYLE + CONTENT_STYLE + LINK_STYLE + LIST_STYLE + DRAWN_STYLE);
    // A change of height within the observer's own call would be reported as a loop.
    const releaseIfResized = () => this.#width && room.frame.offsetWidth !== this.#width && this.#release();
    new ResizeObserver(() => requestAnimationFrame(releaseIfResized)).observe(room.frame);
  }

  /** With no rows, the element's own content is shown. */
  show(rows: HTMLElement[], heading?: Node | string, arrange: Selection["arrange"] = listOf): void {
    const element = this.#element;
    const { top, bottom, height } = this.#room.frame.getBoundingClientRect();
    const purpose = `${[location.pathname, ...["count", "layout"].map((name) => element.getAttribute(name))]}`;
    const isHeld =
      bottom > 0 && (this.#purpose ?? purpose) === purpose && element.getAttribute("reserve") !== "off";
    this.#purpose = purpose;
    this.#width = this.#room.frame.offsetWidth;
    // A list that cannot be made to fit, such as one from a tall template, moves what follows it.
    if (isHeld && bottom < innerHeight) slideAfter([element]);
    this.#replace(rows.length ? contentOf(arrange(rows), heading) : this.#room.fallback);
    // What follows the list may move as long as it stays below the screen.
    this.#room.hold(isHeld ? Math.max(0, Math.min(height, innerHeight - top)) : 0);
    if (isHeld && rows.length && bottom < innerHeight) shorten(this.#content, height);
    this.#observer.disconnect();
    this.#observer.observe(element);
  }

  #release(): void {
    this.#room.hold(0);
    restore(this.#content);
  }

  #replace(content: HTMLElement): void {
    if (content === this.#content) return;
    const hadFocus = hasFocus(this.#element);
    const focused = this.#element.querySelector<HTMLAnchorElement>("a:focus")?.href;
    this.#content.replaceWith(content);
    this.#content = content;
    if (!hadFocus) return;
    const controls = [...content.querySelectorAll<HTMLAnchorElement>("[href],button")];
    (controls.find(({ href }) => focused && href === focused) ?? controls[0])?.focus({ preventScroll: true });
  }
}

/** Safari drops the role of a list that has no markers. */
export const listOf = (rows: HTMLElement[]) => create("ol", { part: "list", role: "list" }, ...rows);

/** The same parts as in the list that `build --inject` writes, so that one style sheet serves both. */
function contentOf(list: HTMLElement, heading?: Node | string): HTMLElement {
  const parts = heading ? [create("h2", { part: "heading" }, heading), list] : [list];
  return create("div", { "data-hushrec-list": "" }, ...parts);
}
