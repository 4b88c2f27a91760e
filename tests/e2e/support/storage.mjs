// Looks at a page's storage directly, without hushrec.

import { readFileSync } from "node:fs";
import { inPage } from "./browser.mjs";

/** Visitors hold data like these files, so they never change. A new format gets new files beside them. */
export const frozen = (name) => JSON.parse(readFileSync(new URL(`../frozen/${name}.json`, import.meta.url)));

/** Creates a database with these records. Run it in the page. A `model` is given in base64. */
export async function plantDatabase({ name, version, store, records }) {
  if (records.model) records.model = Uint8Array.from(atob(records.model), (byte) => byte.charCodeAt(0));
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    const created = request.result.createObjectStore(store);
    for (const [key, value] of Object.entries(records)) created.put(value, key);
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
}

/**
 * All that the origin stores: the records of each database that has any, web storage, caches and cookies.
 * The time of the last erasure, which every erasure leaves, is not among it; erasing.test.mjs looks at that.
 */
export function everythingStored(driver) {
  return inPage(driver, async () => {
    const done = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const stored = {};
    for (const { name } of await indexedDB.databases()) {
      const db = await done(indexedDB.open(name));
      for (const storeName of db.objectStoreNames) {
        const store = db.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        keys.forEach((key, index) => {
          stored[name] = { ...stored[name], [key]: values[index] };
        });
      }
      db.close();
    }
    if (sessionStorage.length) stored.session = { ...sessionStorage };
    const { "hushrec-erased": _, ...local } = { ...localStorage };
    if (Object.keys(local).length) stored.local = local;
    if (document.cookie) stored.cookie = document.cookie;
    if ((await caches.keys()).length) stored.caches = await caches.keys();
    return stored;
  });
}

/** In the page: makes each write to IndexedDB fail as on a full disk, until the global `makeRoom()` is called. */
export function fillDisk() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
  globalThis.makeRoom = () => void Object.assign(IDBObjectStore.prototype, { put });
}

/** A script for a page's head. It notes each use of any storage in the global `touched`. */
export const SPY = `<script>
  window.touched = [];
  for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
    const real = window[name];
    Object.defineProperty(window, name, { get: () => touched.push(name) && real });
  }
  Object.defineProperty(document, "cookie", { get: () => touched.push("cookie") && "", set: () => touched.push("cookie") });
</script>`;
