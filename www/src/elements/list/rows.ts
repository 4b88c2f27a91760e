// Draws a result: its link, its reason, and "not interested" with its undo.

import type { Recommender } from "../../api.js";
import type { Recommendation } from "../../types.js";
import { isOn } from "../attributes.js";
import { create, emit, linkTo, report } from "../dom.js";
import type { Dresser, Selection } from "../parts.js";
import { quoted, type Say } from "../strings.js";

export const ROW_STRINGS = {
  similar: "Similar to {title}",
  next: "Often opened after {title}",
  together: "Often goes with {title}",
  neighbours: "Chosen by others after {title}",
  content: "Related to {title}",
  link: "Linked from {title}",
  new: "New, and like {title}",
  again: "Worth another visit",
  popular: "Popular on this site",
  trait: "Matches what you told us",
  pinned: "Featured",
  friend: "Liked by a friend",
  member: "Suits your group",
  due: "Due again",
  context: "Suits the moment",
  fallback: "More from this site",
  current: "this one",
  dismiss: "Not interested",
  dismissed: "You will see less like this.",
  hidden: "Hidden for now.",
  undo: "Undo",
};

export interface RowContext extends Pick<Selection, "explain" | "item"> {
  element: HTMLElement;
  rec: Recommender;
  say: Say<keyof typeof ROW_STRINGS>;
  dress?: Dresser;
  /** Called when a row is dismissed or brought back. `isUnstored` if only the page knows that it is dismissed. */
  onToggle(id: string, isUnstored: boolean): void;
}

function reasonFor({ reasons }: Recommendation, { say, item }: RowContext): Node {
  // A later release may have kinds that these strings do not cover.
  const reason = reasons.find(
    ({ kind, contribution }) => (contribution > 0 || kind === "pinned") && kind in ROW_STRINGS,
  );
  if (!reason || !("item" in reason)) return say(reason?.kind ?? "fallback");
  return say(reason.kind, { title: reason.item === item ? say("current") : quoted(reason.title) });
}

/** One button dismisses and undoes, so it stays under the pointer and keeps the focus. */
function addDismissal(row: HTMLElement, { id, title }: Recommendation, context: RowContext): void {
  const { element, rec, say, onToggle } = context;
  const notice = create("span", { part: "notice", class: "muted", role: "status" });
  const button = create("button", { type: "button" });
  let dislike: { type: "dislike"; time: number } | undefined;
  let stored = false;
  let queue = Promise.resolve();

  function draw(): void {
    const action = dislike ? "undo" : "dismiss";
    const label = say(action);
    row.classList.toggle("dismissed", !!dislike);
    notice.replaceChildren(dislike ? say(stored ? "dismissed" : "hidden") : "");
    button.replaceChildren(...(dislike ? [label] : []));
    button.part.value = action;
    button.title = `${label.textContent}`;
    button.setAttribute("aria-label", `${label.textContent}: ${title}`);
  }

  async function toggle(): Promise<void> {
    if (dislike) {
      if (stored) await rec.withdraw(id, dislike);
      dislike = undefined;
      emit(element, "hush-undo", { id });
    } else {
      dislike = { type: "dislike", time: Date.now() };
      stored = !!(await rec.track(id, dislike).catch((error) => report(element, error)));
      emit(element, "hush-dismiss", { id, stored });
    }
    draw();
    onToggle(id, !!dislike && !stored);
  }

  button.onclick = () => {
    // Safari does not focus a button on a click, and the focus is what keeps the undo in place.
    button.focus();
    queue = queue.then(toggle).catch((error) => report(element, error));
  };
  draw();
  row.append(notice, button);
}

export function drawRow(result: Recommendation, index: number, context: RowContext): HTMLElement {
  const { element, explain, dress } = context;
  const body = create("div", { part: "body" }, linkTo(result));
  if (isOn(element, "reasons")) {
    const reason = explain?.(result) ?? reasonFor(result, context);
    body.append(create("p", { part: "reason", class: "clamp muted" }, reason));
  }
  dress?.(body, result);
  body.onclick = body.onauxclick = (event) => {
    const isOnLink = event.composedPath().some((node) => (node as Element).matches?.("a[href]"));
    if (isOnLink && event.button < 2) emit(element, "hush-select", { id: result.id, index });
  };
  const row = create("li", { part: "item" }, body);
  if (isOn(element, "dismiss")) addDismissal(row, result, context);
  return row;
}
