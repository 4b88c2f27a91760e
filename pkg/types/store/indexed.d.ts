import type { Backend } from "./records.js";
export declare function deleteDatabase(name: string): Promise<void>;
export declare function indexed(name: string): Backend;
