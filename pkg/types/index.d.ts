export type { AlgorithmName, AlgorithmOptions } from "./algorithms.js";
export type { Recommender } from "./api.js";
export { defineElements } from "./elements/define.js";
export type * from "./elements/types.js";
export { type ErrorCode, HushrecError, type StorageReason } from "./errors.js";
export type * from "./evaluation.js";
export { open } from "./open.js";
export type * from "./types.js";
