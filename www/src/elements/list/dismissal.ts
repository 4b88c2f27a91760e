// A row's "Not interested" button, with its undo.

import type { Recommendation } from "../../types.js";
import type { Dismissal } from "../chunks.js";
import { create, emit, report } from "../dom.js";
import { doublePressGuard } from "../double-press.js";
import { nameControl } from "../strings.js";
import type { RowContext } from "./rows.js";

const disliking = ({ rec, translate }: RowContext): Dismissal => ({
  words: () => [translate("dismiss"), translate("dismissed")],
  async store(id) {
    const dislike = { type: "dislike", time: Date.now() };
    return (await rec.track(id, dislike)) ? () => rec.withdraw(id, dislike) : undefined;
  },
});

/** One button dismisses and undoes, so it stays under the pointer and keeps the focus. */
export function addDismissal(row: HTMLElement, { id, title }: Recommendation, context: RowContext): void {
  const { element, translate, onToggle, dismissal = disliking(context) } = context;
  const notice = create("span", { part: "notice", class: "muted clamp", role: "status" });
  const button = doublePressGuard()(create("button", { type: "button" }));
  let isDismissed = false;
  /** Set while the dismissal is stored. */
  let undo: (() => Promise<unknown>) | undefined;
  let queue = Promise.resolve();

  function draw(): void {
    const [name, done] = dismissal.words();
    const label = isDismissed ? translate("undo") : name;
    row.classList.toggle("dismissed", isDismissed);
    notice.replaceChildren(isDismissed ? (undo ? done : translate("hidden")) : "");
    button.replaceChildren(...(isDismissed ? [label] : []));
    button.part.value = isDismissed ? "undo" : "dismiss";
    button.title = `${label.textContent}`;
    nameControl(button, label, title);
  }

  async function toggle(): Promise<void> {
    if (isDismissed) {
      await undo?.();
      emit(element, "hush-undo", { id });
    } else {
      undo = await dismissal.store(id).catch((error) => void report(element, error));
      emit(element, "hush-dismiss", { id, stored: !!undo });
    }
    isDismissed = !isDismissed;
    draw();
    onToggle(id, isDismissed && !undo);
  }

  button.onclick = () => {
    // Safari does not focus a button on a click, and the focus is what keeps the undo in place.
    button.focus();
    queue = queue.then(toggle).catch((error) => report(element, error));
  };
  draw();
  row.append(notice, button);
}
