// Turns a caller's event into the form that is stored. The engine alone decides whether it is valid, so the store
// never holds an event that a query or a training would refuse.

import type { Engine } from "../engine/load.js";
import { engineCall, expected } from "../errors.js";
import type { ImportedEvent, OwnEvent, StoredEvent } from "../types.js";

/** The types that `withdraw()` takes back by default, and that the elements show as the visitor's opinion. */
export const OPINIONS: readonly string[] = ["like", "dislike", "rate"];

/** Ids may be given as whole numbers. */
const idOf = (id: unknown) => (Number.isSafeInteger(id) ? `${id}` : id);

export function checkedId(given: unknown, field: string): string {
  const id = idOf(given);
  if (typeof id === "string" && id) return id;
  throw expected(field, "a string that is not empty");
}

const givenFields = (object: object) => Object.entries(object).filter(([, value]) => value != null);

/** `path` says in an error where the event is, as in `events[3].`. */
export function checkedEvent(engine: Engine, given: ImportedEvent, path = ""): StoredEvent {
  const { item, type, value, time, context, user, session, ...rest } = Object(given) as ImportedEvent;
  const fields = {
    item: idOf(item),
    type: type ?? "view",
    value,
    time: time == null || typeof time === "number" ? time : new Date(time).getTime(),
    context,
    user: idOf(user),
    session: idOf(session),
    ...rest,
  };
  engineCall(() => engine.checkEvent(fields, path));
  // Sorted, so that two events with the same context compare as equal.
  const conditions = givenFields(context ?? {}).sort();
  fields.context = conditions[0] && Object.fromEntries(conditions);
  // A copy, since the caller may go on counting in their own object.
  fields.reading &&= { ...fields.reading };
  return Object.fromEntries(givenFields(fields)) as StoredEvent;
}

/** Whether an event is the visitor's own, and not someone else's that was imported to train on. */
export const isOwn = (event: StoredEvent) => event.user === undefined && event.session === undefined;

export const dated = (event: StoredEvent): OwnEvent => ({ ...event, time: event.time ?? Date.now() });
