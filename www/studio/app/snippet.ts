import { button, h, scroller, unseen } from "../lib/dom.js";

/** Text for the owner to copy. */
export function snippet(id: string, name: string) {
  const [code, said] = [h("code", { id }), h("span", { role: "status" })];
  async function copy(): Promise<void> {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      said.textContent = "Copied";
    } catch {
      said.textContent = "Selected, for you to copy";
    }
  }
  const copier = button(h("span", {}, "Copy", unseen(` ${name}`)), copy);
  const element = h(
    "div",
    { class: "snippet" },
    scroller(name, h("pre", {}, code)),
    h("p", { class: "actions note" }, copier, said),
  );
  /** Returns whether the text has changed. */
  function show(text: string): boolean {
    if (code.textContent === text) return false;
    [code.textContent, said.textContent] = [text, ""];
    return true;
  }
  return { element, show };
}
