import type { Answer, Standing } from "./interview.js";
import type { Words } from "./strings.js";
export interface CardActions {
    answer(id: string, type: Answer): void;
    undo(): void;
    finish(): void;
    resume(): void;
}
/** The controls are made once, so that the focus stays on one from question to question. */
export declare function cardOf(say: Words, hasImages: boolean, actions: CardActions): {
    node: HTMLDivElement;
    show: ({ question, answered, total, hasMore, canUndo, isInformed, isRecording }: Standing) => void;
};
