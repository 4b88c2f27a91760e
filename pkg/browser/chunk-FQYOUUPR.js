import {
  CONTENT_STYLE,
  LINK_STYLE,
  PALETTE_STYLE
} from "./chunk-ACXA26IE.js";
import {
  ROW_STRINGS
} from "./chunk-S6V2OUME.js";
import {
  localesOf,
  stringsOf,
  wholeNumberOf
} from "./chunk-W3VWRJGW.js";
import {
  adopt,
  create,
  hasFocus
} from "./chunk-4POCYI6M.js";

// www/src/elements/list/facts.ts
var attributeOf = (card, name) => Object.entries(card?.attributes ?? {}).find(([key]) => name.test(key.replace(/[^a-z]/gi, "")))?.[1][0];
function amountOf(amount, currency, locales) {
  if (!currency) return amount.toLocaleString(locales, { minimumFractionDigits: 2 });
  const isCode = /^[A-Z]{3}$/.test(currency);
  return new Intl.NumberFormat(locales, { style: "currency", currency: isCode ? currency : "EUR" }).formatToParts(amount).map(({ type, value }) => type === "currency" && !isCode ? currency : value).join("");
}
function forScreenReaders(label) {
  label.append(" ");
  label.style.cssText = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
  return label;
}
function priceOf(card, element) {
  const [price, sale, regular] = [/^price$/i, /^saleprice$/i, /^regularprice$/i].map((name) => Number(attributeOf(card, name))).map((amount) => amount > 0 ? amount : void 0);
  const listed = price ?? regular ?? sale;
  if (!listed) return [];
  const own = attributeOf(card, /^currency$/i) ?? element.getAttribute("currency") ?? "";
  const written = (amount) => create("bdi", {}, amountOf(amount, own.trim(), localesOf(element)));
  const [now, before] = [Math.min(listed, sale ?? listed), Math.max(listed, regular ?? listed)];
  if (now === before) return [create("span", { part: "price" }, written(now))];
  const translate = stringsOf(element, ROW_STRINGS);
  return [
    create("span", { part: "price" }, forScreenReaders(translate("sale-price")), written(now)),
    create("s", { part: "regular-price" }, forScreenReaders(translate("regular-price")), written(before))
  ];
}
function dayOf(card) {
  const date = attributeOf(card, /^date$/i) ?? attributeOf(card, /^(date)?pub(lish(ed)?|lication)?(at|on|date)?$/i);
  const day = date?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  return day && Number.isFinite(Date.parse(day)) ? day : void 0;
}
function dateOf(day, element) {
  const options = { year: "numeric", month: "short", day: "numeric", timeZone: "UTC" };
  const text = new Date(day).toLocaleDateString(localesOf(element), options);
  return create("time", { part: "date", datetime: day }, create("bdi", {}, text));
}

// www/src/elements/slide.ts
var SLIDE = { duration: 150, easing: "ease-in-out", composite: "add" };
var topOf = (element) => element.getBoundingClientRect().top;
function slideAfter(elements) {
  const tops = /* @__PURE__ */ new Map();
  for (const element of elements) {
    if (element.getBoundingClientRect().bottom < 0) continue;
    for (let outer = element; outer; outer = outer.parentElement) {
      for (let next = outer.nextElementSibling; next && topOf(next) < innerHeight; next = next.nextElementSibling) {
        if (next.getClientRects().length) tops.set(next, topOf(next) + scrollY);
      }
    }
  }
  requestAnimationFrame(() => {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    for (const [follower, top] of tops) {
      const distance = top - topOf(follower) - scrollY;
      if (Math.abs(distance) > 1) follower.animate({ translate: [`0 ${distance}px`, "0 0"] }, SLIDE);
    }
  });
}

// www/src/elements/list/shorten.ts
var STEPS = ["two-lines", "one-line", "no-reason", "short-title", "no-description"];
var MAX_EXCESS = 0.15;
var itemsIn = (list) => [...list.querySelectorAll("[part=item]")];
var nextStep = (item) => STEPS.find((step) => !item.classList.contains(step));
function restore(list) {
  for (const item of itemsIn(list)) item.classList.remove(...STEPS);
  list.style.marginBlockEnd = "";
}
function shorten(list, height) {
  const slack = parseFloat(getComputedStyle(list).paddingBlockEnd) / 2;
  list.classList.add("unstretched");
  let items = itemsIn(list);
  while (items.length && list.offsetHeight > height + slack + 1) {
    const tallest = Math.max(...items.map((item) => item.offsetHeight));
    const chosen = items.filter((item) => item.offsetHeight === tallest);
    for (const item of chosen) item.classList.add(`${nextStep(item)}`);
    items = items.filter(nextStep);
  }
  list.classList.remove("unstretched");
  const excess = list.getBoundingClientRect().height - height;
  if (excess > slack + MAX_EXCESS * height) restore(list);
  else if (excess > 0) list.style.marginBlockEnd = `${-Math.min(excess, slack + 1)}px`;
}

// www/src/elements/list/room-style.ts
var widthFor = (columns) => `${columns} * (var(--_width) + .75em) - .75em`;

// www/src/elements/list/style.ts
var COLUMN = `max(min(100%, var(--_width)), 1px + clamp(100% / (var(--_most) + 1), (${widthFor("var(--_most)")} - 100%) * 999, 100% / (var(--_fewer) + 1)))`;
var LIST_STYLE = ':host{--_button:44px}:host([dismiss=off]){--_button:0px}[data-hushrec-list]{display:block;padding-block-end:var(--_space);line-height:1.3;text-align:start;text-indent:0}:host([data-hushrec-injected]){clear:both}:host([data-hushrec-injected]) [data-hushrec-list]{padding-inline:clamp(0px,(100% - 100vw + 16px)*99,1em)}[part=heading]{display:block;margin:0;padding-block:calc(var(--_space)/1.25) .6em;font:inherit;font-size:1.25em;font-weight:700}[part=list]{display:grid;grid-template-columns:minmax(0,1fr);gap:var(--_gap);margin:0;padding:0}[part=list]:has(>:nth-child(3):last-child){--_count:3}[part=list]:has(>:nth-child(4):last-child){--_count:4}[part=item]{position:relative;display:flex;box-sizing:border-box;min-block-size:var(--hush-item-height,44px);padding-block:.7em;padding-inline-end:var(--_button);border-block-end:1px solid var(--_line)}[part=item]:last-child{border-block-end-color:#0000}[part=body]{display:flex;flex:1;flex-direction:column;justify-content:center;gap:.2em;min-inline-size:0}[part=link]:after{content:"";position:absolute;inset:0;border-radius:var(--_radius)}[part=link]:focus-visible{outline-color:#0000}[part=link]:focus-visible:after{outline:2px solid var(--_accent);outline-offset:-1px}[part=description]{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:var(--_text-lines,2);margin:0;overflow:hidden;overflow-wrap:anywhere;color:var(--_muted);font-size:.875em;line-height:1.45;text-align:-webkit-match-parent;text-align:match-parent}[part=meta]{display:flex;flex-wrap:wrap;align-items:baseline;min-block-size:1.5em;margin:0;font-size:.8125em;line-height:1.5;white-space:nowrap}[part=section]{flex:1 1 5em;max-inline-size:max-content;overflow:hidden;color:var(--_muted);font-weight:600;text-overflow:ellipsis}[part=image]{position:absolute;inset-inline-start:0;inline-size:4.5em;aspect-ratio:1;overflow:hidden;border-radius:var(--_radius);background:var(--_tint)}[part=body]:has(>[part=image]){min-block-size:4.5em;padding-inline-start:5.4em}img{position:absolute;inset:0;inline-size:100%;block-size:100%;object-fit:contain}:host([layout=grid]) [part=list]{grid-template-columns:repeat(auto-fit,minmax(max(min(100%,var(--_width)),1px + clamp(100%/(var(--_most) + 1),(var(--_most)*(var(--_width) + .75em) - .75em - 100%)*999,100%/(var(--_fewer) + 1))),1fr))}:host([layout=row]) [part=list]{grid:auto/auto-flow min(75%,var(--_width));padding-block-end:.5em;overflow-x:auto;scroll-snap-type:x proximity;scrollbar-width:thin}:host(:is([layout=grid],[layout=row])) [part=item]{--_lines:3;--_text-lines:calc(3 - var(--_images));padding:0;border:1px solid var(--_line);border-radius:var(--_radius);background:var(--_card);scroll-snap-align:start}:host(:is([layout=grid],[layout=row])) [part=item]:hover{border-color:var(--_accent)}:host(:is([layout=grid],[layout=row])) [part=body]{justify-content:start;gap:.3em;min-block-size:auto;padding:.9em 1em}:host(:is([layout=grid],[layout=row])) [part=body]>:last-child{padding-inline-end:calc(var(--_button)/2)}:host(:is([layout=grid],[layout=row])) [part=meta]{margin-block-start:auto}:host(:is([layout=grid],[layout=row])) [part=image]{position:relative;inline-size:calc(100% + 2em);block-size:var(--hush-image-height,auto);max-block-size:var(--hush-image-height,14em);aspect-ratio:4/3;margin:-.9em -1em .5em;border-end-start-radius:0;border-end-end-radius:0}:host(:is([layout=grid],[layout=row])) [part=list]:has([part=image]) [part=body]:not(:has([part=image])){--_lines:5;--_text-lines:6;border-radius:var(--_radius);background:#8881}:host(:is([layout=grid],[layout=row])) :is([part=list]:has([part=image]) [part=body]:not(:has([part=image])),[part=body]:not(:has([part=description],[part=image]))){justify-content:center}:host(:is([layout=grid],[layout=row])) :is([part=list]:has([part=image]) [part=body]:not(:has([part=image])),[part=body]:not(:has([part=description],[part=image]))) [part=meta]{margin:0}';
var DRAWN_STYLE = 'span[part=image]{background-image:var(--_picture,none);background-size:10000% 10000%}img[data-fill]{object-fit:cover}:host([data-state=empty]) ::slotted([data-hushrec-list]){display:none!important}[part=meta]{column-gap:1.3em;overflow-x:clip}[part=price]{font-size:1.2em;font-weight:700;line-height:1.25}[part=price]:has(+s){margin-inline-end:-.6em}[part=price]~[part=section]{font-weight:inherit}[part=regular-price],[part=date],[part=reason]{position:relative;color:var(--_muted)}:is([part=date],[part=reason]):before{content:"\\b7";content:"\\b7" / "";position:absolute;inset-inline-end:100%;inline-size:1.3em;text-align:center}[part=reason]{--_lines:2;min-inline-size:0;white-space:normal}:host(:is([layout=grid],[layout=row])) [part=item]{container-type:inline-size}:host(:is([layout=grid],[layout=row])) [part=regular-price]~[part=section]{display:none}@container (width < 13em){:host(:is([layout=grid],[layout=row])) [part=meta]:has([part=price],[part=date]) [part=section]{display:none}}slot[name]{display:flex;flex:1;flex-direction:column;justify-content:inherit}:host(:is([layout=grid],[layout=row])) [part=body]>slot[name]{padding:0 0 calc(var(--_button)/3)}button{position:absolute;inset-inline-end:0;align-self:center;color:var(--_muted)}button:focus-visible{outline-offset:-2px}:host(:is([layout=grid],[layout=row])) button{inset-block-end:0}[part=dismiss]:before{content:"\\d7";content:"\\d7" / "";font:300 1.2em/1 system-ui,sans-serif}[part=undo]{padding-inline:.75em;color:inherit;font-weight:600;text-decoration:underline}[part=notice]{--_lines:2;position:absolute;inset-inline:0 8em;align-self:center}:host(:is([layout=grid],[layout=row])) [part=notice]{inset-inline-start:1em}@container (width < 20em){:host(:is([layout=grid],[layout=row])) [part=notice]{inset:.9em 1em auto;align-self:auto}:host(:is([layout=grid],[layout=row])) .dismissed>[part=body]{min-block-size:5.5em}}.dismissed>[part=body]{visibility:hidden}:host(:is([layout=grid],[layout=row])) .dismissed{border-style:dashed}.two-lines [part=body]>[part=description]{--_text-lines:2}.one-line [part=body]>[part=description]{--_text-lines:1}.one-line [part=reason],[part=description]~*>[part=reason]{--_lines:1}.no-reason :is([part=reason],[part=meta]:has(>[part=reason]:only-child)),.no-description [part=description]{display:none}.short-title [part=link]{--_lines:1}.unstretched [part=list]{align-items:start}';

// www/src/elements/list/frame.ts
var Frame = class {
  #element;
  #room;
  #content;
  /** The page and the attributes that the height was for. When they change, the list may take any height. */
  #purpose;
  // The list takes its own height only where nobody sees the page move.
  #observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) this.#release();
  });
  /** The width that the height was for. At another, as when a phone is turned, the page moves anyway. */
  #width;
  constructor(element, room) {
    this.#element = element;
    this.#room = room;
    this.#content = room.fallback;
    const root = room.frame.getRootNode();
    adopt(root, PALETTE_STYLE + CONTENT_STYLE + LINK_STYLE + LIST_STYLE + DRAWN_STYLE);
    const releaseIfResized = () => this.#width && room.frame.offsetWidth !== this.#width && this.#release();
    new ResizeObserver(() => requestAnimationFrame(releaseIfResized)).observe(room.frame);
  }
  /** With no rows, the element's own content is shown. */
  show(rows, heading, arrange = listOf) {
    const element = this.#element;
    const { top, bottom, height } = this.#room.frame.getBoundingClientRect();
    const purpose = `${[location.pathname, ...["count", "layout"].map((name) => element.getAttribute(name))]}`;
    const isHeld = bottom > 0 && (this.#purpose ?? purpose) === purpose && element.getAttribute("reserve") !== "off";
    this.#purpose = purpose;
    this.#width = this.#room.frame.offsetWidth;
    if (isHeld && bottom < innerHeight) slideAfter([element]);
    this.#replace(rows.length ? contentOf(arrange(rows), heading) : this.#room.fallback);
    this.#room.hold(isHeld ? Math.max(0, Math.min(height, innerHeight - top)) : 0);
    if (isHeld && rows.length && bottom < innerHeight) shorten(this.#content, height);
    this.#observer.disconnect();
    this.#observer.observe(element);
  }
  #release() {
    this.#room.hold(0);
    restore(this.#content);
  }
  #replace(content) {
    if (content === this.#content) return;
    const hadFocus = hasFocus(this.#element);
    const focused = this.#element.querySelector("a:focus")?.href;
    this.#content.replaceWith(content);
    this.#content = content;
    if (!hadFocus) return;
    const controls = [...content.querySelectorAll("[href],button")];
    (controls.find(({ href }) => focused && href === focused) ?? controls[0])?.focus({ preventScroll: true });
  }
};
var listOf = (rows) => create("ol", { part: "list", role: "list" }, ...rows);
function contentOf(list, heading) {
  const parts = heading ? [create("h2", { part: "heading" }, heading), list] : [list];
  return create("div", { "data-hushrec-list": "" }, ...parts);
}

// www/src/elements/list/room.ts
var countOf = (element) => wholeNumberOf(element, "count", 5, 200);

export {
  priceOf,
  dayOf,
  dateOf,
  Frame,
  listOf,
  countOf
};
