// Which lists differ between two builds.

import type { Page, Review } from "../../types.js";

export interface Difference {
  page: Page;
  /** Titles. Both are empty where only the order has changed. */
  added: string[];
  removed: string[];
}

const listOf = (page: Page, { pages }: Review) => page.list.flatMap((listed) => pages[listed.page] ?? []);
const missingFrom = (list: Page[], others: Page[]) =>
  others.filter((other) => !list.some(({ id }) => id === other.id)).map(({ title }) => title);

/** Those that have changed most come first. */
export function differences(before: Review, after: Review): Difference[] {
  const earlier = new Map(before.pages.map((page) => [page.id, listOf(page, before)]));
  const all = after.pages.flatMap((page) => {
    const [old = [], now] = [earlier.get(page.id), listOf(page, after)];
    const isSame = old.length === now.length && old.every(({ id }, place) => id === now[place]?.id);
    return isSame ? [] : { page, added: missingFrom(old, now), removed: missingFrom(now, old) };
  });
  return all.sort((a, b) => b.added.length + b.removed.length - a.added.length - a.removed.length);
}
