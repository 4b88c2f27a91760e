import type { ShardedEngine } from "wasm:shards";
import type { Build, withBuild } from "../manifest.js";
import type { Rows } from "../store/records.js";
export declare class Fetcher {
    #private;
    constructor(engine: ShardedEngine, build: Build, withLatest: typeof withBuild, report: (error: unknown) => void);
    /** Resolves once each of the items' rows has come, or its failure has been reported. */
    fetch(ids: string[]): Promise<unknown>;
    /** The newest first. */
    rows(): Rows[];
    hasRowOf(id: string): boolean;
}
