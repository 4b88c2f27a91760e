import {
  CONTENT_STYLE,
  PALETTE_STYLE
} from "./chunk-ACXA26IE.js";
import {
  create
} from "./chunk-4POCYI6M.js";

// www/src/elements/button.ts
var CONTROL_STYLE = `${PALETTE_STYLE}${CONTENT_STYLE}
.button { display: inline-flex; align-items: center; justify-content: center; gap: .45em; min-block-size: max(44px, 2.75em); padding-inline: .9em; border: 1px solid var(--_line); font-size: .9em; font-weight: 600 }
[aria-disabled=true] { opacity: .5; cursor: default }
[aria-disabled=true]:hover { background: none }
`;
function button(part, onclick, ...label) {
  const made = create("button", { type: "button", part: `button ${part}`, class: "button" }, ...label);
  made.onclick = () => made.getAttribute("aria-disabled") !== "true" && onclick();
  return made;
}
var setEnabled = (control, isEnabled) => control.setAttribute("aria-disabled", `${!isEnabled}`);

export {
  CONTROL_STYLE,
  button,
  setEnabled
};
