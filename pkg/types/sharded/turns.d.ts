export declare class Turns {
    #private;
    /** Starts `call` after the earlier ones have started, `arrival` has come and `prepare` has run. */
    take<T>(call: () => Promise<T>, prepare?: () => Promise<void>, arrival?: Promise<unknown>): Promise<T>;
    /** Has the calls that wait for a shard go on without it. */
    hurry(): void;
}
