// Generates the visits that the demo's models learn from. No real person is behind any of them.

import { seeded } from "./random.mjs";

export const READERS = 500;
const SECOND = 1000;
const DAY = 86_400 * SECOND;
const FIRST_DAY = Date.UTC(2026, 2, 1);

const sharedTags = (tags, guide) => guide.tags.filter((tag) => tags.includes(tag)).length;

/** Gives how well a guide suits a new reader, from 0 to 1: a home section, and tags that cross sections. */
function newTaste(guides, random) {
  const home = random.pick(guides);
  const tags = [...home.tags, random.pick(random.pick(guides).tags)];
  return (guide) => Math.min(1, (guide.section === home.section ? 0.5 : 0) + 0.25 * sharedTags(tags, guide));
}

/** How much likelier `guide` is to be opened straight after `last`. */
function pull(last, guide) {
  if (!last) return 1;
  const isSequel = guide.section === last.section && guide.position === last.position + 1;
  return 1 + 3 * sharedTags(last.tags, guide) ** 2 + (isSequel ? 8 : 0);
}

/** What a reader says about a guide, if anything. */
function opinion(fit, appeal, random) {
  const stars = Math.max(1, Math.min(5, Math.round(1 + 3 * fit + appeal + 1.4 * (random.next() - 0.3))));
  const chance = random.next();
  if (chance < 0.35) return { type: "rate", value: stars };
  if (chance < 0.55 && stars >= 4) return { type: "like" };
  if (chance < 0.55 && stars === 1) return { type: "dislike" };
  return undefined;
}

function* eventsOfReader(user, guides, appeal, random) {
  const fit = newTaste(guides, random);
  const unread = new Set(guides);
  let time = FIRST_DAY + random.between(0, 80 * 86_400) * SECOND;
  for (let visit = 1, visits = random.between(1, 4); visit <= visits; visit++) {
    const session = `${user}-${visit}`;
    let last;
    for (let pages = random.between(2, 6); pages > 0; pages--) {
      const interest = (guide) => (0.03 + fit(guide) ** 2) * (0.5 + appeal.get(guide)) * pull(last, guide);
      last = random.weighted([...unread], interest);
      unread.delete(last);
      yield { user, session, item: last.id, type: "view", time };
      time += random.between(40, 240) * SECOND;
      const said = opinion(fit(last), appeal.get(last), random);
      if (said) yield { user, session, item: last.id, ...said, time };
      time += random.between(2, 10) * SECOND;
    }
    time += random.between(1, 12) * DAY;
  }
}

/** Events for `hushrec build` and `rec.import()`, oldest first. */
export function generateVisits(guides) {
  const random = seeded("visits");
  const appeal = new Map(guides.map((guide) => [guide, random.next()]));
  return Array.from({ length: READERS }, (_, index) => `generated-${index + 1}`)
    .flatMap((user) => [...eventsOfReader(user, guides, appeal, random)])
    .sort((a, b) => a.time - b.time)
    .map((event) => ({ ...event, time: new Date(event.time).toISOString() }));
}
