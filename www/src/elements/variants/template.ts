// The owner's `<template>`. Its copies are children of the element, where the site's own styles reach them.

import { expected } from "../../errors.js";
import type { Card, Recommendation } from "../../types.js";
import { create, webUrl } from "../dom.js";

const SLOT = "hush-item-";

interface Fields extends Recommendation, Pick<Card, "attributes"> {
  reason?: Node | null;
  /** A safe URL, where the owner has turned images on. */
  image?: string;
}

export function templateOf(element: Element): HTMLTemplateElement | null {
  const id = element.getAttribute("template");
  if (id === null) return element.querySelector(":scope > template");
  const template = (element.getRootNode() as Document).getElementById(id);
  if (!(template instanceof HTMLTemplateElement)) throw expected("template", "the id of a <template>");
  return template;
}

function contentOf(name: string, { id, title, reason, rating, attributes }: Fields): Node | string {
  if (name === "reason") return reason?.cloneNode(true) ?? "";
  const own = new Map(Object.entries({ id, title, rating: rating?.toFixed(1) }));
  const values = Object.entries(attributes).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const text = own.get(name) ?? values?.join(", ");
  return text ? create("bdi", {}, text) : "";
}

/** The catalogue can reach only text, a link's `href` and an image's `src`. */
export function fillTemplate(template: HTMLTemplateElement, fields: Fields): HTMLElement {
  const copy = create("div", { "data-id": fields.id }, document.importNode(template.content, true));
  for (const target of copy.querySelectorAll("[data-field]:not(script, style)")) {
    target.replaceChildren(contentOf(`${target.getAttribute("data-field")}`, fields));
  }
  const href = webUrl(fields.url);
  for (const link of copy.querySelectorAll("a[data-link]")) {
    if (href) link.setAttribute("href", href);
    else link.removeAttribute("href");
  }
  for (const image of copy.querySelectorAll("img[data-image]")) {
    if (fields.image) image.setAttribute("src", fields.image);
    else image.remove();
  }
  return copy;
}

/** Removes the last drawing's copies. Gives a function that adds a copy and returns the slot that shows it. */
export function startFilling(element: Element): (copy: HTMLElement) => HTMLSlotElement {
  for (const copy of element.querySelectorAll(`:scope > [slot^=${SLOT}]`)) copy.remove();
  let count = 0;
  return (copy) => {
    copy.slot = SLOT + count++;
    element.append(copy);
    return create("slot", { name: copy.slot });
  };
}
