// What is stored, put into words: a row for each named profile and each item.

import type { NamedProfile } from "../../types.js";
import { create } from "../dom.js";
import { ago, duration } from "../time.js";
import type { Actions } from "./actions.js";
import type { Entry } from "./entries.js";
import type { Translator } from "./strings.js";

export interface Row {
  kind: "item" | "profile";
  id: string;
  title: string;
  url?: string | null;
  /** Made only for the rows that are shown. */
  facts(): (Node | string)[];
  remove(): void;
}

export const dotted = (parts: (Node | false | 0 | undefined)[]) =>
  parts.flatMap((part) => (part ? [" · ", part] : [])).slice(1);

/** A view of fewer seconds is not called a reading. */
const SHORTEST_READING = 10;

function readingOf({ seconds, isOpen }: Entry, translate: Translator, lang?: string) {
  if (seconds === undefined) return undefined;
  const values = { duration: duration(seconds, lang) };
  if (seconds >= SHORTEST_READING) return translate("read", values);
  return translate(isOpen ? "open" : seconds < 1 ? "left-at-once" : "left", values);
}

function factsOf(entry: Entry, translate: Translator, lang?: string) {
  const { counts, opinion, conditions, impressions, time } = entry;
  const counted = [...counts].map(([type, count]) =>
    translate(type === "view" ? "viewed" : type === "trait" ? "stated" : "other", {
      type,
      count: `${count}`,
    }),
  );
  const verdict = opinion?.type === "rate" ? "rated" : opinion?.type === "like" ? "liked" : "disliked";
  return dotted([
    ...counted,
    readingOf(entry, translate, lang),
    opinion && translate(verdict, { value: `${opinion.value}` }),
    ...[...conditions].map(([name, values]) =>
      translate("context", { name, values: create("bdi", {}, [...values].join(", ")) }),
    ),
    impressions > 0 && translate("suggested", { count: `${impressions}` }),
    ago(time, lang),
  ]);
}

export function rowMaker(translate: Translator, lang: string | undefined, actions: Actions) {
  const ofProfile = ({ name, history }: NamedProfile): Row => ({
    kind: "profile",
    id: name,
    title: name,
    facts() {
      const count = `${new Set(history.map(({ item }) => item)).size}`;
      return dotted([
        translate("profile"),
        translate("items", { count }),
        ago(history.at(-1)?.time ?? 0, lang),
      ]);
    },
    remove: () => actions.removeProfile(name),
  });
  const ofEntry = (entry: Entry): Row => ({
    kind: "item",
    id: entry.id,
    title: entry.title,
    url: entry.url,
    facts: () => factsOf(entry, translate, lang),
    remove: () => actions.forget(entry.id),
  });
  // Profiles are few, and would be lost beneath a long history.
  return (profiles: NamedProfile[], entries: Entry[]) => [
    ...profiles.map(ofProfile),
    ...entries.map(ofEntry),
  ];
}
