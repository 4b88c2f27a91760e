import type { CommonFile, ShardedEngine } from "wasm:shards";
import type { Build, withBuild } from "../manifest.js";
import type { Rows } from "../store/records.js";
/** The classes of one wasm file, which take no other's objects. */
export interface Bindings<Engine = ShardedEngine> {
    CommonFile: typeof CommonFile;
    ShardedEngine: new (...args: ConstructorParameters<typeof ShardedEngine>) => Engine;
}
export declare function readCommon({ CommonFile }: Bindings<unknown>, file: Uint8Array): Promise<CommonFile>;
export interface Running {
    bindings: Bindings;
    engine: ShardedEngine;
    file: Uint8Array;
}
export declare class Fetcher {
    #private;
    constructor(running: Running, build: Build, withLatest: typeof withBuild, report: (error: unknown) => void);
    /** Resolves once each of the items' rows has come, or its failure has been reported. */
    fetch(ids: string[]): Promise<unknown>;
    /** The newest first. */
    rows(): Rows[];
    hasRowOf(id: string): boolean;
}
