import type { Compact } from "./history.js";
import { LateConsent } from "./late-consent.js";
import type { Policy } from "./policy.js";
import type { Batch } from "./recorder.js";
import type { Mode, Work } from "./records.js";
export declare class Store {
    #private;
    readonly name: string;
    readonly policy: Policy;
    readonly lateConsent: LateConsent;
    /** Resolves once the retention has been applied to all that the site has stored. It does not reject. */
    readonly swept: Promise<unknown>;
    /** The write that further tracked events may still join. */
    batch?: Batch;
    /** Keeps every event. A query can take them all, and the code that shortens a history comes with the engine. */
    compact: Compact;
    constructor(name: string, policy: Policy);
    /** The time before which nothing is kept. */
    cutoff(): number;
    /** Runs a transaction. Nothing passes here without consent, or outlives the retention. */
    run<T>(mode: Mode, work: Work<T>): Promise<T>;
    /** Gives `otherwise` where nothing may be read. */
    read<T>(work: Work<T>, otherwise: T): Promise<T>;
    /** Tells this page and the other tabs. */
    announceChange(message?: "changed" | "added"): void;
    setPaused(paused: boolean): Promise<void>;
}
