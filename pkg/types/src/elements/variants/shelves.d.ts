import type { ListRequest, Selection } from "../chunks.js";
export declare function shelves({ element, rec, query }: ListRequest): Promise<Selection>;
