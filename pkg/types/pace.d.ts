/** Gives the page a turn if one is due. It takes a message, since a hidden tab holds timers back. */
export declare function pace(): Promise<void>;
/** Calls `step` until it has no more to do. */
export declare function inSteps(step: () => boolean): Promise<void>;
interface Ranking {
    predict(query: object, id: string): unknown;
    recommend(query: object): {
        items: {
            id: string;
        }[];
    };
}
/** A browser compiles wasm as it is first called. Each of these queries reaches further than the last. */
export declare function warmUp(engine: Ranking): Promise<void>;
export {};
