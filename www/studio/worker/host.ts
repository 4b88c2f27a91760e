// What `cli.wasm` imports in the studio: the owner's files, and an output folder in memory.
// `src/cli/wasm/host.rs` declares the other side.

import { type Files, plain, segments } from "../lib/paths.js";
import type { Message } from "./protocol.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
/** The files of the runtime, from the studio's folder. The bundler fills it in. */
declare const RUNTIME_PATHS: string[];

const CHUNK_BYTES = 4 << 20;
const PROGRESS_MILLISECONDS = 100;

let files: Files = new Map();
/** The names in each folder, made when first asked for. */
let folders: Map<string, Set<string>> | undefined;
let runtime = new Map<string, Uint8Array>();
const opened = new Map<number, { rest: Blob; chunk: Uint8Array }>();
let lastHandle = 0;
let lastProgress = { label: "", time: 0 };

/** Makes these the only files there are. What is written goes into the same map. */
export function mount(given: Files): void {
  [files, folders] = [given, undefined];
}

/** The wasm reads synchronously, so the files that it will copy into a folder are fetched beforehand. */
export async function fetchRuntime(): Promise<void> {
  const fetched = async (path: string): Promise<[string, Uint8Array]> => {
    const response = await fetch(path).catch(() => undefined);
    if (!response?.ok)
      throw { message: `${path} cannot be fetched; check that the studio is still being served` };
    return [path, new Uint8Array(await response.arrayBuffer())];
  };
  if (runtime.size === 0) runtime = new Map(await Promise.all(RUNTIME_PATHS.map(fetched)));
}

export const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

function found<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw { code: "ENOENT", message: "there is no such file" };
  return thing;
}

const blobAt = (path: string) => found(files.get(plain(path)));

export const size = (path: string) => blobAt(path).size;
export const cores = () => 1;
export const realPath = (path: string) => path;
export const close = (handle: number) => void opened.delete(handle);
export const packageFile = (path: string) => found(runtime.get(path));

export const runtimePaths = () => [...runtime.keys()].map((path) => path.slice("site/".length));

export function open(path: string): number {
  opened.set(++lastHandle, { rest: blobAt(path), chunk: new Uint8Array() });
  return lastHandle;
}

export function read(handle: number, buffer: Uint8Array): number {
  const file = found(opened.get(handle));
  if (file.chunk.length === 0 && file.rest.size > 0) {
    [file.chunk, file.rest] = [bytesOf(file.rest.slice(0, CHUNK_BYTES)), file.rest.slice(CHUNK_BYTES)];
  }
  const part = file.chunk.subarray(0, buffer.length);
  buffer.set(part);
  file.chunk = file.chunk.subarray(part.length);
  return part.length;
}

export function list(path: string): string[] {
  if (!folders) {
    folders = new Map();
    for (const names of [...files.keys()].map(segments)) {
      for (const [depth, name] of names.entries()) {
        const folder = names.slice(0, depth).join("/");
        folders.set(
          folder,
          (folders.get(folder) ?? new Set<string>()).add(depth < names.length - 1 ? `${name}/` : name),
        );
      }
    }
  }
  return [...found(folders.get(plain(path)))];
}

export function write(path: string, bytes: Uint8Array): void {
  // A blob takes no view of a shared memory.
  mount(files.set(plain(path), new Blob([bytes.slice()])));
}

export function remove(path: string): void {
  files.delete(plain(path));
  mount(files);
}

export function rename(from: string, to: string): void {
  files.set(plain(to), blobAt(from));
  remove(from);
}

export function progress(json: string, label: string): void {
  const { done } = JSON.parse(json);
  const time = performance.now();
  if (label === lastProgress.label && done > 0 && time - lastProgress.time < PROGRESS_MILLISECONDS) return;
  lastProgress = { label, time };
  postMessage({ progress: { label, done } } satisfies Message);
}

/** Only the command needs these, or a build that shares its folder with another. */
function unavailable(): never {
  throw new Error("the studio's worker has no terminal, listener or lock to wait for");
}

export {
  unavailable as isTerminal,
  unavailable as print,
  unavailable as serve,
  unavailable as sleep,
  unavailable as startWorker,
  unavailable as studioPaths,
};
