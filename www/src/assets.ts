// Where hushrec's own files are, and how files are fetched.

import { type ErrorCode, HushrecError, typed } from "./errors.js";

// The build writes content-hashed paths in their place, which bundlers then find and copy.
declare const ENGINE_PATH: string;
declare const TRAINER_PATH: string;
declare const WORKER_PATH: string;

export const engineUrl = () => new URL(ENGINE_PATH, import.meta.url);
export const trainerUrl = () => new URL(TRAINER_PATH, import.meta.url);
export const workerUrl = () => new URL(WORKER_PATH, import.meta.url);

export async function download(
  url: URL,
  code: ErrorCode,
  cache?: RequestCache,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok)
      throw new HushrecError(code, `${url} answered ${response.status}; check that it was deployed`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw typed(error, code, `${url} cannot be fetched`);
  }
}
