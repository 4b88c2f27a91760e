// The files and folders that a project names, and what each is taken for.

import { type Files, filesAt, plain } from "../../lib/paths.js";
import type { Project } from "./project.js";
import { textsOf, withMember, withValue } from "./settings.js";

export const ROLES = {
  events: "Events",
  items: "Catalogue",
  both: "Events and catalogue",
  reports: "Reports only",
  counts: "Sums of a log",
  site: "Site",
};
export type Role = keyof typeof ROLES;
/** The roles that only one input can have. */
const SINGLE = ["site", "items", "counts"] as const;

export interface Input {
  /** As the settings have it. It may be a glob. */
  path: string;
  role: Role;
  isFolder: boolean;
  /** By their paths below it. There are none if the owner has not given it yet. */
  files: Files;
}

/** A workbook, a zip or a folder may hold both events and a catalogue. */
export const holds = (role: Role | undefined, key: Role) =>
  role === key || (role === "both" && (key === "events" || key === "items"));

/** The folder that a glob looks in, or else the path itself. */
export const startOf = (path: string) => plain(path.replace(/[^/]*[*?[{].*$/, ""));

export function inputsOf({ settings, files, reports }: Project): Input[] {
  const roles = new Map<string, Role>(reports.map((path) => [path, "reports"]));
  for (const key of [...SINGLE, "events"] as const) {
    for (const path of textsOf(settings[key])) roles.set(path, roles.get(path) === "items" ? "both" : key);
  }
  return [...roles].map(([path, role]) => {
    const exact = filesAt(files, path);
    const found = exact.size > 0 ? exact : filesAt(files, startOf(path));
    return { path, role, isFolder: found.size > 0 && !found.has(""), files: found };
  });
}

/** With no role, the project no longer reads the path. */
export function withRole(project: Project, path: string, role: Role | undefined): Project {
  const isEvents = holds(role, "events");
  let { settings } = project;
  if (isEvents !== textsOf(settings.events).includes(path))
    settings = withMember(settings, ["events"], path, isEvents);
  for (const key of SINGLE) {
    if (holds(role, key)) settings = withValue(settings, [key], path);
    else if (`${settings[key]}` === path) settings = withValue(settings, [key], undefined);
  }
  const reports = project.reports.filter((other) => other !== path);
  return { ...project, settings, reports: role === "reports" ? [...reports, path] : reports };
}
