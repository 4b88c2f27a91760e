import {
  isOpinion
} from "./chunk-RKPJKIMQ.js";
import {
  CONTROL_STYLE,
  button,
  setEnabled
} from "./chunk-W4BKU7JW.js";
import {
  ONBOARD_STRINGS
} from "./chunk-I5OPHYAB.js";
import {
  hasImages,
  imageOf,
  pictureOf
} from "./chunk-25WN2MLL.js";
import {
  doublePressGuard
} from "./chunk-NAF7LXGW.js";
import "./chunk-ACXA26IE.js";
import {
  choiceOf,
  langOf,
  listOf,
  listed,
  nameControl,
  parsed,
  stringsOf,
  wholeNumberOf,
  wordingOf
} from "./chunk-W3VWRJGW.js";
import {
  adopt,
  create,
  emit,
  hasFocus,
  report
} from "./chunk-4POCYI6M.js";
import "./chunk-N76LS3WY.js";
import {
  withheld
} from "./chunk-L34WJL7I.js";
import "./chunk-KSVWHZ7E.js";
import "./chunk-SWDVN2JL.js";
import "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/onboard/card.ts
function subjectOf(card, element) {
  const title = create("p", { part: "title", class: "clamp" }, create("bdi", {}, card.title));
  const tags = create("bdi", {}, listed(card.attributes.tags ?? [], element));
  const text = create("div", {}, title, create("p", { part: "tags", class: "muted clamp" }, tags));
  const image = hasImages(element) && imageOf(card);
  return image ? [pictureOf(image), text] : [text];
}
function cardOf(element, translate, actions) {
  let asked;
  let drawn;
  const answers = ["like", "dislike", "skip"].map(
    (type) => button(type, () => asked && actions.answer(asked, type), translate(type))
  );
  const [back, finish] = [
    button("back", actions.undo, translate("back")),
    button("finish", actions.finish, translate("finish"))
  ];
  const more = button("continue", actions.resume, translate("continue"));
  for (const control of [...answers, back]) doublePressGuard()(control);
  [finish, more].forEach(doublePressGuard());
  const prompt = create("span", { part: "prompt" }, translate("question"));
  const progress = create("span", { part: "progress" });
  const bar = create("div", { part: "bar" });
  const subject = create("div", { class: "subject", role: "status", lang: langOf(element) ?? "" });
  const choices = create("div", { class: "answers" }, ...answers);
  const questionArea = create("div", { class: "question", tabindex: "-1" }, subject, choices);
  const node = create(
    "div",
    { part: "card", class: "card", role: "group" },
    create("p", { class: "row muted" }, prompt, progress),
    create("div", { class: "track" }, bar),
    questionArea,
    create("div", { class: "row" }, back, finish, more)
  );
  nameControl(node, translate("question"));
  function ending(isInformed) {
    const thanks = create(
      "p",
      { part: "thanks", class: "muted" },
      translate(isInformed ? "thanks" : "unanswered")
    );
    return [create("div", {}, create("p", { part: "finished" }, translate("finished")), thanks)];
  }
  function show({ question, answered, total, hasMore, canUndo, isInformed, isRecording }) {
    const focused = [...answers, finish, more].find(hasFocus);
    asked = question?.id;
    const content = JSON.stringify(asked ?? isInformed);
    if (content !== drawn)
      subject.replaceChildren(...question ? subjectOf(question, element) : ending(isInformed));
    drawn = content;
    progress.replaceChildren(translate("progress", { number: answered + (question ? 1 : 0), count: total }));
    bar.style.inlineSize = `${total && 100 * answered / total}%`;
    node.hidden = !total;
    prompt.style.visibility = question ? "" : "hidden";
    choices.hidden = finish.hidden = !question;
    more.hidden = !!question || !hasMore;
    for (const control of answers) setEnabled(control, isRecording);
    setEnabled(back, canUndo);
    if (focused?.closest("[hidden]")) questionArea.focus({ preventScroll: true });
  }
  return { node, show };
}

// www/src/elements/onboard/interests.ts
var SAMPLE = 50;
var MAX_CHIPS = 12;
var traitOf = (tag) => `tags=${tag}`;
async function usualTags(rec, options) {
  const items = await rec.ask({ ...options, history: [], count: SAMPLE });
  const counts = /* @__PURE__ */ new Map();
  for (const card of await Promise.all(items.map(({ id }) => rec.item(id)))) {
    for (const tag of new Set(card?.attributes.tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  const telling = [...counts].filter(([, count]) => count < items.length).sort((a, b) => b[1] - a[1]);
  return telling.slice(0, MAX_CHIPS).map(([tag]) => tag);
}
function chipsOf(tags, translate, toggle) {
  const chips = [...new Set(tags)].map((tag) => {
    const trait = traitOf(tag);
    const flip = () => toggle(trait, !control.part.contains("chosen"));
    const control = doublePressGuard()(button("chip", flip, create("bdi", {}, tag)));
    return { trait, control };
  });
  const node = create(
    "div",
    { part: "interests", role: "group", "aria-labelledby": "interests" },
    create("p", { part: "prompt", class: "prompt", id: "interests" }, translate("interests")),
    create("div", { class: "chips" }, ...chips.map(({ control }) => control))
  );
  node.hidden = !chips.length;
  function show(stated, isRecording) {
    for (const { trait, control } of chips) {
      control.setAttribute("aria-pressed", `${stated.has(trait)}`);
      control.part.toggle("chosen", stated.has(trait));
      setEnabled(control, isRecording || stated.has(trait));
    }
  }
  return { node, show };
}

// www/src/store/interviews.ts
var hasFinished = (store) => store.read(async (tx) => !!await tx.get("interviews"), false);
async function setFinished(store, isFinished) {
  if (withheld()) return false;
  store.lateConsent.noteUndo((tx) => tx.set("interviews", void 0));
  const isStored = await store.run("readwrite", async (tx) => {
    if (isFinished && await tx.get("paused")) return false;
    await tx.set("interviews", isFinished ? [{ time: Date.now() }] : void 0);
    return true;
  });
  if (isStored) store.announceChange();
  return isStored;
}

// www/src/elements/onboard/interview.ts
var Interview = class {
  #steps = [];
  /** Set where the end could not be stored. */
  #isFinished = false;
  /** All answers, and those of them that came before this set of questions. */
  #given = 0;
  #before = 0;
  #hadHistory = false;
  #wasOver = false;
  async progress(rec, store, options, count) {
    const [{ history }, { withheld: withheld2, paused }, isOver] = await Promise.all([
      rec.profile(),
      rec.status(),
      hasFinished(store)
    ]);
    this.#follow(history, isOver);
    const skipped = this.#steps.filter(({ type }) => type === "skip").map(({ id }) => id);
    this.#given = (/* @__PURE__ */ new Set([...history.filter(isOpinion).map(({ item }) => item), ...skipped])).size;
    this.#before = Math.min(this.#before, this.#given);
    const answered = Math.min(this.#given - this.#before, count);
    const coming = await rec.ask({ ...options, skipped, count: Math.max(1, count - answered) });
    const next = !isOver && !this.#isFinished && answered < count && coming[0];
    const stated = new Set(history.filter(({ type }) => type === "trait").map(({ item }) => item));
    return {
      question: next && await rec.item(next.id) || void 0,
      answered,
      total: Math.min(count, answered + coming.length),
      hasMore: coming.length > 0,
      canUndo: this.#steps.length > 0,
      isInformed: stated.size > 0 || history.some(isOpinion),
      stated,
      isRecording: !withheld2 && !paused
    };
  }
  /** What was erased or forgotten elsewhere is forgotten here too. */
  #follow(history, isOver) {
    if (this.#hadHistory && !history.length) [this.#steps, this.#isFinished] = [[], false];
    if (this.#wasOver && !isOver) this.#steps = [];
    [this.#hadHistory, this.#wasOver] = [history.length > 0, isOver];
    const isStored = ({ id, type }) => history.some((event) => event.item === id && event.type === type);
    this.#steps = this.#steps.filter((step) => step.type === "skip" || isStored(step));
  }
  /** Resolves to whether it counts. */
  async answer(rec, id, type) {
    const time = Date.now();
    if (type !== "skip" && !await rec.track(id, { type, time })) return false;
    this.#steps.push({ id, type, time });
    return true;
  }
  /** Takes back this page's last answer, and gives its item. */
  async undo(rec, store) {
    const step = this.#steps.at(-1);
    if (step && step.type !== "skip") await this.withdraw(rec, step.id, step);
    this.#steps.pop();
    await this.#reopen(store);
    return step?.id;
  }
  async withdraw(rec, id, { type, time }) {
    await rec.withdraw(id, { type, time });
    this.#hadHistory = false;
  }
  async finish(store) {
    this.#isFinished = true;
    this.#isFinished = !await setFinished(store, true);
  }
  /** Whether the next page would count fewer answers than this one. */
  get hasSkipped() {
    return this.#steps.some(({ type }) => type === "skip");
  }
  /** Goes on where it was finished early, or else starts another set of questions. */
  resume(store, count) {
    if (this.#given - this.#before >= count) this.#before = this.#given;
    return this.#reopen(store);
  }
  async #reopen(store) {
    this.#isFinished = this.#wasOver = false;
    if (await hasFinished(store)) await setFinished(store, false);
  }
};

// www/src/elements/onboard/style.ts
var ONBOARD_STYLE = 'span[part=image]{background-image:var(--_picture,none);background-size:10000% 10000%}img[data-fill]{object-fit:cover}:host([data-state]){min-block-size:0}.panel{display:grid;grid-template-columns:minmax(0,1fr);gap:1em;line-height:1.3}.prompt{margin-block-end:.5em;font-weight:600}.chips{display:flex;flex-wrap:wrap;gap:.4em}[part~=chip]{display:block;max-inline-size:100%;border-radius:2em;font-weight:inherit;overflow:hidden;text-overflow:ellipsis}[part~=chip]:before{content:"+";content:"+" / "";display:inline-block;inline-size:1.1em;text-align:start}[part~=chosen]{border-color:var(--_accent);background:var(--_tint);color:var(--_accent)}[part~=chosen]:before{content:"\\2713";content:"\\2713" / ""}.card{display:grid;grid-template-columns:minmax(0,1fr);gap:.6em;padding:1em 1em .5em;border:1px solid var(--_line);border-radius:var(--_radius);background:var(--_card)}.row{display:flex;align-items:center;justify-content:space-between;gap:.5em}.track{block-size:.25em;border-radius:1em;background:var(--_tint);overflow:hidden}[part=bar]{block-size:100%;background:var(--_accent);forced-color-adjust:none}.question{display:grid;grid-template:1fr auto/minmax(0,1fr);gap:.6em;min-block-size:7.75em;outline:0}.subject{display:flex;align-items:center;gap:.8em}:host([images]:not([images=off])) .subject{min-block-size:var(--hush-image-height,8em)}.subject>div{min-inline-size:0}[part=title],[part=finished]{--_lines:2;font-size:1.25em;font-weight:600}[part=image]{flex:none;inline-size:min(8em,35%);block-size:var(--hush-image-height,8em);border-radius:var(--_radius);background:var(--_tint);overflow:hidden}img{inline-size:100%;block-size:100%;object-fit:contain}.answers{display:flex;gap:.4em}.answers .button{flex:1;padding-inline:.4em;overflow-wrap:anywhere}.row .button{margin-inline:-.5em;padding-inline:.5em;border-color:transparent;font-weight:inherit;text-decoration:underline}[part=note]:empty{position:absolute}';

// www/src/elements/onboard/index.ts
var STRATEGIES = [
  "tree",
  "entropy0",
  "popularity-entropy",
  "helf",
  "popular",
  "random",
  "personal"
];
var MARKUP = ["count", "strategy", "interests", "filter", "images", "model"];
function optionsOf(element, seed) {
  const filter = parsed(element.getAttribute("filter") || null, "filter", '{"tags":"tea"}');
  const strategy = choiceOf(element, "strategy", STRATEGIES);
  return { strategy, filter: filter ?? void 0, edition: location.pathname, lang: langOf(element), seed };
}
var mount = (element, root) => {
  adopt(root, CONTROL_STYLE);
  adopt(root, ONBOARD_STYLE);
  const interview = new Interview();
  const seed = Math.floor(Math.random() * 1e9);
  const note = create("p", { part: "note", class: "muted", role: "status" });
  let rec;
  let store;
  let built;
  let hasFailed = false;
  let queue = Promise.resolve();
  function enqueue(work) {
    const outcome = queue.then(work);
    queue = outcome.catch(() => {
    });
    return outcome;
  }
  function act(work) {
    const fail = (error) => {
      hasFailed = true;
      report(element, error);
    };
    enqueue(async () => {
      const before = element.dataset.state;
      hasFailed = false;
      const detail = await work().catch(fail);
      await built?.draw();
      const hasEnded = before === "asking" && element.dataset.state === "done";
      if (hasEnded && detail && interview.hasSkipped) await interview.finish(store).catch(fail);
      if (detail) emit(element, "hush-onboard", detail);
      if (hasEnded) emit(element, "hush-onboard", { action: "done" });
    }).catch(fail);
  }
  function toggle(id, isWanted) {
    act(async () => {
      await interview.withdraw(rec, id, { type: "trait" });
      if (!isWanted) return { action: "remove", id };
      return await rec.track(id, { type: "trait" }) && { action: "add", id };
    });
  }
  async function build() {
    const translate = stringsOf(element, ONBOARD_STRINGS);
    const options = optionsOf(element, seed);
    const count = wholeNumberOf(element, "count", 10, 100);
    const tags = element.hasAttribute("interests") ? listOf(element, "interests") : await usualTags(rec, options);
    const chips = chipsOf(tags, translate, toggle);
    let asked;
    const card = cardOf(element, translate, {
      // A second press before the next question is shown is no answer to it.
      answer: (id, action) => act(async () => id === asked && await interview.answer(rec, id, action) && { action, id }),
      undo: () => act(async () => {
        const id = await interview.undo(rec, store);
        return id !== void 0 && { action: "undo", id };
      }),
      finish: () => act(async () => void await interview.finish(store)),
      resume: () => act(async () => void await interview.resume(store, count))
    });
    const panel = create("div", { part: "panel", class: "panel" }, chips.node, card.node, note);
    const fallback = create("slot");
    return async () => {
      const progress = await interview.progress(rec, store, options, count);
      asked = progress.question?.id;
      chips.show(progress.stated, progress.isRecording);
      card.show(progress);
      const why = progress.isRecording ? hasFailed && translate("unsaved") : translate("history-off");
      if (!why) note.replaceChildren();
      else if (why.textContent !== note.textContent) note.replaceChildren(why);
      const isEmpty = !tags.length && !progress.total;
      const content = isEmpty ? fallback : panel;
      if (!content.parentNode) root.replaceChildren(content);
      element.dataset.state = isEmpty ? "empty" : asked || !progress.total ? "asking" : "done";
    };
  }
  async function update() {
    const markup = JSON.stringify([MARKUP.map((name) => element.getAttribute(name)), wordingOf(element)]);
    try {
      if (built?.markup !== markup) built = { markup, draw: await build() };
      await built.draw();
    } catch (error) {
      element.dataset.state = "error";
      root.replaceChildren(create("slot"));
      throw error;
    }
  }
  return (state) => {
    ({ rec, store } = state);
    return enqueue(update);
  };
};
export {
  mount
};
