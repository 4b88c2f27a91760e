// Checks events before they are stored, so that the store never holds one that the engine refuses.

import { expected, HushrecError } from "./errors.js";
import type { Export, ImportedEvent, OwnEvent, StoredEvent } from "./types.js";

const FIELDS = ["item", "user", "session", "type", "value", "time"];

export function checkedId(id: unknown, field: string): string {
  if ((typeof id === "string" && id !== "") || Number.isSafeInteger(id)) return String(id);
  throw expected(field, "a string that is not empty");
}

export function checkedEvent(event: ImportedEvent, prefix = ""): StoredEvent {
  if (typeof event !== "object" || event === null) throw expected(`${prefix}item`, "a field of an object");
  for (const field in event) {
    if (!FIELDS.includes(field)) {
      throw new HushrecError("input", `\`${prefix}${field}\` is not known here; use ${FIELDS.join(", ")}`);
    }
  }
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

/** `incoming` without the events that `stored` has too. Two alike stay two if only one is stored. */
export function notYetStored<T extends StoredEvent>(incoming: T[], stored: StoredEvent[]): T[] {
  if (stored.length === 0) return incoming;
  const key = (event: StoredEvent) =>
    JSON.stringify([event.item, event.user, event.session, event.type, event.value, event.time]);
  const copies = new Map<string, number>();
  for (const known of stored.map(key)) copies.set(known, (copies.get(known) ?? 0) + 1);
  return incoming.filter((event) => {
    const known = key(event);
    const left = copies.get(known) ?? 0;
    if (left > 0) copies.set(known, left - 1);
    return left === 0;
  });
}
