import type { Recommender } from "../../api.js";
import type { AskOptions, Card } from "../../types.js";
export type Answer = "like" | "dislike" | "skip";
export interface Standing {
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
    standing(rec: Recommender, options: AskOptions, count: number): Promise<Standing>;
    /** Resolves to whether it counts. */
    answer(rec: Recommender, id: string, type: Answer): Promise<boolean>;
    /** Takes back this page's last answer, and gives its item. */
    undo(rec: Recommender): Promise<string | undefined>;
    withdraw(rec: Recommender, id: string, { type, time }: {
        type: string;
        time?: number;
    }): Promise<void>;
    finish(): void;
    /** Goes on where it was finished early, or else starts another round. */
    resume(count: number): void;
}
