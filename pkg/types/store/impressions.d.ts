import type { Impression } from "../types.js";
import { type Transaction } from "./records.js";
export declare const isLive: ({ time }: Impression) => boolean;
/** Oldest first. */
export declare const readImpressions: (tx: Transaction) => Promise<Impression[]>;
/** Resolves to whether they were stored. */
export declare function addImpressions(tx: Transaction, items: string[]): Promise<boolean>;
export declare function dropImpressions(tx: Transaction, goes: (entry: Impression) => boolean): Promise<void>;
