import {
  elements,
  misspelt
} from "./chunk-KSVWHZ7E.js";
import {
  wipe
} from "./chunk-SWDVN2JL.js";
import {
  HushrecError,
  announce,
  announceAll,
  covers,
  latest,
  page,
  turnOn,
  withSubsites
} from "./chunk-AGR7BFPG.js";

// www/src/store/notes.ts
function readNote(key) {
  try {
    return JSON.parse(`${localStorage.getItem(`hushrec-${key}`)}`) ?? void 0;
  } catch {
    return void 0;
  }
}
function writeNote(key, value) {
  try {
    if (value) localStorage.setItem(`hushrec-${key}`, JSON.stringify(value));
    else localStorage.removeItem(`hushrec-${key}`);
  } catch {
  }
}
function dropReportNotes(scope, cutoff = Infinity) {
  const kept = readNote("reports")?.filter(({ store, time }) => !(covers(scope, store) && time < cutoff));
  writeNote("reports", kept?.[0] && kept);
}
var erasedAt = (name) => Math.max(latest(page().erased, name), latest(readNote("erased") ?? {}, name));

// www/src/store/errors.ts
var ADVICE = {
  quota: "is full; free some space, or call erase()",
  blocked: "is blocked; close this site's other tabs",
  newer: "is from a newer hushrec; reload the page",
  unavailable: 'is not available; allow it, or use storage: "memory"',
  failed: "failed; try again"
};
var BY_NAME = { QuotaExceededError: "quota", VersionError: "newer" };
function storageError(otherwise, cause) {
  if (cause instanceof HushrecError) return cause;
  const reason = BY_NAME[cause?.name ?? ""] ?? otherwise;
  return new HushrecError("storage", `the browser's storage ${ADVICE[reason]}`, { cause, reason });
}

// www/src/store/session-and-memory.ts
function backend(load, save) {
  return (mode, work) => {
    const transaction = Promise.resolve(page().transactions).then(async () => {
      let reason = "unavailable";
      try {
        const copy = new Map(Object.entries(load()));
        reason = "failed";
        const result = await work({
          get: async (key) => structuredClone(copy.get(key)),
          set: async (key, value) => value === void 0 ? copy.delete(key) : copy.set(key, value),
          clear: async () => copy.clear()
        });
        if (mode === "readwrite") save(Object.fromEntries(copy));
        return result;
      } catch (error) {
        throw storageError(reason, error);
      }
    });
    page().transactions = transaction.catch(() => {
    });
    return transaction;
  };
}
function memory(name) {
  return backend(
    () => page().memories.get(name) ?? {},
    (contents) => page().memories.set(name, contents)
  );
}
var VERSION = 1;
function session(name) {
  function save(contents) {
    if (!Object.values(contents).some(Boolean)) {
      sessionStorage.removeItem(name);
      return;
    }
    const since = erasedAt(name) || void 0;
    sessionStorage.setItem(name, JSON.stringify({ ...contents, since, version: VERSION }));
  }
  function load() {
    const entry = sessionStorage.getItem(name);
    const { version = VERSION, since = 0, ...rest } = JSON.parse(entry ?? "{}");
    if (version > VERSION) throw storageError("newer");
    if (entry && since < erasedAt(name)) {
      save({ paused: rest.paused });
      return load();
    }
    return rest;
  }
  return backend(load, save);
}
function wipeTab(scope) {
  const names = /* @__PURE__ */ new Set([...page().stores, ...page().memories.keys()]);
  try {
    for (const name of Object.keys(sessionStorage)) names.add(name);
  } catch {
  }
  const wipings = [...names].filter((name) => covers(scope, name)).flatMap((name) => [
    memory(name)("readwrite", wipe),
    // What cannot be read must go too.
    session(name)("readwrite", wipe).catch(() => sessionStorage.removeItem(name))
  ]);
  return Promise.allSettled(wipings);
}

// www/src/store/tabs.ts
function tell(message, scope, time) {
  page().channel?.postMessage([message, scope, time]);
}
async function receive({
  data: [message, scope, time]
}) {
  if (message === "added" && globalThis.document?.hidden) return;
  const state = page();
  const names = [...state.stores].filter((name) => covers(scope, name));
  if (time) state[message][scope] = time;
  if (message === "erased") await wipeTab(scope);
  const before = state.beforeWithdrawal;
  if (message === "withdrawn" && names[0])
    [state.beforeWithdrawal, state.answer] = [before ?? [state.answer], false];
  if (message === "regranted" && names[0] && before)
    [state.beforeWithdrawal, state.answer] = [void 0, before[0]];
  for (const name of before || state.beforeWithdrawal ? state.stores : names) announce(name);
}
function listen() {
  const state = page();
  if (state.isListening) return;
  state.isListening = true;
  const connect = () => {
    try {
      state.channel = new BroadcastChannel("hushrec");
      state.channel.onmessage = receive;
    } catch {
    }
  };
  if (!globalThis.addEventListener) return;
  connect();
  addEventListener("pagehide", ({ persisted }) => {
    state.isAway = true;
    state.channel?.close();
    state.channel = void 0;
    state.memories.clear();
    if (persisted && (state.answer ?? state.lastConsent)) writeNote("consented", true);
  });
  addEventListener("pageshow", () => {
    if (!state.isAway) return;
    state.isAway = false;
    connect();
    if ((state.answer ?? state.lastConsent) && !readNote("consented")) state.answer = false;
    announceAll();
  });
}

// www/src/store/consent.ts
function setAnswer(granted) {
  const state = page();
  if (!granted) writeNote("consented");
  if (!granted || state.answer === false && !state.beforeWithdrawal) {
    for (const name of state.stores) tell(granted ? "regranted" : "withdrawn", withSubsites(name));
  }
  state.beforeWithdrawal = void 0;
  if (granted === state.answer) return;
  state.answer = granted;
  announceAll();
}
function followMarkup() {
  const state = page();
  const all = elements();
  const consentOf = (element) => element.hasAttribute("consent") ? element.getAttribute("consent") === "granted" : null;
  const consents = all.map(consentOf);
  for (const element of all) {
    const [now, before] = [consentOf(element), state.consents.get(element)];
    state.consents.set(element, now);
    if (now === null || now === before) continue;
    const isAnswer = before === void 0 ? state.lastConsent === !now && !consents.includes(!now) : now || before;
    state.lastConsent = now;
    if (isAnswer) setAnswer(now);
  }
  if (consents.includes(false) || misspelt()) turnOn("requiresConsent");
  if (all.some((element) => element.hasAttribute("respect-gpc"))) turnOn("respectsGpc");
}
var sendsGpc = () => navigator.globalPrivacyControl;
function withheld() {
  followMarkup();
  const { respectsGpc, requiresConsent, answer } = page();
  if (respectsGpc && sendsGpc()) return "gpc";
  return answer ?? !requiresConsent ? null : "consent";
}

export {
  readNote,
  writeNote,
  dropReportNotes,
  erasedAt,
  storageError,
  memory,
  session,
  wipeTab,
  tell,
  listen,
  setAnswer,
  followMarkup,
  sendsGpc,
  withheld
};
