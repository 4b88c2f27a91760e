// The frame of a view, and the parts that several have.

import { type Child, h } from "../lib/dom.js";

export const view = (name: string, title: string, lead: string, ...content: Child[]) =>
  h(
    "div",
    { class: "view", "data-view": name, hidden: true },
    h("h1", { tabindex: -1 }, title),
    h("p", { class: "lead" }, lead),
    ...content,
  );

/** Stands in for a view's content until an earlier step is done. */
export const prerequisite = (text: string, link: string, step: string) =>
  h("p", { class: "empty" }, `${text} `, h("a", { href: `#${step}` }, link), ".");

export const nextStep = (label: string, step: string) =>
  h("a", { class: "button primary", href: `#${step}` }, label);

/** Empty, it takes no room. */
export const alertLine = (id: string) => h("p", { class: "problem", role: "alert", id });

/** What the address names within a view, as in `#lists/ID`. */
export function subject(name: string): string | undefined {
  const [shown, encoded] = location.hash.slice(1).split("/");
  return shown === name && encoded
    ? (new URLSearchParams(`id=${encoded}`).get("id") ?? undefined)
    : undefined;
}

/** Shows the view that the address names. */
export function followAddress(views: HTMLElement[], first: string): void {
  function show(): HTMLElement | undefined {
    const named = (name: string) => views.find((view) => view.dataset.view === name);
    const shown = named(location.hash.slice(1).split("/")[0] ?? "") ?? named(first);
    for (const view of views) view.hidden = view !== shown;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      const isCurrent = link.hash === `#${shown?.dataset.view}`;
      link.ariaCurrent = isCurrent ? "page" : null;
      if (isCurrent) document.title = `${link.textContent} · hushrec studio`;
    }
    return shown;
  }
  addEventListener("hashchange", () => {
    show()?.querySelector("h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  show();
}
