// The lists of the site: what needs attention, and any one page's list.

import { h, redraw } from "../../lib/dom.js";
import { built } from "../project/build.js";
import { searchCard } from "../search.js";
import { type Model, Watched } from "../state.js";
import { nextStep, prerequisite, subject, view } from "../view.js";
import { attention, weakestFirst } from "./attention.js";
import { setRule } from "./edits.js";
import { addressOf } from "./links.js";
import { pageList } from "./page.js";

export function reviewView(): HTMLElement {
  const models = new Watched<Model[]>([]);
  const shownPage = () => built.value?.review.pages.find(({ id }) => id === subject("lists"));
  const [findings, list] = [h("div", { class: "stack" }), h("div", { class: "stack", id: "page" })];
  const finder = searchCard("page-search", "Open any page’s list", models, ({ id }) => {
    location.hash = addressOf(id);
  });
  const pinner = searchCard("pin-search", "Pin another page here", models, (item) => {
    const page = shownPage();
    if (page && page.id !== item.id) setRule(page, item, "pin");
  });
  const next = h("a", {}, "The next weakest list");
  const way = h("p", { class: "spread" }, h("a", { href: "#lists" }, "All that needs attention"), next);
  const onward = h("p", { class: "actions" }, nextStep("Take the settings", "publish"));
  const [all, one] = [
    h("div", { class: "stack" }, finder, findings, onward),
    h("div", { class: "stack" }, way, list, pinner),
  ];
  const empty = prerequisite("There are no lists yet.", "Add your files", "data");
  /** The order from before the first edit of a page, which would otherwise lose its place. */
  let order: string[] = [];

  function draw(): void {
    const [now, page] = [built.value, shownPage()];
    const hadFocus = one.contains(document.activeElement);
    [empty.hidden, all.hidden, one.hidden] = [Boolean(now), !now || Boolean(page), !page];
    if (now && (!page || !order.includes(page.id))) order = weakestFirst(now.review).map(({ id }) => id);
    const following = page && order[order.indexOf(page.id) + 1];
    [next.hidden, next.href] = [!following, addressOf(following ?? "")];
    redraw(list, now && page ? pageList(now, page) : []);
    if (hadFocus && !page) element.querySelector("h1")?.focus();
  }

  const lead = "Each page’s list is shown as a visitor with no history gets it.";
  const element = view("lists", "Check and mend your lists", lead, empty, all, one);
  built.watch((now) => {
    models.value = now ? [now.model] : [];
    redraw(findings, now ? attention(now) : []);
    draw();
  });
  addEventListener("hashchange", draw);
  return element;
}
