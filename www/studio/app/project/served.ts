// Fetches the project and the model that `hushrec studio` was started with.

import { type Files, plain } from "../../lib/paths.js";
import { fetched } from "../remote.js";
import type { Model } from "../state.js";
import { SETTINGS_FILE, withSettingsFile } from "./arrivals.js";
import { EMPTY, type Project } from "./project.js";
import { withValue } from "./settings.js";

/** A browser refuses thousands of requests at once. */
const AT_ONCE = 100;

export async function servedModel(): Promise<Model | undefined> {
  const served: { folder: string } | null = await (await fetched("opened.json")).json();
  if (!served) return undefined;
  return {
    label: `${served.folder.replace(/\/$/, "")}/`,
    bytes: new Uint8Array(await (await fetched("opened.bin")).arrayBuffer()),
  };
}

export async function servedProject(onProgress: (done: number) => void): Promise<Project | undefined> {
  const key = new URLSearchParams(location.search).get("project");
  if (!key) return undefined;
  const root = `project/${encodeURIComponent(key)}`;
  const listing = await fetched(root).catch(() => {
    throw new Error("This address is out of date; open the one that `hushrec studio` has printed");
  });
  const { site, paths }: { site: string | null; paths: string[] } = await listing.json();
  const files: Files = new Map();
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    onProgress(start / paths.length);
    const fetchFile = async (path: string, index: number) =>
      files.set(plain(path), await (await fetched(`${root}/${start + index}`)).blob());
    await Promise.all(paths.slice(start, start + AT_ONCE).map(fetchFile));
  }
  const found = await withSettingsFile({ ...EMPTY, files }, files.get(SETTINGS_FILE) ?? new Blob());
  const isNamed = !site || ("site" in found.settings && plain(site) === plain(`${found.settings.site}`));
  return isNamed ? found : { ...found, settings: withValue(found.settings, ["site"], site) };
}
