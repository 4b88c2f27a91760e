import { button, h, options, scroller, unseen } from "../../lib/dom.js";
import { bytes, counted } from "../../lib/format.js";
import { type Input, ROLES } from "./inputs.js";

/** A file or folder, with its role and its first lines. */
export function inputRow(input: Input, changed: () => void, remove: () => void): HTMLElement {
  const { name, isFolder, files, preview } = input;
  const roles = Object.entries(ROLES).filter(([role]) => isFolder || role !== "site");
  const role = h("select", { "aria-label": `What ${name} holds` }, ...options(roles));
  role.value = input.role;
  role.addEventListener("change", () => {
    input.role = role.value as Input["role"];
    changed();
  });
  const size = bytes([...files.values()].reduce((sum, file) => sum + file.size, 0));
  const extent = h("span", { class: "note" }, isFolder ? `${counted(files.size, "file")}, ${size}` : size);
  return h(
    "li",
    { class: "input" },
    h("p", {}, h("b", {}, isFolder ? `${name}/` : name), " ", extent),
    role,
    button(h("span", {}, "Remove", unseen(` ${name}`)), remove),
    preview &&
      preview.lines.length > 0 &&
      scroller(`The start of ${name}`, h("pre", {}, preview.lines.slice(0, 3).join("\n"))),
  );
}
