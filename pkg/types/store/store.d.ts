import type { OwnEvent, Status, StoredEvent } from "../types.js";
import type { Policy } from "./policy.js";
import { type Mode, type Work } from "./records.js";
/** What a query reads. */
export interface Snapshot {
    history?: OwnEvent[];
    stamp?: string;
    /** Left out when the caller has this model already. */
    model?: Uint8Array;
}
export declare class Store {
    #private;
    readonly name: string;
    constructor(name: string, policy: Policy);
    /** Resolves to whether the event was stored. */
    add(event: OwnEvent): Promise<boolean>;
    /** Stores all of the events or none, and returns how many were new. */
    import(own: OwnEvent[], others: StoredEvent[]): Promise<number>;
    history(): Promise<OwnEvent[]>;
    everything(): Promise<StoredEvent[]>;
    snapshot(knownStamp: string | undefined, withHistory: boolean): Promise<Snapshot>;
    forget(isMeant: (item: string) => boolean): Promise<void>;
    /** Empties all three places, whatever the policy, since it may have been another when they were written. */
    erase(): Promise<void>;
    setPaused(paused: boolean): Promise<void>;
    setConsent(granted: boolean): void;
    status(): Promise<Status>;
    /** The only way to the records, so that nothing passes without consent or outlives the retention. */
    run<T>(mode: Mode, work: Work<T>): Promise<T>;
}
