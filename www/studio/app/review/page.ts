// One page's list as a first visitor sees it, with the reasons and the buttons that mend it.

import { type Child, disclosure, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import type { Listed, Page } from "../../types.js";
import type { Built } from "../project/build.js";
import { sentences } from "../reasons.js";
import { faultOf } from "./attention.js";
import { editButton, exclude, isDenied, ruled, setDenied, setRule } from "./edits.js";
import { longList, pageLink } from "./links.js";

export function pageList({ review, project: { settings } }: Built, page: Page): Child[] {
  const { pages } = review;
  const own = pages.indexOf(page);
  const showing = pages.filter(({ list }) => list.some((listed) => listed.page === own));
  const pins = ruled(settings, page, "pin");

  function result({ page: index, reasons, isWeak }: Listed): Child {
    const item = pages[index];
    if (!item) return undefined;
    const why = sentences(
      reasons.map((reason) => ("item" in reason ? { ...reason, title: "this page" } : reason)),
    );
    const canLeadHere = showing.length === 0 && !page.isWithdrawn;
    return h(
      "li",
      { class: "card result" },
      item.section && h("p", { class: "note" }, item.section),
      h("h3", {}, pageLink(item)),
      item.description && h("p", { class: "description" }, item.description),
      h("p", { class: "note why" }, isWeak && h("b", { class: "weak" }, "Weak. "), `${why.join(". ")}.`),
      h(
        "p",
        { class: "actions" },
        pins.includes(item.id)
          ? editButton("Unpin", item.title, () => setRule(page, item))
          : editButton("Pin", item.title, () => setRule(page, item, "pin")),
        editButton("Hide here", item.title, () => setRule(page, item, "hide")),
        canLeadHere && editButton("Pin this page there", item.title, () => setRule(item, page, "pin")),
      ),
    );
  }

  const isListed = (id: string) => page.list.some((listed) => pages[listed.page]?.id === id);
  const absent = (rule: "pin" | "hide", state: string, label: string) =>
    ruled(settings, page, rule)
      .filter((id) => !isListed(id))
      .map((id) => pages.find((other) => other.id === id) ?? { id, title: id })
      .map((item) =>
        h(
          "li",
          {},
          pageLink(item),
          h("span", { class: "note" }, state),
          editButton(label, item.title, () => setRule(page, item)),
        ),
      );
  const rules = [
    ...absent("pin", "Pinned, but ruled out", "Unpin"),
    ...absent("hide", "Hidden here", "Show again"),
  ];
  const [{ glob, title }, isOut] = [page, isDenied(settings, page)];
  return [
    h(
      "div",
      { class: "spread" },
      h(
        "div",
        {},
        h("h2", { tabindex: -1 }, title),
        h("p", { class: "note" }, [page.id, faultOf(page, review)].filter(Boolean).join(" · ")),
      ),
      h(
        "p",
        { class: "actions" },
        editButton(isOut ? "Let back into lists" : "Hide in every list", title, () =>
          setDenied(page, !isOut),
        ),
        glob && editButton("Exclude", title, () => exclude(page, glob)),
      ),
    ),
    h("ol", { class: "results", id: "list" }, ...page.list.map(result)),
    rules.length > 0 && h("ul", { class: "rows card", id: "rules" }, ...rules),
    showing.length === 0
      ? h("p", { class: "note", id: "showing" }, "No list shows this page.")
      : h(
          "div",
          { id: "showing" },
          disclosure(
            `This page is in ${counted(showing.length, "list")}`,
            longList(showing, (other) => [pageLink(other)], 20),
          ),
        ),
  ];
}
