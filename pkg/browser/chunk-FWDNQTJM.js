import {
  isPrerendering
} from "./chunk-L2AVSA3K.js";
import {
  addressOf,
  page
} from "./chunk-AGR7BFPG.js";

// www/src/elements/navigation.ts
function isSeen() {
  return !page().isAway && document.visibilityState === "visible" && !isPrerendering();
}
function onAddressChange(listener) {
  const { navigation } = window;
  if (navigation?.currentEntry) {
    navigation.addEventListener("currententrychange", listener);
    return;
  }
  for (const method of ["pushState", "replaceState"]) {
    const original = history[method];
    history[method] = (...args) => {
      original.apply(history, args);
      listener();
    };
  }
  addEventListener("popstate", listener);
}
function watchPage({ moved, left, shown }) {
  let last = new URL(location.href);
  onAddressChange(() => {
    if (addressOf(last) === addressOf(location)) return;
    last = new URL(location.href);
    moved();
  });
  const showIfSeen = () => isSeen() && shown();
  document.addEventListener("visibilitychange", showIfSeen);
  document.addEventListener("prerenderingchange", showIfSeen);
  addEventListener("pagehide", left);
  addEventListener("pageshow", ({ persisted }) => persisted && showIfSeen());
}

// www/src/elements/list/visibility.ts
var SHARE = 0.5;
var DWELL = 1e3;
function watchVisibility(rows, onSeen, dwell = DWELL) {
  const timers = /* @__PURE__ */ new Map();
  const observer = new IntersectionObserver(
    (entries) => {
      const timer = window.setTimeout(() => {
        const seen = [...rows].filter(([row]) => timers.get(row) === timer && isSeen() && isPainted(row));
        for (const [row] of seen) rows.delete(row);
        if (seen.length) onSeen(seen.map(([, id]) => id));
      }, dwell);
      for (const { target, intersectionRatio } of entries) {
        if (intersectionRatio >= SHARE) timers.set(target, timer);
        else timers.delete(target);
      }
    },
    { threshold: SHARE }
  );
  for (const row of rows.keys()) observer.observe(row);
  return () => {
    observer.disconnect();
    timers.clear();
  };
}
var isPainted = (row) => row.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;

export {
  isSeen,
  watchPage,
  watchVisibility
};
