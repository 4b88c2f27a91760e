// The steps with which the owner mends a list.

import { button, h, unseen } from "../../lib/dom.js";
import type { Options, Page } from "../../types.js";
import { built, failure } from "../project/build.js";
import { change } from "../project/project.js";
import { tableOf, textsOf, valueAt, withMember, withValue } from "../project/settings.js";

type Rule = "pin" | "hide";
const DENIED = ["query", "deny"];

/** The settings with each page and item of `lists` under its own id, however the file spells it. */
function withOwnIds(settings: Options): Options {
  const ids = built.value?.review.ids ?? {};
  const idOf = (given: string) => `${valueAt(ids, [given]) ?? given}`;
  let changed = withValue(settings, ["lists"], undefined);
  for (const [page, rules] of Object.entries(tableOf(settings.lists))) {
    for (const [rule, items] of Object.entries(tableOf(rules))) {
      for (const item of textsOf(items))
        changed = withMember(changed, ["lists", idOf(page), rule], idOf(item), true);
    }
  }
  return changed;
}

/** The ids that a page pins or hides. */
export const ruled = (settings: Options, page: Page, rule: Rule) =>
  textsOf(valueAt(withOwnIds(settings), ["lists", page.id, rule]));

export const isDenied = (settings: Options, { id }: Page) => textsOf(valueAt(settings, DENIED)).includes(id);

/** With no rule, the item is neither pinned nor hidden on the page. */
export function setRule(page: Page, item: Pick<Page, "id" | "title">, rule?: Rule): Promise<void> {
  const verb = { pin: "Pinned", hide: "Hid", none: "Took back the rule for" }[rule ?? "none"];
  const set = (settings: Options, own: Rule) =>
    withMember(settings, ["lists", page.id, own], item.id, own === rule);
  return step(`${verb} “${item.title}” on “${page.title}”`, (settings) =>
    set(set(withOwnIds(settings), "pin"), "hide"),
  );
}

export const setDenied = (page: Page, isOut: boolean) =>
  step(isOut ? `Hid “${page.title}” in every list` : `Let “${page.title}” back into the lists`, (settings) =>
    withMember(settings, DENIED, page.id, isOut),
  );

/** The rules that name the page go with it, since a build would warn of them. */
export const exclude = (page: Page, glob: string) =>
  step(`Excluded “${page.title}”`, (given) => {
    let settings = withMember(
      withValue(withOwnIds(given), ["lists", page.id], undefined),
      DENIED,
      page.id,
      false,
    );
    for (const other of Object.keys(tableOf(settings.lists))) {
      for (const rule of ["pin", "hide"])
        settings = withMember(settings, ["lists", other, rule], page.id, false);
    }
    return withMember(settings, ["exclude"], glob, true);
  });

const step = (...args: Parameters<typeof change>) =>
  change(...args).catch((error: unknown) => {
    failure.value = error;
  });

/** The second click of a double click would meet the item that has moved into the place of this one. */
export const editButton = (label: string, subject: string, edit: () => unknown) =>
  button(h("span", {}, label, unseen(`: ${subject}`)), ({ detail }) => detail > 1 || edit(), {
    class: "button small",
  });
