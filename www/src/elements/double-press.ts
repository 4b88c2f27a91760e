// Keeps a double click, a double tap or a held key from undoing the first press, or from acting on what that has put
// in a control's place.

/** Milliseconds. Nobody reads what has come and decides on it in less. */
export const DOUBLE_PRESS = 400;

/** Gives a function that guards a control. All that it guards count as one, since each takes another's place. */
export function doublePressGuard(): <Control extends HTMLElement>(control: Control) => Control {
  let last = -Infinity;
  function onClick(event: MouseEvent): void {
    // `detail` follows the system's own speed for a double click, but not every browser counts taps in it.
    if (event.detail > 1 || event.timeStamp - last < DOUBLE_PRESS) event.stopImmediatePropagation();
    else last = event.timeStamp;
  }
  return (control) => {
    control.addEventListener("click", onClick, true);
    control.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    return control;
  };
}
