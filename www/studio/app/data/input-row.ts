import { button, h, options, scroller, unseen } from "../../lib/dom.js";
import { bytes, counted } from "../../lib/format.js";
import type { Preview } from "../../types.js";
import { type Input, ROLES, type Role } from "../project/inputs.js";

/** A file or folder, with its role and its first lines. `assign` gets no role when it is removed. */
export function inputRow(
  input: Input,
  preview: Preview | undefined,
  assign: (role?: Role) => void,
): HTMLElement {
  const { path, isFolder, files } = input;
  const roles = Object.entries(ROLES).filter(([role]) => !files.has("") || role !== "site");
  const role = h("select", { "aria-label": `What ${path} holds` }, ...options(roles));
  role.value = input.role;
  role.addEventListener("change", () => assign(role.value as Role));
  const size = bytes([...files.values()].reduce((sum, file) => sum + file.size, 0));
  const extent = isFolder ? `${counted(files.size, "file")}, ${size}` : size;
  const note = files.size > 0 ? extent : "is missing: drop it here, or remove it";
  return h(
    "li",
    { class: "input" },
    h("p", {}, h("b", {}, path), " ", h("span", { class: "note" }, note)),
    role,
    button(h("span", {}, "Remove", unseen(` ${path}`)), () => assign()),
    preview &&
      preview.lines.length > 0 &&
      scroller(`The start of ${path}`, h("pre", {}, preview.lines.slice(0, 3).join("\n"))),
  );
}
