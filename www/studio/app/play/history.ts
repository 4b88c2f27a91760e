// The history that the owner has clicked together.

import { button, h, options, redraw, unseen } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { history, type Step } from "./visitor.js";

const TYPES = { view: "Viewed", like: "Liked", buy: "Bought", dislike: "Disliked" };

function row(step: Step): HTMLElement {
  const type = h(
    "select",
    { "aria-label": `What the visitor did with ${step.title}` },
    ...options(Object.entries(TYPES)),
  );
  type.value = step.type;
  type.addEventListener("change", () => {
    history.value = history.value.map((other) => (other === step ? { ...step, type: type.value } : other));
  });
  const remove = () => {
    history.value = history.value.filter((other) => other !== step);
  };
  return h(
    "li",
    {},
    h("b", {}, step.title),
    type,
    button("×", remove, { class: "remove", "aria-label": `Remove ${step.title}` }),
  );
}

export function historyCard(): HTMLElement {
  const [heading, steps] = [h("h2", { tabindex: -1 }, "History"), h("ol", { id: "history" })];
  const said = h("p", { class: "note", role: "status" });
  const clear = button(h("span", {}, "Clear", unseen(" the history")), () => {
    heading.focus();
    history.value = [];
  });
  history.watch((now) => {
    redraw(steps, now.map(row), heading);
    clear.hidden = now.length === 0;
    said.textContent =
      now.length > 0
        ? `${counted(now.length, "item")}, the newest last.`
        : "Empty, like a new visitor’s. Choose any item, from the search, a list or the map.";
  });
  return h("section", { class: "card stack" }, h("div", { class: "spread" }, heading, clear), said, steps);
}
