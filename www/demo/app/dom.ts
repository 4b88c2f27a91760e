// Small helpers for building elements. Strings always go in as text.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

/** Replaces a list's rows. Keyboard focus stays at its position, or goes to `fallback` if no row is left. */
export function replaceRows(list: HTMLElement, rows: HTMLElement[], fallback: HTMLElement): void {
  const controlsOf = (row?: Element) => [...(row?.querySelectorAll<HTMLElement>("a, button, summary") ?? [])];
  const index = [...list.children].findIndex((row) => row.contains(document.activeElement));
  const column = controlsOf(list.children[index]).indexOf(document.activeElement as HTMLElement);
  list.replaceChildren(...rows);
  if (index < 0) return;
  const controls = controlsOf(rows[index] ?? rows.at(-1));
  (controls[column] ?? controls[0] ?? fallback).focus({ preventScroll: true });
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Setting the same text again would make a screen reader repeat it. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
