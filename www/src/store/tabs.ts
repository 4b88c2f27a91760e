// What a page tells the origin's other tabs, and what it does when they tell it something.

import { announce } from "../changes.js";
import { announceAll, covers, page, type Scope } from "../page-state.js";
import { readNote, writeNote } from "./notes.js";
import { wipeTab } from "./session-and-memory.js";

type Message = "erased" | "resumed" | "withdrawn" | "regranted" | "changed" | "added";

/** `time` goes with `erased` and `resumed`. */
export function tell(message: Message, scope: Scope, time?: number): void {
  page().channel?.postMessage([message, scope, time]);
}

async function receive({
  data: [message, scope, time],
}: MessageEvent<[Message, Scope, number]>): Promise<void> {
  // Each view would otherwise redraw the lists of every tab. A hidden one updates when it is shown.
  if (message === "added" && globalThis.document?.hidden) return;
  const state = page();
  const names = [...state.stores].filter((name) => covers(scope, name));
  if (time) state[message as "erased" | "resumed"][scope] = time;
  if (message === "erased") await wipeTab(scope);
  const before = state.beforeWithdrawal;
  if (message === "withdrawn" && names[0])
    [state.beforeWithdrawal, state.answer] = [before ?? [state.answer], false];
  if (message === "regranted" && names[0] && before)
    [state.beforeWithdrawal, state.answer] = [undefined, before[0]];
  for (const name of before || state.beforeWithdrawal ? state.stores : names) announce(name);
}

/** Call it before anything is fetched, so that a page that is still loading misses nothing. */
export function listen(): void {
  const state = page();
  if (state.isListening) return;
  state.isListening = true;
  const connect = () => {
    try {
      state.channel = new BroadcastChannel("hushrec");
      state.channel.onmessage = receive;
    } catch {
      // A browser that refuses storage may refuse the channel too.
    }
  };
  // On a server there are no tabs, and an open channel would keep the process alive.
  if (!globalThis.addEventListener) return;
  connect();
  addEventListener("pagehide", ({ persisted }) => {
    state.isAway = true;
    state.channel?.close();
    state.channel = undefined;
    // The page will not hear of an erasure or a withdrawal while it is away.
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
