#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { hasPanicked, initSync, run } from "wasm:cli";

const OUT_OF_MEMORY =
  "error: the input needs more memory than WebAssembly has, which is at most 4 GB; " +
  "use the native binary (see docs/large-logs.md), or give it less";

initSync({ module: readFileSync(new URL("cli.wasm", import.meta.url)) });
try {
  process.exitCode = run(process.argv.slice(2));
} catch (error) {
  // Rust can only trap when an allocation fails, so the message has to come from here.
  const isAbort = error instanceof WebAssembly.RuntimeError && error.message === "unreachable";
  if (!isAbort || hasPanicked()) throw error;
  console.error(OUT_OF_MEMORY);
  process.exitCode = 1;
}
