import type { OwnEvent, Recommender } from "../../types.js";
export interface Standing {
    likes?: OwnEvent;
    stars?: OwnEvent;
}
export declare function standingOf(rec: Recommender, item: string): Promise<Standing>;
