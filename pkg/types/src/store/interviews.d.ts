import type { Store } from "./store.js";
export declare const hasFinished: (store: Store) => Promise<boolean>;
/** Resolves to `false` where a pause or missing consent rules it out. A pause allows taking it back. */
export declare function setFinished(store: Store, isFinished: boolean): Promise<boolean>;
