// Links to the pages' lists, and long lists of anything.

import { button, type Child, h } from "../../lib/dom.js";
import { whole } from "../../lib/format.js";
import type { Page } from "../../types.js";

const STEP = 100;

export const addressOf = (id: string) => `#lists/${encodeURIComponent(id)}`;

export const pageLink = ({ id, title }: Pick<Page, "id" | "title">) =>
  h("a", { href: addressOf(id), "data-id": id }, title);

/** Shows the `first` few, and more at each press of a button. */
export function longList<Member>(
  members: Member[],
  row: (member: Member) => Child[],
  first = 6,
): HTMLElement {
  const list = h("ul", { class: "rows" });
  const more = button("", () => extend(STEP)?.querySelector("a")?.focus(), { class: "button small more" });
  function extend(count: number): HTMLElement | undefined {
    const next = members.slice(list.children.length, list.children.length + count);
    const added = next.map((member) => h("li", {}, ...row(member)));
    list.append(...added);
    const left = members.length - list.children.length;
    [more.hidden, more.textContent] = [left === 0, `Show ${whole(Math.min(left, STEP))} more`];
    return added[0];
  }
  extend(first);
  return h("div", {}, list, more);
}
