// The bar above every view: the last step, the lists that it has changed, and the way back.

import { button, disclosure, h, message } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { build, built, failure, hasInputs, wasCancelled } from "./project/build.js";
import { canRedo, canUndo, lastStep, project, redo, undo } from "./project/project.js";
import { messageOf } from "./remote.js";
import { type Difference, differences } from "./review/differences.js";
import { longList, pageLink } from "./review/links.js";

function row({ page, added, removed }: Difference) {
  const parts = [
    added.length > 0 && `In: ${added.join("; ")}.`,
    removed.length > 0 && `Out: ${removed.join("; ")}.`,
  ];
  return [
    pageLink(page),
    h("span", { class: "note" }, parts.filter(Boolean).join(" ") || "In another order."),
  ];
}

export function stepBar(): HTMLElement {
  const [said, changed] = [h("p", { role: "status", id: "step" }), h("div", { id: "changed" })];
  const problem = h("p", { class: "problem", role: "alert", id: "build-problem" });
  const [back, forward] = [
    button("Undo", undo, { id: "undo", class: "button small" }),
    button("Redo", redo, { id: "redo", class: "button small" }),
  ];
  const again = button("Build again", build, { id: "rebuild", class: "button small" });
  const buttons = h("p", { class: "actions" }, again, back, forward);
  const element = h(
    "aside",
    { class: "step", "aria-label": "The last step" },
    said,
    changed,
    buttons,
    problem,
  );

  function draw(): void {
    const now = built.value?.project === project.value ? built.value : undefined;
    const all = now?.before && differences(now.before, now.review);
    const outcome = all && `${all.length > 0 ? counted(all.length, "list") : "No list"} changed.`;
    said.textContent = `${lastStep.value || "Nothing has been changed yet"}. ${outcome ?? ""}`.trim();
    changed.replaceChildren(
      all?.length
        ? disclosure("Which lists", h("div", { class: "changed-lists" }, longList(all, row, 20)))
        : "",
    );
    element.hidden = !lastStep.value && !hasInputs(project.value);
    // Not `disabled`, which would take the keyboard's focus away.
    [back.ariaDisabled, forward.ariaDisabled] = [`${!canUndo()}`, `${!canRedo()}`];
  }
  for (const watched of [project, built]) watched.watch(draw);
  failure.watch((error) => {
    again.hidden = !wasCancelled();
    const text = wasCancelled() ? "The build was cancelled." : `The build has failed: ${messageOf(error)}`;
    problem.replaceChildren(...(error ? message(text) : []));
  });
  addEventListener("hashchange", () => changed.querySelector("details")?.removeAttribute("open"));
  return element;
}
