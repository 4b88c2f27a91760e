// The two ways to give an opinion: thumbs and stars.

import type { OwnEvent } from "../../types.js";
import { button } from "../button.js";
import { create } from "../dom.js";
import { doublePressGuard } from "../double-press.js";
import { nameControl, type Translate } from "../strings.js";
import type { RATE_STRINGS } from "./strings.js";

const THUMB = "M7 11v9H3v-9zM7 11l4-8c2 0 3 1.5 2.5 3.5L13 9h6a2 2 0 0 1 2 2.4l-1.4 7A2 2 0 0 1 17.6 20H7z";
const STAR = "m12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z";

export interface Opinion {
  type: "like" | "dislike" | "rate";
  value?: number;
}

export interface Input {
  controls: HTMLElement[];
  show(opinion?: Pick<OwnEvent, "type" | "value">): void;
}

type Translator = Translate<keyof typeof RATE_STRINGS>;
/** With no opinion, the visitor takes theirs back. */
type Choose = (opinion?: Opinion) => void;

function icon(outline: string): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

export function likes(translate: Translator, choose: Choose): Input {
  let chosen: string | undefined;
  const thumbs = (["like", "dislike"] as const).map((type) => {
    const toggle = () => choose(chosen === type ? undefined : { type });
    return { type, control: doublePressGuard()(button(type, toggle, icon(THUMB), translate(type))) };
  });
  function show(opinion?: { type: string }): void {
    chosen = opinion?.type;
    for (const { type, control } of thumbs) {
      control.setAttribute("aria-pressed", `${type === chosen}`);
      control.part.toggle("chosen", type === chosen);
    }
  }
  show();
  return { controls: thumbs.map(({ control }) => control), show };
}

/** Radio buttons, which bring their keys and their meaning with them. */
export function stars(max: number, translate: Translator, choose: Choose): Input {
  const all = Array.from({ length: max }, (_, index) => {
    const value = index + 1;
    const radio = create("input", { type: "radio", name: "rating", value: `${value}` });
    nameControl(radio, translate("stars", { value, max }));
    radio.onchange = () => choose({ type: "rate", value });
    return { value, radio, label: create("label", { part: "star" }, radio, icon(STAR)) };
  });
  function takeBack(): void {
    // The button is about to go.
    all[0]?.radio.focus();
    choose();
  }
  const clear = button("clear", takeBack, translate("clear"));
  const show: Input["show"] = (opinion) => {
    const rating = opinion?.type === "rate" ? Math.round(opinion.value ?? 0) : undefined;
    for (const { value, radio, label } of all) {
      radio.checked = value === rating;
      label.part.toggle("chosen", value <= (rating ?? 0));
    }
    clear.classList.toggle("idle", rating === undefined);
  };
  show();
  return { controls: [create("span", { class: "stars" }, ...all.map(({ label }) => label)), clear], show };
}
