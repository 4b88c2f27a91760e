import type { Recommender } from "../types.js";
export declare const claim: Recommender["claim"];
