// www/src/elements/double-press.ts
var DOUBLE_PRESS = 400;
function doublePressGuard() {
  let last = -Infinity;
  function onClick(event) {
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

export {
  doublePressGuard
};
