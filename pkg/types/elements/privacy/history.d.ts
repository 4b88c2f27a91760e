import type { Entry } from "./entries.js";
import type { Words } from "./strings.js";
export declare const dotted: (parts: (Node | false | 0 | undefined)[]) => (string | Node)[];
export interface HistoryView {
    search: HTMLElement;
    box: HTMLElement;
    show(entries: Entry[]): void;
}
export declare function historyView(say: Words, lang: string | undefined, forget: (id: string) => void): HistoryView;
