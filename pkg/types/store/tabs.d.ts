/** Tracking is not among these: any message throws a page out of the back/forward cache. */
type News = "erased" | "withdrawn" | "changed";
export interface Shared {
    /** The visitor's latest answer on this page. It is never stored, since reading it would need consent. */
    consent?: boolean;
    tell(news: News): void;
}
/** Empties what only this tab can reach. */
export declare function wipeTab(name: string): Promise<unknown>;
export declare function sharedFor(name: string): Shared;
export {};
