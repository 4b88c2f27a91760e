import {
  engineCall,
  expected
} from "./chunk-AGR7BFPG.js";

// www/src/recommender/events.ts
var OPINIONS = ["like", "dislike", "rate"];
var idOf = (id) => Number.isSafeInteger(id) ? `${id}` : id;
function checkedId(given, field) {
  const id = idOf(given);
  if (typeof id === "string" && id) return id;
  throw expected(field, "a string that is not empty");
}
var givenFields = (object) => Object.entries(object).filter(([, value]) => value != null);
function checkedEvent(engine, given, path = "") {
  const { item, type, value, time, context, user, session, ...rest } = Object(given);
  const fields = {
    item: idOf(item),
    type: type ?? "view",
    value,
    time: time == null || typeof time === "number" ? time : new Date(time).getTime(),
    context,
    user: idOf(user),
    session: idOf(session),
    ...rest
  };
  engineCall(() => engine.checkEvent(fields, path));
  const conditions = givenFields(context ?? {}).sort();
  fields.context = conditions[0] && Object.fromEntries(conditions);
  fields.reading &&= { ...fields.reading };
  return Object.fromEntries(givenFields(fields));
}
var isOwn = (event) => event.user === void 0 && event.session === void 0;
var dated = (event) => ({ ...event, time: event.time ?? Date.now() });

export {
  OPINIONS,
  checkedId,
  checkedEvent,
  isOwn,
  dated
};
