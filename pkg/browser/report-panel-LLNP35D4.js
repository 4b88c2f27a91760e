import {
  ago,
  amountOf
} from "./chunk-WEAROC7T.js";
import {
  button,
  setEnabled
} from "./chunk-W4BKU7JW.js";
import {
  REPORT_STRINGS
} from "./chunk-6LXFKRXR.js";
import {
  loadReportStrings
} from "./chunk-WGTNJLQN.js";
import "./chunk-ACXA26IE.js";
import {
  nameControl,
  quoted,
  stringsOf
} from "./chunk-W3VWRJGW.js";
import {
  parseReport,
  readStatus,
  trueAnswers
} from "./chunk-DZSR4TRM.js";
import {
  allowReports
} from "./chunk-VFXFI45L.js";
import {
  adopt,
  create
} from "./chunk-4POCYI6M.js";
import "./chunk-CTA7MXEE.js";
import "./chunk-L34WJL7I.js";
import "./chunk-KSVWHZ7E.js";
import "./chunk-JWN5Z4RV.js";
import "./chunk-MTORXEOI.js";
import "./chunk-SWDVN2JL.js";
import "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/report-panel/style.ts
var REPORT_STYLE = "[part=reports]{display:grid;grid-template-columns:1fr auto;align-items:center;gap:.4em .75em;padding-block:.75em;border-block-end:1px solid var(--_line);overflow-wrap:anywhere}[part=report-state]{font-weight:600}[part=reports]>:nth-child(n+3){grid-column:1 / -1}[part=report]{font-size:.875em}.panel:has([part=search]:not(:placeholder-shown)) [part=reports]{display:none}[part=reports]~.empty{padding-block:.75em}";

// www/src/elements/report-panel/index.ts
var STATES = {
  gpc: "report-gpc",
  consent: "report-held",
  paused: "report-held",
  off: "report-off"
};
function inWords(question, answer, translate) {
  if (answer === "none")
    return translate(
      { use: "report-unseen", kind: "report-unclicked", winner: "report-tie" }[question]
    );
  if (answer === "seen" || answer === "clicked") return translate(`report-${answer}`);
  if (question === "kind") return translate("report-kind", { kind: quoted(answer) });
  return translate("report-winner", { number: answer === "first" ? 1 : 2 });
}
function linesOf({ sent, gathered, comparison }, translate, element) {
  const line = (text, title) => create("p", { part: "report", title }, text);
  const sentLines = [...sent].reverse().map(({ time, value }) => {
    const { question, answer } = parseReport(value);
    const words = { when: ago(time, element), answer: inWords(question, answer, translate) };
    return line(translate("report-sent", words), value);
  });
  const { use, winner } = trueAnswers(gathered, comparison);
  const noted = [
    ["use", use],
    ["winner", winner]
  ].filter(([, answer]) => answer !== "none").map(
    ([question, answer]) => line(translate("report-noted", { answer: inWords(question, answer, translate) }))
  );
  return [...sentLines, ...noted];
}
function newSection() {
  const state = create("p", { part: "report-state", role: "status" });
  const toggle = button("report-toggle", () => parts.onToggle());
  const parts = { section: create("div", { part: "reports" }, state, toggle), state, toggle, onToggle() {
  } };
  return parts;
}
var sections = /* @__PURE__ */ new WeakMap();
var prepare = async (element, page, settings) => {
  const translation = await loadReportStrings(element, page);
  const parts = sections.get(element) ?? newSection();
  sections.set(element, parts);
  if (element.shadowRoot) adopt(element.shadowRoot, REPORT_STYLE);
  return async (act) => {
    const store = page.recommenders.store(element);
    if (store.policy.storage !== "local") return {};
    const status = await readStatus(store, settings);
    const translate = stringsOf(element, REPORT_STRINGS, translation ?? {});
    const { section, state, toggle } = parts;
    const { withheld } = status;
    const isOff = withheld === "off";
    const summary = translate(withheld ? STATES[withheld] : "report-on");
    if (summary.textContent !== state.textContent) state.replaceChildren(summary);
    const label = translate(isOff ? "report-turn-on" : "report-turn-off");
    nameControl(toggle, label, `${summary.textContent}`).replaceChildren(label);
    toggle.hidden = withheld === "gpc";
    setEnabled(toggle, withheld !== "consent");
    parts.onToggle = () => act({ action: isOff ? "reports-on" : "reports-off" }, () => allowReports(store, isOff));
    const what = translate("report-what", { duration: amountOf(settings.days, "day", element) });
    while (toggle.nextSibling) toggle.nextSibling.remove();
    section.append(create("p", { class: "muted" }, what), ...linesOf(status, translate, element));
    return { section, about: !withheld || withheld === "paused" ? translate("report-about") : void 0 };
  };
};
export {
  prepare
};
