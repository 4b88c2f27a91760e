import type { Recommender } from "../../api.js";
import type { Status } from "../../types.js";
import type { Words } from "./strings.js";
export interface Actions {
    nodes: HTMLElement[];
    forget(id: string): void;
    removeProfile(name: string): void;
    /** Without a status, the store cannot be read. */
    show(status?: Status): void;
}
export declare function actionsFor(element: HTMLElement, say: Words, recommender: () => Recommender): Actions;
