// Writes a generated log as CSV: interleaved sessions over a long-tailed catalogue, the same on every run.
//
//   node bench/generate-log.mjs FILE EVENTS [--items 1000000] [--users N]
//
// Items belong to topics. A step leads to one of the item's few sequels, elsewhere in its topic, back, or
// anywhere. What is popular drifts. With --users, half of the sessions belong to users, who have a topic.

import { closeSync, openSync, writeSync } from "node:fs";
import { parseArgs } from "node:util";

const TOPIC_SIZE = 100;
const SEQUELS = 4;
const OPEN_SESSIONS = 64;
/** The chance that a session ends after each event. */
const LEAVING = 0.2;
const FIRST_SECOND = 1_600_000_000;
const FLUSH_CHARACTERS = 1 << 16;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { items: { type: "string", default: "1000000" }, users: { type: "string", default: "0" } },
});
const [events, items, users] = [positionals[1], values.items, values.users].map(Number);
if (!(events >= 1 && items >= TOPIC_SIZE && users >= 0)) {
  console.error("usage: node bench/generate-log.mjs FILE EVENTS [--items N, from 100] [--users N]");
  process.exit(2);
}
const topics = Math.floor(items / TOPIC_SIZE);

/** A one-to-one mix of 32 bits, so that like items do not get like ids. */
function mix(number) {
  const once = Math.imul(number ^ (number >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

let draws = 0;
const random = () => mix(++draws | 0) / 2 ** 32;
const below = (end) => Math.floor(random() * end);
/** The chance of a rank falls as its 2/3 power. */
function longTailed(end) {
  const root = random();
  return Math.floor(end * root * root * root);
}

const within = (topic) => topic * TOPIC_SIZE + longTailed(TOPIC_SIZE);
const anywhere = (age) => within((longTailed(topics) + (random() < 0.1 ? Math.floor(age * 50) : 0)) % topics);

function nextItem({ item, before, user }, age) {
  if (item < 0) return user >= 0 && random() < 0.5 ? within(mix(user) % topics) : anywhere(age);
  const [choice, topic] = [random(), Math.floor(item / TOPIC_SIZE)];
  if (choice < 0.4) return topic * TOPIC_SIZE + (mix(item * SEQUELS + longTailed(SEQUELS)) % TOPIC_SIZE);
  if (choice < 0.75) return within(topic);
  return choice < 0.85 && before >= 0 ? before : anywhere(age);
}

const idOf = (number) => mix(number + 1).toString(36);
const itemIds = Array.from({ length: topics * TOPIC_SIZE }, (_, item) => idOf(item));

let sessions = 0;
function newSession() {
  const user = users > 0 && random() < 0.5 ? below(users) : -1;
  const owner = users > 0 ? `${user < 0 ? "" : `u${idOf(user)}`},` : "";
  return { prefix: `${owner}s${idOf(sessions++)},`, user, item: -1, before: -1 };
}

const file = openSync(positionals[0], "w");
const open = Array.from({ length: OPEN_SESSIONS }, newSession);
let text = `${users > 0 ? "user," : ""}session,item,time\n`;
for (let event = 0; event < events; event++) {
  const slot = below(OPEN_SESSIONS);
  const session = open[slot];
  const item = nextItem(session, event / events);
  session.before = session.item;
  session.item = item;
  text += `${session.prefix}${itemIds[item]},${FIRST_SECOND + event}\n`;
  if (random() < LEAVING) open[slot] = newSession();
  if (text.length > FLUSH_CHARACTERS || event === events - 1) {
    writeSync(file, text);
    text = "";
  }
}
closeSync(file);
