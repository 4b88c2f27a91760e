import type { Recommender } from "../../api.js";
import type { Recommendation } from "../../types.js";
import type { Dresser, Selection } from "../parts.js";
import { type Say } from "../strings.js";
export declare const ROW_STRINGS: {
    similar: string;
    next: string;
    together: string;
    neighbours: string;
    content: string;
    link: string;
    new: string;
    again: string;
    popular: string;
    trait: string;
    pinned: string;
    friend: string;
    member: string;
    due: string;
    context: string;
    fallback: string;
    current: string;
    dismiss: string;
    dismissed: string;
    hidden: string;
    undo: string;
};
export interface RowContext extends Pick<Selection, "explain" | "item"> {
    element: HTMLElement;
    rec: Recommender;
    say: Say<keyof typeof ROW_STRINGS>;
    dress?: Dresser;
    /** Called when a row is dismissed or brought back. `isUnstored` if only the page knows that it is dismissed. */
    onToggle(id: string, isUnstored: boolean): void;
}
export declare function drawRow(result: Recommendation, index: number, context: RowContext): HTMLElement;
