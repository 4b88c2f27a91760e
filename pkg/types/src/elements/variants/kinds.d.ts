import type { Recommendation } from "../../types.js";
import type { ListRequest, Selection } from "../chunks.js";
import { shelves } from "./shelves.js";
declare function together(request: ListRequest): Promise<Selection>;
declare function because(request: ListRequest): Promise<Selection>;
/** An item that has no visitors gets its place by its date, and its reason says so. */
declare function trending(request: ListRequest): Promise<Selection>;
declare function recent(request: ListRequest): Promise<Selection>;
/** The first is the default. */
export declare const KINDS: {
    "for-you": ({ rec, query }: ListRequest) => Promise<{
        results: Recommendation[];
    }>;
    related: (request: ListRequest) => Promise<Selection>;
    next: (request: ListRequest) => Promise<Selection>;
    together: typeof together;
    because: typeof because;
    trending: typeof trending;
    recent: typeof recent;
    shelves: typeof shelves;
};
export {};
