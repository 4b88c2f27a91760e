/** Milliseconds. Nobody reads what has come and decides on it in less. */
export declare const DOUBLE_PRESS = 400;
/** Gives a function that guards a control. All that it guards count as one, since each takes another's place. */
export declare function doublePressGuard(): <Control extends HTMLElement>(control: Control) => Control;
