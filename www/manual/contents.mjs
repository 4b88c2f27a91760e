// The order of the manual, read from its index page.

import { INDEX, targetsIn } from "./pages.mjs";

/** A group for each section of the index. A page of docs/ that the index forgets still gets a place. */
export function contentsOf(pages) {
  const unplaced = new Map(pages.map((page) => [page.source, page]));
  function take(source) {
    const page = unplaced.get(source);
    unplaced.delete(source);
    return page ?? [];
  }
  const sections = take(INDEX).markdown.split(/^## /m).slice(1);
  const groups = sections.map((section) => ({
    title: section.split("\n")[0],
    pages: targetsIn(INDEX, section).flatMap(take),
  }));
  const forgotten = [...unplaced.values()].filter(({ source }) => source.startsWith("docs/"));
  return [...groups, { title: "More", pages: forgotten }].filter((group) => group.pages.length);
}
