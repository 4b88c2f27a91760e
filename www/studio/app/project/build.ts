// Keeps the figures and the lists in step with the project.

import type { Choices, Review } from "../../types.js";
import { Cancelled } from "../remote.js";
import { data, type Model, runs, sourceOf, Watched } from "../state.js";
import { asJob, stopWork, workbench } from "../workers.js";
import { type Project, project } from "./project.js";
import { MODEL_KEYS, without } from "./settings.js";

export interface Built {
  project: Project;
  review: Review;
  model: Model;
  notes: string[];
  /** The review of the step before. */
  before?: Review;
}

/** It stays while a later step is being built, or has failed. */
export const built = new Watched<Built | undefined>(undefined);
/** Why the project has no build. */
export const failure = new Watched<unknown>(undefined);

let publishingKeys: string[] = [];
let isBuilding = false;

export const hasInputs = ({ settings }: Project) =>
  ["site", "items", "events", "counts", "noisy-counts"].some((key) => key in settings);

/** What all the compared algorithms have in common. */
const basisOf = ({ files, settings }: Project) =>
  sourceOf(files, without(settings, [...publishingKeys, ...MODEL_KEYS]));

function isRead(now: Project): boolean {
  const [known, wanted] = [data.value?.source, basisOf(now)];
  return known?.files === wanted.files && JSON.stringify(known.options) === JSON.stringify(wanted.options);
}

async function buildOnce(now: Project): Promise<void> {
  const source = sourceOf(now.files, now.settings);
  if (!isRead(now)) {
    const overview = await workbench.call("overview", source);
    if (now !== project.value) return;
    data.value = { source: basisOf(now), overview };
  }
  const { review, bytes, notes } = await workbench.call("review", source);
  if (now !== project.value) return;
  const model = { label: "your settings", bytes, defaults: review.defaults };
  built.value = { project: now, review, model, notes, before: built.value?.review };
}

/** Of several steps that are taken during one build, only the last is built. */
export async function build(): Promise<void> {
  failure.value = undefined;
  if (isBuilding) return;
  isBuilding = true;
  await asJob("Building", async () => {
    for (let now: Project | undefined; now !== project.value && hasInputs(project.value); ) {
      now = project.value;
      await buildOnce(now).catch((error: unknown) => {
        if (now === project.value) failure.value = error;
      });
    }
    isBuilding = false;
  });
}

export const wasCancelled = () => failure.value instanceof Cancelled;

export function followProject(choices: Choices): void {
  publishingKeys = choices.publishingKeys;
  let files = project.value.files;
  project.watch((now) => {
    if (!isRead(now)) {
      // What is under way is of no use any more. A worker that is idle keeps its parsed pages.
      if (workbench.isBusy || runs.value.length > 0) stopWork();
      [data.value, runs.value] = [undefined, []];
    }
    if (now.files !== files || !hasInputs(now)) built.value = undefined;
    files = now.files;
    build();
  });
}
