// Reads and changes the settings of `hushrec.toml`. No object is ever changed in place.

import type { Options, Value } from "../../types.js";

/** The keys that choose and limit the model. */
export const MODEL_KEYS = ["algorithm", "set", "hybrid", "budget"];

export const tableOf = (value: Value | undefined): Options =>
  typeof value === "object" && !Array.isArray(value) ? value : {};

export const textsOf = (value: Value | undefined): string[] => [value ?? []].flat().map(String);

export const valueAt = (settings: Options, path: string[]): Value | undefined =>
  path.reduce<Value | undefined>(
    (table, name) => (Object.hasOwn(tableOf(table), name) ? tableOf(table)[name] : undefined),
    settings,
  );

/** A value that is undefined or empty is removed, with the tables that this leaves empty. */
export function withValue(
  settings: Options,
  [name = "", ...rest]: string[],
  value: Value | undefined,
): Options {
  const own = rest.length > 0 ? withValue(tableOf(valueAt(settings, [name])), rest, value) : value;
  const isEmpty = own === undefined || (typeof own === "object" && Object.keys(own).length === 0);
  return isEmpty ? without(settings, [name]) : { ...settings, [name]: own };
}

/** Adds a member to the end of a list, or takes it out. */
export function withMember(settings: Options, path: string[], member: string, isIn: boolean): Options {
  const others = textsOf(valueAt(settings, path)).filter((other) => other !== member);
  return withValue(settings, path, isIn ? [...others, member] : others);
}

export const without = (settings: Options, keys: string[]): Options =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => !keys.includes(key)));

export const only = (settings: Options, keys: string[]): Options =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)));
