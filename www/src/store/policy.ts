// The owner's rules for storing: where, for how long, and on what condition.

import { expected } from "../errors.js";
import type { StorageOptions } from "../types.js";

export type Policy = Required<StorageOptions>;

/** What the page's elements say. One element's attribute holds for all, so that none can undercut it. */
export function markupOptions(): StorageOptions {
  const options: Record<string, unknown> = {};
  const read = (option: keyof StorageOptions, name: string, parse: (text: string | null) => unknown) => {
    const element = globalThis.document?.querySelector(
      `:is(hush-rec,hush-rate,hush-privacy,hush-onboard)[${name}]`,
    );
    if (element) options[option] = parse(element.getAttribute(name));
  };
  read("storage", "storage", String);
  read("consent", "consent", (text) => (text === "granted" ? text : "required"));
  read("retentionDays", "retention-days", Number);
  read("respectGpc", "respect-gpc", () => true);
  return options;
}

/** `options`, or else the markup, or else the defaults. A slip is refused, since it would store too much. */
export function policyOf(options: StorageOptions): Policy {
  const markup = markupOptions();
  const {
    storage = markup.storage ?? "local",
    consent = markup.consent ?? "granted",
    retentionDays = markup.retentionDays ?? Infinity,
    respectGpc = markup.respectGpc ?? false,
  } = options;
  if (!["local", "session", "memory"].includes(storage))
    throw expected("storage", '"local", "session" or "memory"');
  if (!["required", "granted"].includes(consent)) throw expected("consent", '"required" or "granted"');
  if (!(typeof retentionDays === "number" && retentionDays > 0))
    throw expected("retentionDays", "a number above 0");
  if (typeof respectGpc !== "boolean") throw expected("respectGpc", "true or false");
  return { storage, consent, retentionDays, respectGpc };
}
