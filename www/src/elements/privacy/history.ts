// The stored items, with a search, a page at a time.

import { button, setEnabled } from "../controls.js";
import { create, isInUse, linkTo, onRelease } from "../dom.js";
import { ago } from "../time.js";
import type { Entry } from "./entries.js";
import type { Words } from "./strings.js";

const PAGE = 50;

export const dotted = (parts: (Node | false | 0 | undefined)[]) =>
  parts.flatMap((part) => (part ? [" · ", part] : [])).slice(1);

function factsOf({ counts, opinion, impressions, time }: Entry, say: Words, lang?: string) {
  const counted = [...counts].map(([type, count]) =>
    say(type === "view" ? "viewed" : "other", { type, count: `${count}` }),
  );
  const verdict = opinion?.type === "rate" ? "rated" : opinion?.type === "like" ? "liked" : "disliked";
  return dotted([
    ...counted,
    opinion && say(verdict, { value: `${opinion.value}` }),
    impressions > 0 && say("suggested", { count: `${impressions}` }),
    ago(time, lang),
  ]);
}

export interface HistoryView {
  search: HTMLElement;
  box: HTMLElement;
  show(entries: Entry[]): void;
}

export function historyView(say: Words, lang: string | undefined, forget: (id: string) => void): HistoryView {
  const searchName = `${say("search").textContent}`;
  const search = create("input", {
    part: "search",
    type: "search",
    placeholder: searchName,
    "aria-label": searchName,
  });
  const list = create("ol", { part: "list", role: "list" });
  const empty = create("p", { part: "empty", class: "empty muted" });
  const more = button("more", showMore, say("more"));
  const label = { role: "group", "aria-label": `${say("history").textContent}` };
  const box = create("div", { part: "history", class: "box", ...label }, list, empty, more);
  const rows = new Map<string, HTMLElement>();
  let entries: Entry[] = [];
  let length = PAGE;
  let isStale = false;

  function drawRow(entry: Entry): HTMLElement {
    const remove = button("forget", () => forget(entry.id), say("forget"));
    remove.setAttribute("aria-label", `${remove.textContent}: ${entry.title}`);
    const facts = create("p", { part: "facts", class: "muted" }, ...factsOf(entry, say, lang));
    const row = create("li", { part: "item" }, create("div", {}, linkTo(entry), facts), remove);
    rows.set(entry.id, row);
    return row;
  }

  function matching(): Entry[] {
    const wanted = search.value.trim().toLowerCase();
    return entries.filter(({ id, title }) => `${title}\n${id}`.toLowerCase().includes(wanted));
  }

  function draw(): void {
    const found = matching();
    isStale = false;
    rows.clear();
    list.replaceChildren(...found.slice(0, length).map(drawRow));
    empty.replaceChildren(say(entries.length ? "unmatched" : "empty"));
    empty.hidden = found.length > 0;
    more.hidden = found.length <= length;
  }

  function showMore(): void {
    const shown = new Set(rows.keys());
    length += PAGE;
    draw();
    const firstNew = [...rows].find(([id]) => !shown.has(id))?.[1];
    firstNew?.querySelector<HTMLElement>("[href],button")?.focus();
  }

  /** Closing the gap would put the next row's button under a second click. */
  function blankForgotten(): void {
    const stored = new Set(entries.map(({ id }) => id));
    for (const [id, row] of rows) {
      const remove = row.querySelector("button");
      if (stored.has(id) || !remove) continue;
      row.style.blockSize = `${row.getBoundingClientRect().height}px`;
      row.firstElementChild?.replaceChildren(create("p", { class: "muted" }, say("forgotten")));
      remove.setAttribute("aria-label", `${say("forgotten").textContent}`);
      setEnabled(remove, false);
    }
    isStale = true;
  }

  search.oninput = () => {
    length = PAGE;
    box.scrollTop = 0;
    draw();
  };
  onRelease(box, () => isStale && !isInUse(box) && draw());

  function show(latest: Entry[]): void {
    entries = latest;
    search.hidden = !entries.length && !search.value;
    if (rows.size && isInUse(box)) blankForgotten();
    else draw();
  }
  empty.hidden = more.hidden = search.hidden = true;
  return { search, box, show };
}
