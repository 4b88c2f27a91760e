// Checks events before they are stored, so that the store never holds one that the engine refuses.

import { expected, HushrecError, refuseUnknown } from "./errors.js";
import type { Export, ImportedEvent, OwnEvent, StoredEvent } from "./types.js";

const FIELDS = ["item", "user", "session", "type", "value", "time", "count"];

/** The types of which an item's latest replaces the ones before. */
export const OPINIONS: readonly string[] = ["like", "dislike", "rate"];

export function checkedId(id: unknown, field: string): string {
  if ((typeof id === "string" && id !== "") || Number.isSafeInteger(id)) return String(id);
  throw expected(field, "a string that is not empty");
}

export function checkedEvent(event: ImportedEvent, prefix = ""): StoredEvent {
  if (typeof event !== "object" || event === null) throw expected(`${prefix}item`, "a field of an object");
  refuseUnknown(event, FIELDS, prefix);
  const stored: StoredEvent = { item: checkedId(event.item, `${prefix}item`), type: event.type ?? "view" };
  if (typeof stored.type !== "string" || !stored.type)
    throw expected(`${prefix}type`, 'a name such as "like"');
  if (event.value != null || stored.type === "rate") {
    if (!Number.isFinite(event.value)) throw expected(`${prefix}value`, "a number");
    stored.value = event.value;
  }
  if (event.time != null) {
    stored.time = typeof event.time === "number" ? event.time : new Date(event.time).getTime();
    if (!Number.isFinite(stored.time)) throw expected(`${prefix}time`, "a date or milliseconds since 1970");
  }
  if (event.user != null) stored.user = checkedId(event.user, `${prefix}user`);
  if (event.session != null) stored.session = checkedId(event.session, `${prefix}session`);
  if (event.count != null) {
    if (!(Number.isSafeInteger(event.count) && event.count > 0 && stored.type === "view" && isOwn(stored)))
      throw expected(`${prefix}count`, "a whole number above 0, on one of the visitor's own views");
    stored.count = event.count;
  }
  return stored;
}

export function isOwn(event: StoredEvent): boolean {
  return event.user === undefined && event.session === undefined;
}

export function dated(event: StoredEvent): OwnEvent {
  return { ...event, time: event.time ?? Date.now() };
}

/** The events of a list or of an export. */
export function eventsOf(source: Iterable<ImportedEvent> | Export): Iterable<ImportedEvent> {
  if (typeof source === "object" && source !== null) {
    if (Symbol.iterator in source) return source;
    if (source.format === "hushrec-history" && Array.isArray(source.events)) {
      if (source.version === 1) return source.events;
      throw new HushrecError("input", "this export comes from a newer hushrec; update hushrec to import it");
    }
  }
  throw expected("events", "a list of events, or what export() returned");
}
