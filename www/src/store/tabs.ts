// What a site's recommenders share within a page, and what they tell its other tabs.

import { announce } from "../changes.js";
import { wipe } from "./records.js";
import { memory, session } from "./volatile.js";

/** Tracking is not among these: any message throws a page out of the back/forward cache. */
type News = "erased" | "withdrawn" | "changed";

export interface Shared {
  /** The visitor's latest answer on this page. It is never stored, since reading it would need consent. */
  consent?: boolean;
  tell(news: News): void;
}

/** Empties what only this tab can reach. */
export function wipeTab(name: string): Promise<unknown> {
  // What cannot be read must go too, unless session storage is forbidden altogether.
  const remove = () => sessionStorage.removeItem(name);
  const wiping = session(name)("readwrite", wipe).catch(remove);
  return Promise.allSettled([wiping, memory(name)("readwrite", wipe)]);
}

const sites = new Map<string, Shared>();

export function sharedFor(name: string): Shared {
  const known = sites.get(name);
  if (known) return known;
  let channel: BroadcastChannel | undefined;
  const shared: Shared = { tell: (news) => channel?.postMessage(news) };
  try {
    channel = new BroadcastChannel(name);
    channel.onmessage = async ({ data }: MessageEvent<News>) => {
      if (data === "withdrawn") shared.consent = false;
      if (data === "erased") await wipeTab(name);
      announce(name);
    };
  } catch {
    // A browser that refuses storage may refuse the channel too.
  }
  sites.set(name, shared);
  return shared;
}
