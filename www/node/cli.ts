#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { initSync, run } from "wasm:cli";

initSync({ module: readFileSync(new URL("cli.wasm", import.meta.url)) });
process.exitCode = run(process.argv.slice(2));
