// Filters as plain attributes: `only-tags="tea, coffee"`, `not-sale="true"`, `min-price="5"`, `max-date="2026"`.

import { expected } from "../../errors.js";
import type { Filter } from "../../types.js";
import { listOf } from "../attributes.js";

const asNumber = (text: string) => (Number.isFinite(Number(text)) ? Number(text) : undefined);

function conditionOf(element: Element, name: string): Filter[] {
  const [, test, attribute] = /^(only|not|min|max)-(.+)/.exec(name) ?? [];
  const values = attribute ? listOf(element, name) : [];
  const [first] = values;
  // A site's template may leave the value empty, as on a page with no tags.
  if (!attribute || first === undefined) return [];
  if (test === "min" || test === "max") {
    if (values.length > 1) throw expected(name, "one number, such as 9.5, or a date");
    return [{ [attribute]: { [test === "min" ? "gte" : "lte"]: asNumber(first) ?? first } }];
  }
  // Markup cannot tell the text "10" from the number, which a catalogue may spell "10.0".
  const matches = { [attribute]: values.flatMap((text) => [text, asNumber(text) ?? text]) };
  return [test === "not" ? { not: matches } : matches];
}

/** `filter`, and all that the element's plain attributes ask. */
export function withPlainFilters(element: Element, filter?: Filter): Filter {
  const conditions = element.getAttributeNames().flatMap((name) => conditionOf(element, name));
  return { and: filter ? [filter, ...conditions] : conditions };
}
