import type { NamedProfile, OwnEvent } from "../types.js";
import type { Transaction } from "./records.js";
export declare const readProfiles: (tx: Transaction) => Promise<NamedProfile[]>;
/** Returns how many events were new. */
export declare function addToProfiles(tx: Transaction, additions: NamedProfile[]): Promise<number>;
/** A profile goes with its last event. */
export declare function dropFromProfiles(tx: Transaction, goes: (event: OwnEvent, name: string) => boolean): Promise<void>;
