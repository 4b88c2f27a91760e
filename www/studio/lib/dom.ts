// Builds elements. Strings always go in as text.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...present(children));
  return element;
}

/** A function under a name such as `onclick` becomes a listener. */
export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children);

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label: Child, onclick: (event: MouseEvent) => unknown, attributes: Attributes = {}) =>
  h("button", { type: "button", class: "button", onclick, ...attributes }, label);

/** For screen readers alone. */
export const unseen = (text: string) => h("span", { class: "unseen" }, text);

/** A message of the build library, with its flags and what it quotes set as code. */
export const message = (text: string): (Node | string)[] =>
  text
    .split(/(`[^`]*`|(?<![\w-])--[a-z][a-z-]*)/)
    .flatMap((part, index) => (index % 2 === 1 ? h("code", {}, part.replaceAll("`", "")) : part || []));

/** Replaces the children. Keyboard focus keeps its position, or goes to `fallback` if no control is left. */
export function redraw(parent: Element, children: Child[], fallback?: HTMLElement): void {
  const controls = () => [
    ...parent.querySelectorAll<HTMLElement>("a, button, input, select, summary, [tabindex]"),
  ];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  parent.replaceChildren(...present(children));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? fallback)?.focus({ preventScroll: true });
}

/** Whatever may overflow must be reachable by keyboard, to be scrolled. */
export const scroller = (label: string, content: Node) =>
  h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);

/** A table whose first column names the rows. */
export function table(caption: string, head: string[], rows: string[][]): HTMLElement {
  const row = ([name, ...cells]: string[]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell)));
  const header = h("tr", {}, ...head.map((name) => h("th", { scope: "col" }, name)));
  const parts = [
    h("caption", { class: "unseen" }, caption),
    h("thead", {}, header),
    h("tbody", {}, ...rows.map(row)),
  ];
  return scroller(caption, h("table", {}, ...parts));
}

export const disclosure = (summary: string, ...content: Child[]) =>
  h("details", {}, h("summary", {}, summary), ...content);

/** Options whose label is their value, or `[value, label]`. */
export const options = (entries: (string | [string, string])[]) =>
  entries.map((entry) =>
    typeof entry === "string" ? new Option(entry, entry) : new Option(entry[1], entry[0]),
  );
