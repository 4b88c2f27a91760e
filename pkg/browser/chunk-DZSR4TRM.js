import {
  readReports
} from "./chunk-VFXFI45L.js";
import {
  sendsGpc,
  withheld
} from "./chunk-L34WJL7I.js";

// www/src/reports/mechanism.ts
var ANSWERS = {
  use: ["none", "seen", "clicked"],
  kind: ["none", "for-you", "related", "next", "together", "because", "trending", "recent", "other"],
  winner: ["none", "first", "second"]
};
var FORMAT = "hushrec1";
var secureRandom = () => {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return Number(bits >> 11n) / 2 ** 53;
};
var withList = (gathered, key, kind) => key < (gathered.list?.key ?? 1) ? { ...gathered, list: { key, kind, clicked: false } } : gathered;
var withClick = (gathered, key) => key === gathered.list?.key ? { ...gathered, list: { ...gathered.list, clicked: true } } : gathered;
var leadIn = (gathered, name) => gathered?.comparison && gathered.comparison.name === name ? gathered.comparison.lead : 0;
var withChoice = (gathered, name, isFirstSide) => ({
  ...gathered,
  comparison: { name, lead: leadIn(gathered, name) + (isFirstSide ? 1 : -1) }
});
function trueAnswers(gathered, comparison) {
  const [list, lead] = [gathered?.list, leadIn(gathered, comparison)];
  return {
    use: list?.clicked ? "clicked" : list ? "seen" : "none",
    kind: list?.clicked ? list.kind : "none",
    winner: lead > 0 ? "first" : lead < 0 ? "second" : "none"
  };
}
function drawQuestion({ comparison }, random) {
  if (comparison && random() < 1 / 2) return "winner";
  return random() < 2 / 3 ? "use" : "kind";
}
function drawReport(settings, gathered, random = secureRandom) {
  const { epsilon, comparison } = settings;
  const question = drawQuestion(settings, random);
  const answers = ANSWERS[question];
  const truth = trueAnswers(gathered, comparison)[question];
  const isKept = random() < Math.expm1(epsilon) / (Math.expm1(epsilon) + answers.length);
  const other = answers[Math.floor(random() * answers.length)];
  const answer = isKept && answers.includes(truth) ? truth : other;
  return [FORMAT, epsilon, question, answer, ...question === "winner" ? [comparison] : []].join("_");
}
function parseReport(value) {
  const [, , question, answer] = value.split("_");
  return { question, answer };
}

// www/src/reports/status.ts
var withheldByPage = () => sendsGpc() ? "gpc" : withheld();
async function withheldByVisitor(tx) {
  const [reporting, paused] = await Promise.all([tx.get("reporting"), tx.get("paused")]);
  return reporting?.off ? "off" : paused ? "paused" : null;
}
async function readStatus(store, settings) {
  const reason = withheldByPage() ?? await store.read(withheldByVisitor, null);
  return { ...settings, withheld: reason, ...readReports(store) };
}

export {
  secureRandom,
  withList,
  withClick,
  withChoice,
  trueAnswers,
  drawReport,
  parseReport,
  withheldByPage,
  withheldByVisitor,
  readStatus
};
