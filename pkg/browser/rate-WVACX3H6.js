import {
  isOpinion
} from "./chunk-RKPJKIMQ.js";
import {
  CONTROL_STYLE,
  button
} from "./chunk-W4BKU7JW.js";
import {
  RATE_STRINGS
} from "./chunk-YW3RREIR.js";
import {
  doublePressGuard
} from "./chunk-NAF7LXGW.js";
import "./chunk-ACXA26IE.js";
import {
  choiceOf,
  nameControl,
  stringsOf,
  wholeNumberOf,
  wordingOf
} from "./chunk-W3VWRJGW.js";
import {
  adopt,
  create,
  emit,
  report
} from "./chunk-4POCYI6M.js";
import "./chunk-N76LS3WY.js";
import {
  expected
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/elements/rate/inputs.ts
var THUMB = "M7 11v9H3v-9zM7 11l4-8c2 0 3 1.5 2.5 3.5L13 9h6a2 2 0 0 1 2 2.4l-1.4 7A2 2 0 0 1 17.6 20H7z";
var STAR = "m12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z";
function icon(outline) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
function likes(translate, choose) {
  let chosen;
  const thumbs = ["like", "dislike"].map((type) => {
    const toggle = () => choose(chosen === type ? void 0 : { type });
    return { type, control: doublePressGuard()(button(type, toggle, icon(THUMB), translate(type))) };
  });
  function show(opinion) {
    chosen = opinion?.type;
    for (const { type, control } of thumbs) {
      control.setAttribute("aria-pressed", `${type === chosen}`);
      control.part.toggle("chosen", type === chosen);
    }
  }
  show();
  return { controls: thumbs.map(({ control }) => control), show };
}
function stars(max, translate, choose) {
  const all = Array.from({ length: max }, (_, index) => {
    const value = index + 1;
    const radio = create("input", { type: "radio", name: "rating", value: `${value}` });
    nameControl(radio, translate("stars", { value, max }));
    radio.onchange = () => choose({ type: "rate", value });
    return { value, radio, label: create("label", { part: "star" }, radio, icon(STAR)) };
  });
  function takeBack() {
    all[0]?.radio.focus();
    choose();
  }
  const clear = button("clear", takeBack, translate("clear"));
  const show = (opinion) => {
    const rating = opinion?.type === "rate" ? Math.round(opinion.value ?? 0) : void 0;
    for (const { value, radio, label } of all) {
      radio.checked = value === rating;
      label.part.toggle("chosen", value <= (rating ?? 0));
    }
    clear.classList.toggle("idle", rating === void 0);
  };
  show();
  return { controls: [create("span", { class: "stars" }, ...all.map(({ label }) => label)), clear], show };
}

// www/src/elements/rate/standing.ts
async function allows(rec, id, query) {
  const lookup = { history: [], allow: [id], lang: "any", reasons: 0, defaults: false };
  return (await rec.recommend({ ...lookup, ...query })).length > 0;
}
async function opinionsOf(rec, id, all) {
  const others = [...new Set(all.map(({ item }) => item))].filter((name) => name !== id);
  const names = /* @__PURE__ */ new Set([id]);
  if (others.length && !await allows(rec, id, { skip: others })) {
    for (const name of others) if ((await rec.item(name))?.id === id) names.add(name);
  }
  return all.filter(({ item }) => names.has(item));
}
async function standingOf(rec, item) {
  const [history, card] = await Promise.all([rec.history(), rec.item(item)]);
  const all = history.filter(isOpinion);
  const opinions = card ? await opinionsOf(rec, card.id, all) : all.filter((event) => event.item === item);
  const likes2 = opinions.findLast(({ type }) => type !== "rate");
  const stars2 = opinions.findLast(({ type }) => type === "rate");
  if (!likes2 || !stars2) return { likes: likes2, stars: stars2 };
  const isHigh = !card || await allows(rec, card.id, { history: [stars2], seen: "include" });
  if (isHigh === (likes2.type === "like")) return { likes: likes2, stars: stars2 };
  return opinions.at(-1) === likes2 ? { likes: likes2 } : { stars: stars2 };
}

// www/src/elements/rate/style.ts
var RATE_STYLE = ".group{display:flex;flex-wrap:wrap;align-items:center;gap:0 .5em;min-block-size:max(44px,2.75em);line-height:1.2}svg{flex:none;inline-size:1.2em;fill:none;stroke:currentColor;stroke-width:1.7;stroke-linejoin:round}[part~=dislike] svg{rotate:180deg}[part~=chosen] svg{fill:currentColor}button[part~=chosen]{border-color:var(--_accent);background:var(--_tint);color:var(--_accent)}.stars{display:flex;flex-wrap:wrap}label{position:relative;display:grid;place-items:center;inline-size:max(44px,2em);block-size:max(44px,2.25em);color:var(--_accent)}label svg{inline-size:1.6em;stroke-width:1.4;pointer-events:none}input{position:absolute;inset:0;inline-size:100%;block-size:100%;margin:0;border-radius:var(--_radius);background:none;appearance:none;cursor:pointer}@media(hover){label:is(:hover,:has(~:hover)):not([part~=chosen]) svg{fill:#8888}}[part~=clear]{border-color:transparent;font-weight:inherit;text-decoration:underline}.idle{visibility:hidden}[part=note]{--_lines:2;flex:1 1 8em}[part=note]:empty{position:absolute}";

// www/src/elements/rate/index.ts
var mount = (element, root) => {
  adopt(root, CONTROL_STYLE);
  adopt(root, RATE_STYLE);
  const note = create("span", { part: "note", class: "muted clamp", role: "status" });
  let input;
  let markup;
  let state;
  let queue = Promise.resolve();
  let waiting = 0;
  const kindOf = () => choiceOf(element, "kind", ["likes", "stars"]);
  async function reflect() {
    const known = state;
    const opinion = known.item ? (await standingOf(known.rec, known.item))[kindOf()] : void 0;
    if (known === state && !waiting) input?.show(opinion);
  }
  async function takeBack(rec, id) {
    const { likes: likes2, stars: stars2 } = await standingOf(rec, id);
    if (!likes2 || !stars2) return rec.withdraw(id);
    for (const type of kindOf() === "stars" ? ["rate"] : ["dislike", "like"])
      await rec.withdraw(id, { type });
  }
  async function save({ rec, item: id }, opinion) {
    if (!id) return false;
    if (!opinion) await takeBack(rec, id);
    else if (!await rec.track(id, opinion)) return false;
    emit(element, "hush-rate", { id, type: null, ...opinion });
    return true;
  }
  function choose(opinion) {
    const chosenIn = state;
    const fail = (error) => report(element, error);
    input?.show(opinion);
    waiting++;
    queue = queue.then(async () => {
      const isSaved = await save(chosenIn, opinion).catch(fail);
      const why = isSaved === false ? "unrecorded" : "unsaved";
      note.replaceChildren(isSaved ? "" : stringsOf(element, RATE_STRINGS)(why));
      waiting--;
      await reflect().catch(fail);
    });
  }
  function build() {
    const translate = stringsOf(element, RATE_STRINGS);
    const max = wholeNumberOf(element, "max", 5, 10);
    if (max < 2) throw expected("max", "at least 2");
    input = kindOf() === "stars" ? stars(max, translate, choose) : likes(translate, choose);
    const group = create("div", { part: "group", class: "group", role: "group" }, ...input.controls, note);
    note.replaceChildren();
    root.replaceChildren(nameControl(group, translate("opinion")));
  }
  return async (next) => {
    state = next;
    const attributes = ["kind", "max"].map((name) => element.getAttribute(name));
    const current = JSON.stringify([next.item, attributes, wordingOf(element)]);
    if (current !== markup) {
      input = void 0;
      if (next.item) build();
      else root.replaceChildren(create("slot"));
    }
    markup = current;
    await reflect();
  };
};
export {
  mount
};
