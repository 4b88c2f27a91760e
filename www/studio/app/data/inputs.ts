// The files and folders that the owner has given, and what each is taken for.

import type { Preview } from "../../types.js";
import type { Files } from "../../worker/host.js";
import type { Source } from "../state.js";
import { stage } from "../workers.js";

export const ROLES = { events: "Events", items: "Catalogue", site: "Site" };

export interface Input {
  name: string;
  isFolder: boolean;
  files: Files;
  role: keyof typeof ROLES;
  preview?: Preview;
}

/** One input for each file or folder at the top of these paths. */
export function inputsOf(files: Files): Input[] {
  const inputs = new Map<string, Input>();
  for (const [path, file] of files) {
    const [name = path, ...below] = path.split("/");
    const input = inputs.get(name) ?? { name, isFolder: below.length > 0, files: new Map(), role: "events" };
    if (input.isFolder && /\.html?$/.test(path)) input.role = "site";
    inputs.set(name, input).get(name)?.files.set(path, file);
  }
  return [...inputs.values()];
}

/** A file that cannot be previewed is still read, which then says what is wrong with it. */
export async function previewOf(input: Input, encoding: string): Promise<Preview | undefined> {
  const first = [...input.files].find(([path]) => !input.isFolder || !path.includes("/."));
  if (!first || input.role === "site") return undefined;
  return stage.call("preview", first[1], encoding).catch(() => undefined);
}

export function sourceOf(inputs: Input[], flags: string[]): Source {
  const argument = ({ name, role }: Input) => {
    const path = name.startsWith("-") ? `./${name}` : name;
    return role === "site" ? path : `--${role}=${path}`;
  };
  const siteFirst = inputs.toSorted((a, b) => Number(b.role === "site") - Number(a.role === "site"));
  return {
    files: new Map(inputs.flatMap((input) => [...input.files])),
    args: [...siteFirst.map(argument), ...flags],
  };
}
