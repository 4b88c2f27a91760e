// The card that shows one question at a time, and then says that it is done.

import type { Card } from "../../types.js";
import { button, setEnabled } from "../button.js";
import { create, hasFocus } from "../dom.js";
import { doublePressGuard } from "../double-press.js";
import { langOf, listed } from "../locale.js";
import { hasImages, imageOf, pictureOf } from "../picture.js";
import { nameControl } from "../strings.js";
import type { Answer, Progress } from "./interview.js";
import type { Translator } from "./strings.js";

export interface CardActions {
  answer(id: string, type: Answer): void;
  undo(): void;
  finish(): void;
  resume(): void;
}

function subjectOf(card: Card, element: Element): HTMLElement[] {
  const title = create("p", { part: "title", class: "clamp" }, create("bdi", {}, card.title));
  const tags = create("bdi", {}, listed(card.attributes.tags ?? [], element));
  const text = create("div", {}, title, create("p", { part: "tags", class: "muted clamp" }, tags));
  const image = hasImages(element) && imageOf(card);
  return image ? [pictureOf(image), text] : [text];
}

/** The controls are made once, so that the focus stays on one from question to question. */
export function cardOf(element: Element, translate: Translator, actions: CardActions) {
  let asked: string | undefined;
  let drawn: string | undefined;
  const answers = (["like", "dislike", "skip"] as const).map((type) =>
    button(type, () => asked && actions.answer(asked, type), translate(type)),
  );
  const [back, finish] = [
    button("back", actions.undo, translate("back")),
    button("finish", actions.finish, translate("finish")),
  ];
  const more = button("continue", actions.resume, translate("continue"));
  for (const control of [...answers, back]) doublePressGuard()(control);
  [finish, more].forEach(doublePressGuard());
  const prompt = create("span", { part: "prompt" }, translate("question"));
  const progress = create("span", { part: "progress" });
  const bar = create("div", { part: "bar" });
  const subject = create("div", { class: "subject", role: "status", lang: langOf(element) ?? "" });
  const choices = create("div", { class: "answers" }, ...answers);
  const questionArea = create("div", { class: "question", tabindex: "-1" }, subject, choices);
  const node = create(
    "div",
    { part: "card", class: "card", role: "group" },
    create("p", { class: "row muted" }, prompt, progress),
    create("div", { class: "track" }, bar),
    questionArea,
    create("div", { class: "row" }, back, finish, more),
  );
  nameControl(node, translate("question"));

  function ending(isInformed: boolean): HTMLElement[] {
    const thanks = create(
      "p",
      { part: "thanks", class: "muted" },
      translate(isInformed ? "thanks" : "unanswered"),
    );
    return [create("div", {}, create("p", { part: "finished" }, translate("finished")), thanks)];
  }

  function show({ question, answered, total, hasMore, canUndo, isInformed, isRecording }: Progress): void {
    const focused = [...answers, finish, more].find(hasFocus);
    asked = question?.id;
    const content = JSON.stringify(asked ?? isInformed);
    // Setting the same text again would make a screen reader repeat it.
    if (content !== drawn)
      subject.replaceChildren(...(question ? subjectOf(question, element) : ending(isInformed)));
    drawn = content;
    progress.replaceChildren(translate("progress", { number: answered + (question ? 1 : 0), count: total }));
    bar.style.inlineSize = `${total && (100 * answered) / total}%`;
    node.hidden = !total;
    prompt.style.visibility = question ? "" : "hidden";
    choices.hidden = finish.hidden = !question;
    more.hidden = !!question || !hasMore;
    for (const control of answers) setEnabled(control, isRecording);
    setEnabled(back, canUndo);
    // The focus must not move to another button, which a key that is still held would press.
    if (focused?.closest("[hidden]")) questionArea.focus({ preventScroll: true });
  }
  return { node, show };
}
