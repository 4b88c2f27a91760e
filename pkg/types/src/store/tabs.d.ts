import { type Scope } from "../page-state.js";
type Message = "erased" | "resumed" | "withdrawn" | "regranted" | "changed" | "added";
/** `time` goes with `erased` and `resumed`. */
export declare function tell(message: Message, scope: Scope, time?: number): void;
/** Call it before anything is fetched, so that a page that is still loading misses nothing. */
export declare function listen(): void;
export {};
