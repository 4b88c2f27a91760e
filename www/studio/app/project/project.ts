// The owner's files and their hushrec.toml. Every step makes a new project, so any step can be undone.

import type { Files } from "../../lib/paths.js";
import type { Options } from "../../types.js";
import { Watched } from "../state.js";
import { player } from "../workers.js";

export interface Project {
  /** By their paths from the folder of hushrec.toml. */
  files: Files;
  toml: string;
  /** What `toml` says. */
  settings: Options;
  /** The paths of files that hold only reports, which no build reads. */
  reports: string[];
  /** The step that made it, in words. */
  step: string;
}

export const EMPTY: Project = { files: new Map(), toml: "", settings: {}, reports: [], step: "" };

export const project = new Watched(EMPTY);
/** What the owner did last, in words. */
export const lastStep = new Watched("");
const [earlier, later]: [Project[], Project[]] = [[], []];
let turn: Promise<unknown> = Promise.resolve();

/** A step waits for the one before it, so that a quick second click loses nothing. */
function inTurn(work: () => Promise<void> | void): Promise<void> {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** The library writes the settings into the text, and refuses those that are wrong. */
export const take = (step: string, make: (now: Project) => Project | Promise<Project>) =>
  inTurn(async () => {
    const { toml, settings, ...rest } = await make(project.value);
    const made = { ...rest, ...(await player.call("withSettings", toml, settings)), step };
    earlier.push(project.value);
    later.length = 0;
    [lastStep.value, project.value] = [step, made];
  });

export const change = (step: string, make: (settings: Options) => Options) =>
  take(step, (now) => ({ ...now, settings: make(now.settings) }));

function move(from: Project[], to: Project[], say: (left: Project, reached: Project) => string): void {
  const reached = from.pop();
  if (!reached) return;
  to.push(project.value);
  [lastStep.value, project.value] = [say(project.value, reached), reached];
}

export const undo = () => inTurn(() => move(earlier, later, (left) => `Undone: ${left.step}`));
export const redo = () => inTurn(() => move(later, earlier, (_, reached) => reached.step));
export const canUndo = () => earlier.length > 0;
export const canRedo = () => later.length > 0;
