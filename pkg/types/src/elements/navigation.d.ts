export interface PageListener {
    /** The address names another item. A change of the fragment, or of the rest of the query, is not reported. */
    moved(): void;
    /** The document is being unloaded, or put into the back/forward cache. */
    left(): void;
    /** The visitor can see the document, for the first time or again. */
    shown(): void;
}
export declare function isSeen(): boolean;
export declare function watchPage({ moved, left, shown }: PageListener): void;
