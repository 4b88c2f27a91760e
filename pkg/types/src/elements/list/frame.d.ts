import type { Selection } from "../chunks.js";
import type { Room } from "./room.js";
export declare class Frame {
    #private;
    constructor(element: HTMLElement, room: Room);
    /** With no rows, the element's own content is shown. */
    show(rows: HTMLElement[], heading?: Node | string, arrange?: Selection["arrange"]): void;
}
/** Safari drops the role of a list that has no markers. */
export declare const listOf: (rows: HTMLElement[]) => HTMLOListElement;
