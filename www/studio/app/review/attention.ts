// What needs the owner's attention.

import { type Child, disclosure, h, message } from "../../lib/dom.js";
import { bytes, counted, whole } from "../../lib/format.js";
import type { Page, Review } from "../../types.js";
import type { Built } from "../project/build.js";
import { editButton, exclude } from "./edits.js";
import { longList, pageLink } from "./links.js";

const note = (text: string) => h("span", { class: "note" }, text);

export const weakestFirst = ({ pages }: Review) =>
  pages.toSorted((a, b) => Number(b.isWeak) - Number(a.isWeak) || a.strength - b.strength);

/** Says what is wrong with a list, if anything. */
export function faultOf({ list }: Page, { count }: Review): string {
  const weak = list.filter(({ isWeak }) => isWeak).length;
  if (list.length === 0) return "The list is empty.";
  const short = list.length < count && `The list fills ${list.length} of its ${count} places.`;
  const loose =
    weak > 0 &&
    `${weak} of ${counted(list.length, "result")} ${weak === 1 ? "has" : "have"} little to do with it.`;
  return [short, loose].filter(Boolean).join(" ");
}

function finding(id: string, title: string, count: number, about: string, ...content: Child[]): HTMLElement {
  const heading = h(
    "h2",
    {},
    h("span", { class: count > 0 ? "count" : "count none" }, whole(count)),
    ` ${title}`,
  );
  return h("section", { class: "card stack", id }, heading, h("p", { class: "note" }, about), ...content);
}

function weakLists(review: Review): HTMLElement {
  const all = weakestFirst(review);
  const weak = all.filter(({ isWeak }) => isWeak);
  const about =
    "The weakest come first. A weak result shares few words, links, tags and visitors with its page.";
  const row = (page: Page) => [pageLink(page), note(faultOf(page, review))];
  return finding("weak", "with a weak or empty list", weak.length, about, longList(all, row));
}

function unshown({ pages }: Review): HTMLElement {
  const shown = new Set(pages.flatMap(({ list }) => list.map(({ page }) => page)));
  const missed = pages.filter(({ isWithdrawn }, index) => !shown.has(index) && !isWithdrawn);
  const about = "No first visitor is led to them. Open one to pin it on a related page.";
  const row = (page: Page) => [pageLink(page), note(page.id)];
  return finding("unshown", "in no list", missed.length, about, longList(missed, row));
}

function duplicates({ pages, duplicates: groups }: Review): HTMLElement {
  const member = (page: Page) => {
    const { glob, id } = page;
    return [pageLink(page), note(id), glob && editButton("Exclude", id, () => exclude(page, glob))];
  };
  const row = (group: number[]) => [
    longList(
      group.flatMap((index) => pages[index] ?? []),
      member,
      3,
    ),
  ];
  const about = "The pages of a group have the same title and section, or nearly the same text.";
  const title = groups.length === 1 ? "group of near duplicates" : "groups of near duplicates";
  return finding("duplicates", title, groups.length, about, longList(groups, row, 3));
}

function skipped({ input }: Review): HTMLElement {
  const reasons = Object.entries(input.skipped).concat(Object.entries(input.skippedRows), [
    ["not available yet", Object.keys(input.upcoming)],
  ]);
  const group = ([reason, names]: [string, string[]]) =>
    names.length > 0 &&
    disclosure(
      `${reason.replaceAll("`", "")}: ${whole(names.length)}`,
      longList(names, (name) => [h("code", {}, name)], 20),
    );
  const count = reasons.reduce((sum, [, names]) => sum + names.length, 0);
  const about = "Nothing of these pages and rows is published, for these reasons.";
  return finding("skipped", "skipped", count, about, h("div", {}, ...reasons.map(group)));
}

function published({ review, model, notes }: Built): HTMLElement {
  const { pages, attributes, input } = review;
  const has = (name: "description" | "section") => (pages.some((page) => page[name]) ? name : []);
  const facts = {
    "Of each item": ["id", "title", "link", has("description"), has("section"), attributes].flat(),
    "Only as keywords or weights": input.comparedColumns,
    "Not published": input.unpublishedColumns,
  };
  const lines = Object.entries(facts).flatMap(([name, all]) =>
    all.length > 0 ? `${name}: ${all.join(", ")}` : [],
  );
  const about = `Anyone who opens your site can read the model, which takes ${bytes(model.bytes.length)}.`;
  const line = (text: string) => h("li", {}, ...message(`${text}.`));
  return finding(
    "public",
    "to be published",
    pages.length,
    about,
    h("ul", {}, ...[...lines, ...notes].map(line)),
  );
}

export function attention(now: Built): Child[] {
  const { review } = now;
  const findings = [weakLists, unshown, duplicates, skipped].map((make) => make(review));
  return [
    ...review.warnings.map((warning) => h("p", { class: "caution" }, ...message(warning.message))),
    h("div", { class: "findings" }, ...findings, published(now)),
  ];
}
