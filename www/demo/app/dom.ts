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
  const controls = () => [...list.querySelectorAll<HTMLElement>("a, button, summary")];
  const focused = controls().findIndex((control) => control.matches(":focus"));
  list.replaceChildren(...rows);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? fallback).focus({ preventScroll: true });
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function showProblem(error: unknown): void {
  byId("problem").textContent = `Something went wrong: ${messageOf(error)}`;
}
