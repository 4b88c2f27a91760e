// Draws results. All of the catalogue's text goes in as text.

import type { Recommendation } from "../types.js";

const STYLE = `
:host { display: block }
:host([hidden]) { display: none }
ol { margin: 0; padding: 0; list-style: none }
li { margin-block: .4em }
a { color: inherit }
`;

/** A constructed sheet passes a Content-Security-Policy that forbids inline styles. Old browsers have none. */
export function styleSheet(): CSSStyleSheet | undefined {
  try {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    return sheet;
  } catch {
    return undefined;
  }
}

/** Catalogues can come from anywhere, and a `javascript:` link would run. */
function isWebLink(url: string): boolean {
  try {
    return /^https?:$/.test(new URL(url, document.baseURI).protocol);
  } catch {
    return false;
  }
}

export function drawList(results: Recommendation[]): HTMLElement {
  const list = document.createElement("ol");
  list.part.add("list");
  for (const { title, url } of results) {
    const link = document.createElement("a");
    link.part.add("link");
    link.textContent = title;
    if (url && isWebLink(url)) link.href = url;
    const entry = document.createElement("li");
    entry.part.add("item");
    entry.append(link);
    list.append(entry);
  }
  return list;
}
