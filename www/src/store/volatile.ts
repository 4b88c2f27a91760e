// Records that end with the tab or with the page.

import type { StorageReason } from "../errors.js";
import { storageError } from "./faults.js";
import type { Backend, Records } from "./records.js";

type Contents = Partial<Records>;

let queue: Promise<unknown> = Promise.resolve();

/** Transactions take turns, and each works on a copy that is saved only at its end. */
function backend(load: () => Contents, save: (contents: Contents) => void): Backend {
  return (mode, work) => {
    const turn = queue.then(async () => {
      let reason: StorageReason = "unavailable";
      try {
        const copy = new Map<string, unknown>(Object.entries(load()));
        reason = "failed";
        const result = await work({
          get: async <Key extends keyof Records>(key: Key) => structuredClone(copy.get(key)) as Records[Key],
          set: async (key, value) => (value === undefined ? copy.delete(key) : copy.set(key, value)),
          clear: async () => copy.clear(),
        });
        if (mode === "readwrite") save(Object.fromEntries(copy) as Contents);
        return result;
      } catch (error) {
        throw storageError(reason, error);
      }
    });
    queue = turn.catch(() => {});
    return turn;
  };
}

const memories = new Map<string, Contents>();
const forgetAll = () => memories.clear();

export function memory(name: string): Backend {
  // In WebKit, a page in the back/forward cache does not hear of an erasure.
  addEventListener("pagehide", forgetAll);
  return backend(
    () => memories.get(name) ?? {},
    (contents) => memories.set(name, contents),
  );
}

const VERSION = 1;

/** One entry holds all records, since only a single write is all or nothing there. */
export function session(name: string): Backend {
  return backend(
    () => {
      const { version = VERSION, model, ...rest } = JSON.parse(sessionStorage.getItem(name) ?? "{}");
      if (version > VERSION) throw storageError("newer");
      return model ? { ...rest, model: Uint8Array.from(atob(model), (byte) => byte.charCodeAt(0)) } : rest;
    },
    (contents) => {
      if (!Object.keys(contents).length) return sessionStorage.removeItem(name);
      const bytes = contents.model;
      const model = bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      sessionStorage.setItem(name, JSON.stringify({ ...contents, model, version: VERSION }));
    },
  );
}
