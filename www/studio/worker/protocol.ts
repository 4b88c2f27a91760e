// What the page and its workers say to each other.

import type { Question } from "../types.js";
import type { methods } from "./methods.js";

export type Methods = typeof methods;

export interface Progress {
  label: string;
  /** From 0 to 1. */
  done: number;
}

/** The first request brings the compiled command line. */
export type Request = { module: WebAssembly.Module } | { id: number; method: keyof Methods; args: unknown[] };

export type Message =
  | { progress: Progress }
  | { id: number; value: unknown }
  | { id: number; question: Question }
  /** The wasm instance cannot be used again. */
  | { crash: string };
