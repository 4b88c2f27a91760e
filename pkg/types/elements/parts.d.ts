import type { Recommender } from "../api.js";
import type { OwnEvent, Query, Recommendation } from "../types.js";
export interface ListRequest {
    element: HTMLElement;
    rec: Recommender;
    /** What the default kind asks. `item` is the item in view, by its id where a model knows it. */
    query: Omit<Query, "history"> & {
        history: OwnEvent[];
        count: number;
        deny: string[];
    };
}
export interface Selection {
    /** The best first. The list takes as many as it has room for. */
    results: Recommendation[];
    heading?: Node;
    /** The item that reasons need not name, if that is not the one in view. */
    item?: string;
    /** Whether the order has a meaning that discounting and dithering would spoil. */
    isFixed?: boolean;
    /** Stands in for a result's own reason. */
    explain?(result: Recommendation): Node;
}
/** Changes the body of a row that has been drawn in the default way. */
export type Dresser = (body: HTMLElement, result: Recommendation) => void;
/** What `<hush-rec>` can be beyond its default. */
export interface Variants {
    select(request: ListRequest): Promise<Selection>;
    /** Reads what the rows need, and gives the function that starts a drawing of them. */
    prepare(element: HTMLElement, rec: Recommender, results: Recommendation[]): Promise<() => Dresser>;
}
export interface WidgetState {
    rec: Recommender;
    item?: string;
}
/** An element that is loaded whole. */
export interface Widget {
    /** Gives the function that draws into `root`, which is called after each change. */
    mount(element: HTMLElement, root: ShadowRoot): (state: WidgetState) => Promise<void>;
}
interface Parts {
    variants: Variants;
    rate: Widget;
    privacy: Widget;
    onboard: Widget;
}
export type PartLoader = <Name extends keyof Parts>(name: Name) => Promise<Parts[Name]>;
export declare const importPart: PartLoader;
export {};
