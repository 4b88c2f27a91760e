import type { Store } from "../../store/store.js";
import type { AskOptions, Card, Recommender } from "../../types.js";
export type Answer = "like" | "dislike" | "skip";
export interface Progress {
    /** Left out once it is done. */
    question?: Card;
    answered: number;
    total: number;
    /** Whether there is an item left to ask about. */
    hasMore: boolean;
    canUndo: boolean;
    /** Whether the store has an opinion or an interest. */
    isInformed: boolean;
    stated: Set<string>;
    isRecording: boolean;
}
export declare class Interview {
    #private;
    progress(rec: Recommender, store: Store, options: AskOptions, count: number): Promise<Progress>;
    /** Resolves to whether it counts. */
    answer(rec: Recommender, id: string, type: Answer): Promise<boolean>;
    /** Takes back this page's last answer, and gives its item. */
    undo(rec: Recommender, store: Store): Promise<string | undefined>;
    withdraw(rec: Recommender, id: string, { type, time }: {
        type: string;
        time?: number;
    }): Promise<void>;
    finish(store: Store): Promise<void>;
    /** Whether the next page would count fewer answers than this one. */
    get hasSkipped(): boolean;
    /** Goes on where it was finished early, or else starts another set of questions. */
    resume(store: Store, count: number): Promise<void>;
}
