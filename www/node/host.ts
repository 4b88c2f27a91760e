// What the wasm command line imports to reach the machine. `src/wasm/cli.rs` declares the other side.

import fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { isatty } from "node:tty";

export { serve } from "./serve.js";

const STDIN = 0;
const STDERR = 2;
const packaged = (path: string) => new URL(path, import.meta.url);

/** The command line reads and writes in step, but Node may have been handed a pipe that does not block. */
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export const open = (path: string) => (path === "-" ? STDIN : fs.openSync(path, "r"));
export const read = (file: number, buffer: Uint8Array) => blocking(() => fs.readSync(file, buffer));
export const size = (path: string) => fs.statSync(path).size;
export const rename = (from: string, to: string) => fs.renameSync(from, to);
export const remove = (path: string) => fs.unlinkSync(path);
export const isTerminal = () => isatty(STDERR);

/** Here the command line draws its own bars. */
export function progress(): void {}

export function close(file: number): void {
  if (file !== STDIN) fs.closeSync(file);
}

export function list(path: string): string[] {
  return fs.readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return `${entry.name}/`;
    const isFile = entry.isFile() || fs.statSync(join(path, entry.name), { throwIfNoEntry: false })?.isFile();
    return isFile ? entry.name : [];
  });
}

export function write(path: string, bytes: Uint8Array): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, bytes);
}

export function print(file: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; )
    written += blocking(() => fs.writeSync(file, bytes, written));
}

export function packagePaths(folder: string): string[] {
  const paths = fs.readdirSync(packaged(folder), { recursive: true, encoding: "utf8" });
  return paths
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => fs.statSync(packaged(folder + path)).isFile());
}

export const packageFile = (path: string) => fs.readFileSync(packaged(path));
