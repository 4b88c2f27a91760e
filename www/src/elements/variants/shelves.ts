// `kind="shelves"`: several lists, each under the value of an attribute that its items share.

import type { Recommendation } from "../../types.js";
import type { ListRequest, Selection } from "../chunks.js";
import { adopt, create } from "../dom.js";
import { listOf } from "../list/frame.js";
import { countOf } from "../list/room.js";
import { SHELF_STYLE } from "./style.js";

const shelfOf = ({ reasons: [first] }: Recommendation) => (first?.kind === "shelf" ? first.terms[0] : "");

export async function shelves({ element, rec, query }: ListRequest): Promise<Selection> {
  // No spare results are asked for, since one shelf would take them from the next.
  const results = await rec.recommend({
    ...query,
    shelves: query.shelves ?? "tags",
    count: countOf(element),
  });
  const values = results.map(shelfOf);

  function arrange(rows: HTMLElement[]): HTMLElement {
    if (element.shadowRoot) adopt(element.shadowRoot, SHELF_STYLE);
    const level = element.getAttribute("heading") ? "h3" : "h2";
    function drawShelf(value: string): HTMLElement {
      const heading = create(level, { part: "shelf-heading" }, create("bdi", {}, value));
      const list = listOf(rows.filter((_, index) => values[index] === value));
      list.setAttribute("aria-label", value);
      return create("div", { part: "shelf" }, heading, list);
    }
    return create("div", {}, ...[...new Set(values)].map(drawShelf));
  }
  return { results, arrange };
}
