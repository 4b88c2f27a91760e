// What all of a page's recommenders and elements share. It is kept on the global object, because a page can
// hold several copies of hushrec: its script, the chunks that it loads, those of a newer release, and the npm package.
// So fields may be added, but those that it has must keep their meaning.

import { announce } from "./changes.js";
import type { Build } from "./manifest.js";
import type { Reporter } from "./reports/reporter.js";
import type { Records } from "./store/records.js";

/** A store's name or, with `*` at its end, the start of several. */
export type Scope = string;

/** When something last happened to the stores of each scope, in milliseconds since 1970. */
export type Times = Record<Scope, number>;

export interface PageState {
  /** When hushrec first ran here. */
  start: number;
  /** The names of the stores in use. */
  stores: Set<string>;
  /** The records of `memory` storage. */
  memories: Map<string, Partial<Records>>;
  /** The hushrec elements that are in the document, shadow roots included. */
  elements: Set<Element>;
  /** Whether each element's `consent` was `granted` when last read; `null` if it had none. */
  consents: WeakMap<Element, boolean | null>;
  /** The same, for the attribute that last appeared or changed. */
  lastConsent?: boolean;
  /** Once any caller has set one of these two, it holds for all. */
  requiresConsent?: boolean;
  respectsGpc?: boolean;
  /** Set once an element is near the viewport, or a script has opened a recommender. All elements then load. */
  needsEngine?: boolean;
  /** Set once anything on the page needs the full engine, which all recommenders then use. */
  needsFullEngine?: boolean;
  /** The manifest of each folder, by the folder's URL. */
  builds?: Map<string, Promise<Build>>;
  /** The WebAssembly of each engine, by the name of its file. */
  engines?: Map<string, Promise<Uint8Array>>;
  /** Settles after the last transaction on `session` or `memory` storage. */
  transactions?: Promise<unknown>;
  /** Set while the document is being unloaded, or is in the back/forward cache. */
  isAway?: boolean;
  /** The parameters of a query that tell the items of the page's models apart. */
  parameters?: string[];
  /** The strings that each element has in its language. It has none where it shows English. */
  translations?: WeakMap<Element, Record<string, string> | undefined>;
  /** The store of each `<hush-rec>` that has begun to tell of its clicks. */
  lists?: WeakMap<Element, string>;
  /** The items that each list of the page's own scripts has claimed. */
  claims?: Map<Element, string[]>;
  /** What sends each store's reports, where the owner has turned them on. */
  reporters?: Map<string, Reporter>;
  /** The visitor's latest answer. It is not stored, since reading it would need consent. */
  answer?: boolean;
  /** What `answer` was until another tab withdrew. */
  beforeWithdrawal?: [answer?: boolean];
  erased: Times;
  resumed: Times;
  isListening?: boolean;
  channel?: BroadcastChannel;
}

export function page(): PageState {
  const [shared, key] = [globalThis as { [key: symbol]: PageState }, Symbol.for("hushrec")];
  shared[key] ??= {
    start: Date.now(),
    stores: new Set(),
    memories: new Map(),
    elements: new Set(),
    consents: new WeakMap(),
    erased: {},
    resumed: {},
  };
  return shared[key];
}

export function announceAll(): void {
  for (const name of page().stores) announce(name);
}

/** Turns on a flag for as long as the page lasts, and has the elements update. */
export function turnOn(flag: "requiresConsent" | "respectsGpc" | "needsFullEngine"): void {
  if (page()[flag]) return;
  page()[flag] = true;
  announceAll();
}

/** What is announced to update the elements alone, as when the page comes to need the engine. */
export const LOADING = "hushrec-loading";

/** Has all elements load the engine and the model, and draw themselves. */
export function startLoading(): void {
  if (page().needsEngine) return;
  page().needsEngine = true;
  announce(LOADING);
}

/** How an address names its item: by its path, and by those parameters of its query that tell items apart. */
export function addressOf({ pathname, search }: Location | URL): string {
  const isTelling = (parameter: string) => page().parameters?.includes(`${parameter.split("=")[0]}`);
  const query = search.slice(1).split("&").filter(isTelling).join("&");
  return query ? `${pathname}?${query}` : pathname;
}

export const storeOf = (site: string) => `hushrec:${site}`;

/** The scope of a site and of those beneath its path. The origin's root covers every site, whatever its name. */
export const withSubsites = (name: string): Scope => name.replace(/^(hushrec:)\/$|(\/)$/, "$1$2*");

export const covers = (scope: Scope, name: string) =>
  scope.endsWith("*") ? name.startsWith(scope.slice(0, -1)) : name === scope;

/** The latest of `times` that applies to the store `name`, or 0 if none does. */
export const latest = (times: Times, name: string) =>
  Math.max(0, ...Object.entries(times).map(([scope, time]) => (covers(scope, name) ? time : 0)));
