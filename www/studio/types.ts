// What crosses between the page and `src/studio`, as JSON. The fields are described there and in `src/build`.

import type { Evaluation, Reason } from "hushrec";
import type { Failure as LibraryFailure } from "../node/error.js";
import type { BuildSummary, BuildWarning } from "../node/summary.js";
import type { Files } from "./lib/paths.js";

export type Value = string | number | boolean | Value[] | Options;

/** Keys of `hushrec.toml` with their values, which the library checks. */
export interface Options {
  [key: string]: Value;
}

/** The owner's files, and the options of one build. `version` changes whenever the files do. */
export interface Source {
  files: Files;
  version: number;
  options: Options;
}

export type Published = Pick<BuildSummary, "out" | "layout" | "denied" | "warnings">;

export interface Setting {
  key: string;
  about: string;
  kind: string;
  max?: number;
  default?: number | null;
  options?: string[];
}

export interface Algorithm {
  name: string;
  about: string;
  settings: Setting[];
  holdsHistories: boolean;
}

/** A flag of `build`. A switch has no `value`. */
export interface Flag {
  key: string;
  help: string;
  heading: string | null;
  value: string | null;
  isRepeated: boolean;
}

export interface Choices {
  flags: Flag[];
  /** The keys that neither reading nor training depends on. */
  publishingKeys: string[];
  defaultAlgorithm: string;
  algorithms: Algorithm[];
  baseline: string;
  eventRoles: string[];
  itemRoles: string[];
  formats: string[];
  splits: string[];
  minVisitors: number;
}

export interface Preview {
  lines: string[];
  columns: string[];
  isCatalogue: boolean;
  isReports: boolean;
}

export type Failure = Pick<LibraryFailure, "message" | "key" | "file">;

export interface Tail {
  items: number;
  head: number;
  points: [rank: number, visitors: number][];
  leaders: [title: string, visitors: number][];
}

export interface Activity {
  start: number;
  period: number;
  events: number[];
}

export interface Overview {
  items: number;
  events: number;
  visitors: number;
  visits: number;
  /** The pairs of items that totals of steps give. */
  steps: number;
  droppedRows: number;
  base: string;
  /** The items are a log's own paths, which nothing has declared public. */
  hasPaths: boolean;
  lines: string[];
  warnings: string[];
  profile: {
    tail: Tail;
    visitLengths: number[];
    medianVisitLength: number;
    activity: Activity | null;
  } | null;
}

/** One result. `page` is a position in the review's `pages`. */
export interface Listed {
  page: number;
  reasons: Reason[];
  isWeak: boolean;
}

export interface Page {
  id: string;
  title: string;
  description: string;
  section: string;
  glob: string | null;
  isWithdrawn: boolean;
  list: Listed[];
  strength: number;
  isWeak: boolean;
}

export interface Review {
  count: number;
  pages: Page[];
  duplicates: number[][];
  ids: Record<string, string>;
  attributes: string[];
  defaults: object;
  input: Pick<
    BuildSummary,
    "skipped" | "skippedRows" | "upcoming" | "comparedColumns" | "unpublishedColumns"
  >;
  warnings: BuildWarning[];
}

/** A share from 0 to 1, with its 95% interval. */
export interface Interval {
  name: string;
  estimate: number;
  low: number;
  high: number;
}

export interface Finding {
  title: string;
  text: string;
  intervals: Interval[];
  even: number | null;
}

/** What the devices' reports tell; see `src/build/results/findings.rs`. */
export interface Findings {
  lines: string[];
  notes: string[];
  findings: Finding[];
}

export interface ItemView {
  id: string;
  title: string;
  tags: string[];
  popularity: number;
}

export interface Place extends ItemView {
  x: number;
  y: number;
  nearest: number[];
}

export interface ItemMap {
  hasOwnFactors: boolean;
  places: Place[];
}

/** Of `eval --context`; see `src/train/context/relevance.rs`. */
export interface Dimension {
  name: string;
  conditions: string[];
  effect: number;
  p: number;
  matters: boolean;
}

/** What `eval --json` prints. */
export interface Measured extends Evaluation {
  tuned?: { algorithm: string; settings: [key: string, value: string][] }[];
  dimensions?: Dimension[];
}
