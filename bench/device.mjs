// Times import, training and ranking in Chromium, and the longest that the page went without a turn.
//
//   node bench/device.mjs u.data     # MovieLens 100K: user, item, rating and seconds, split by tabs

import { readFileSync } from "node:fs";
import { inPage, launch } from "../tests/e2e/support/browser.mjs";
import { builtSite, visit } from "../tests/e2e/support/fixtures.mjs";

async function measure(algorithms) {
  const rows = (await (await fetch("/ratings.tsv")).text()).trim().split("\n");
  const events = rows.map((row) => {
    const [user, item, value, time] = row.split("\t");
    return { user, item, type: "rate", value: Number(value), time: time * 1000 };
  });
  const table = {};
  async function timed(name, work) {
    let [last, pause] = [performance.now(), 0];
    const tick = () => ([last, pause] = [performance.now(), Math.max(pause, performance.now() - last)]);
    const [ticker, start] = [setInterval(tick), performance.now()];
    await work();
    tick();
    clearInterval(ticker);
    table[name] = { ms: Math.round(last - start), "longest pause, ms": Math.round(pause) };
  }
  await timed(`import ${events.length}`, () => rec.import(events));
  for (const { item, type, value } of events.filter(({ user }) => user === events[0].user)) {
    await rec.track(item, { type, value });
  }
  for (const algorithm of algorithms) {
    await timed(`${algorithm}: train`, () => rec.train({ algorithm }));
    await timed(`${algorithm}: first list`, () => rec.recommend());
    await timed(`${algorithm}: next list`, () => rec.recommend());
  }
  return table;
}

const cleanUps = [];
const driver = await launch();
try {
  const site = builtSite({ pages: { "ratings.tsv": readFileSync(process.argv[2]) } });
  await visit({ after: (cleanUp) => cleanUps.push(cleanUp) }, driver, site, {});
  console.table(
    await inPage(driver, measure, ["item-knn", "user-knn", "svd", "session-knn", "sequential-rules", "auto"]),
  );
} finally {
  await driver.quit();
  for (const cleanUp of cleanUps) cleanUp();
}
