import type { Recommender } from "../../api.js";
import type { AskOptions } from "../../types.js";
import type { Words } from "./strings.js";
/** The commonest tags of what a newcomer would be asked. No history is given, so the chips stay put. */
export declare function usualTags(rec: Recommender, options: AskOptions): Promise<string[]>;
export declare function chipsOf(tags: string[], say: Words, toggle: (trait: string, isWanted: boolean) => void): {
    node: HTMLDivElement;
    show: (stated: Set<string>, isRecording: boolean) => void;
};
