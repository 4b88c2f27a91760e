// Everything that the visitor can take along, as plain data.

import type { Export } from "../types.js";
import { readEverything } from "./records.js";
import { readReports } from "./reports.js";
import type { Store } from "./store.js";

export function readExport(store: Store): Promise<Export> {
  const empty: Export = { format: "hushrec-history", version: 1, events: [] };
  return store.read(async (tx) => {
    const contents = { ...empty, events: await readEverything(tx) };
    for (const key of ["impressions", "profiles", "tallies", "interviews"] as const) {
      const list = await tx.get(key);
      if (list?.[0]) Object.assign(contents, { [key]: list });
    }
    const reports = readReports(store);
    return reports.gathered || reports.sent[0] ? { ...contents, reports } : contents;
  }, empty);
}
