// Fits dropped files into a project: at the paths that its hushrec.toml names, or else under their own names.

import { type Files, filesAt, plain, segments } from "../../lib/paths.js";
import { player } from "../workers.js";
import { hasInputs } from "./build.js";
import { inputsOf, type Role, startOf, withRole } from "./inputs.js";
import { EMPTY, type Project } from "./project.js";
import { without } from "./settings.js";

export const SETTINGS_FILE = "hushrec.toml";
const DENY_FILE = "hushrec.deny";
/** A declaration holds for the events that it was made about. */
const DECLARATIONS = ["publish-paths", "publish-histories"];

/** A file or a folder, with its files by their paths below it. */
interface Arrival {
  name: string;
  files: Files;
  role?: Role;
}

const nameOf = (path: string) => segments(path).at(-1) ?? "";

export const withSettingsFile = async (project: Project, file: Blob): Promise<Project> => ({
  ...project,
  ...(await player.call("settings", file)),
});

/** A file that cannot be previewed is taken for events, whose reader then says what is wrong with it. */
async function roleOf({ files }: Arrival, { settings }: Project): Promise<Role> {
  const file = files.get("");
  if (!file) return [...files.keys()].some((path) => /\.html?$/.test(path)) ? "site" : "events";
  const preview = await player.call("preview", file, `${settings.encoding ?? ""}`).catch(() => undefined);
  return preview?.isCatalogue ? "items" : preview?.isReports ? "reports" : "events";
}

/** Where the settings expect a file or a folder of this name, if anywhere. */
function namedPath({ name, files }: Arrival, project: Project): string | undefined {
  const paths = inputsOf(project).map(({ path }) => path);
  const others = [DENY_FILE, `${project.settings["noisy-counts"] ?? ""}`];
  const ending = (glob: string) => /[*?\]}]([^/*?\]}]*)$/.exec(glob)?.[1];
  const glob = paths.find((path) => files.has("") && name.endsWith(ending(path) ?? "/"));
  const starts = [...paths, ...others].flatMap((path) => [plain(path), startOf(path)]);
  return (
    starts.find((path) => nameOf(path) === name) ??
    (starts.some((path) => segments(path)[0] === name) ? name : glob && `${startOf(glob)}/${name}`)
  );
}

function mounted(project: Project, path: string, { files }: Arrival): Project {
  const kept = [...project.files].filter(([own]) => !`${own}/`.startsWith(`${plain(path)}/`));
  const added = [...files].map(([below, file]): [string, Blob] => [plain(`${path}/${below}`), file]);
  return { ...project, files: new Map([...kept, ...added]) };
}

async function placed(project: Project, arrivals: Arrival[]): Promise<Project> {
  const taken = new Set<Role>();
  for (const arrival of arrivals) {
    const named = namedPath(arrival, project);
    project = mounted(project, named ?? arrival.name, arrival);
    if (named) continue;
    // A second catalogue must not push out the first without a word.
    const guess = arrival.role ?? (await roleOf(arrival, project));
    const role = guess !== "reports" && taken.has(guess) ? "events" : guess;
    taken.add(role);
    // The path `-` would mean standard input.
    project = withRole(project, arrival.name.replace(/^-$/, "./-"), role);
    if (role === "events") project = { ...project, settings: without(project.settings, DECLARATIONS) };
  }
  return project;
}

export async function withArrivals(project: Project, files: Files): Promise<Project> {
  const names = new Set([...files.keys()].map((path) => segments(path)[0] ?? path));
  const all = [...names].map((name): Arrival => ({ name, files: filesAt(files, name) }));
  const settingsIn = ({ name, files }: Arrival) => files.get(name.endsWith(".toml") ? "" : SETTINGS_FILE);
  const holder = all.find(settingsIn);
  const file = holder && settingsIn(holder);
  if (!holder || !file) return placed(project, all);

  const fresh = await withSettingsFile(EMPTY, file);
  // A folder whose hushrec.toml names its inputs is the whole project.
  const isProject = !holder.files.has("") && hasInputs(fresh);
  const rest = all.filter((arrival) => arrival !== holder || !(isProject || holder.files.has("")));
  if (isProject) return placed({ ...fresh, files: holder.files }, rest);
  const given = inputsOf(project).filter(({ files }) => files.size > 0);
  const earlier = given.map(({ path, role, files }) => ({ name: nameOf(startOf(path)) || ".", role, files }));
  return placed({ ...fresh, files: project.files }, [...earlier, ...rest]);
}
