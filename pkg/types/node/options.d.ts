import type { AlgorithmName } from "../src/algorithms.js";
import type { Contextual, Hybrid } from "../src/recipes.js";
import type { Query } from "../src/types/query.js";
/** A path, or a `file:` URL. */
export type Path = string | URL;
type OneOrMany<Value> = Value | readonly Value[];
type Columns<Role extends string> = {
    readonly [Key in Role]?: string | number;
};
type EventRole = "item" | "user" | "session" | "time" | "type" | "value" | "rating" | "title";
type StepRole = "from" | "to" | "visitors" | "views";
type ItemRole = "id" | "title" | "url" | "tags" | "text" | "description" | "links" | "vector";
/** The keys of `hushrec.toml`. A build needs at least one of `site`, `events`, `items` and `counts`. */
export interface BuildConfig {
    /** A folder of HTML pages, as a site generator wrote it. */
    site?: Path;
    /** Logs or exports, gzipped or not: files, folders or globs. */
    events?: OneOrMany<Path>;
    /** A catalogue. With one, or a site, ids that occur only in the events are left out. */
    items?: Path;
    /** In place of `events`, the folder of sums that `sql/counts.sql` made of a log. */
    counts?: Path;
    /** Globs, such as `posts/**`. With any, only the pages and catalogue rows that match are published. */
    include?: OneOrMany<string>;
    /** Globs of pages and catalogue rows to leave out. */
    exclude?: OneOrMany<string>;
    /** Where the site is served, such as `https://example.org/blog/`. By default its links tell. */
    base?: string | URL;
    /** Further columns of the catalogue to publish. */
    attribute?: OneOrMany<string>;
    /** The format of the events. By default their first lines tell. */
    format?: "table" | "access-log" | "cloudfront" | "caddy" | "baskets";
    /** The events' column for each role, by name or number, such as `{ item: "SKU" }`. */
    column?: Columns<EventRole | StepRole>;
    /** The catalogue's column for each role, such as `{ id: "SKU" }`. */
    "item-column"?: Columns<ItemRole>;
    /** The encoding of text that is not UTF-8 and has no byte order mark, such as `windows-1252`. */
    encoding?: string;
    /** How to read dates like `01/02/2026` when no other date of the file tells. */
    "date-order"?: "dmy" | "mdy";
    /** How much each type of event counts, such as `{ share: 2 }`. A view counts 1. */
    weight?: Readonly<Record<string, number>>;
    /** The lowest and the highest rating. By default the data tells. */
    "rating-scale"?: readonly [low: number, high: number];
    /** By default `auto`. */
    algorithm?: AlgorithmName;
    /** The algorithm's settings, such as `{ factors: 32 }`. */
    set?: Readonly<Record<string, number | string>>;
    /** In place of `algorithm`, several as one, such as `{ weighted: ["ease", "content"] }`. */
    hybrid?: Hybrid;
    /** The events' columns that hold context; or `daypart`, `week`, `weekday` and `month`, which follow from the time. */
    context?: OneOrMany<string>;
    /** How `context` is learnt. By default `camf` for ratings, and otherwise `post-filter`. */
    contextual?: Contextual;
    /** How many minutes the visitors' clocks are ahead of UTC. */
    "utc-offset"?: number;
    /** Also learns what to ask a newcomer. */
    questions?: boolean;
    /** The largest that the model may be, in bytes or as in `200kB`. What is worth least is dropped. */
    budget?: number | string;
    /** The seed of randomised algorithms. */
    seed?: number | bigint;
    /** How many threads work at once, by default one for each core. They do not affect the model. */
    threads?: number;
    /** How many distinct visitors must stand behind a published item or pair; by default 3. */
    "min-visitors"?: number;
    /** Declares the paths in the events public, where no site or catalogue says which are. */
    "publish-paths"?: boolean;
    /** Declares the events public, which an algorithm that publishes whole histories needs. */
    "publish-histories"?: boolean;
    /** Adds noise for user-level differential privacy. Smaller is more private. */
    epsilon?: number;
    /** The chance that the guarantee of `epsilon` fails; by default one in a million. */
    delta?: number;
    /** The file that keeps the noisy counts of `epsilon`. If it exists, they are used in place of the events. */
    "noisy-counts"?: Path;
    /** Leaves out visitors whose profiles look made up. */
    "drop-fakes"?: boolean;
    /** Has each device send a randomised answer about the lists, which `hushrec results` reads. By default off. */
    reports?: boolean;
    /** The ε that one report spends, from 0.1 to 8; by default 2. Smaller is more private, and needs more reports. */
    "reports-epsilon"?: number;
    /** A device sends at most one report in each period of this many days; by default 7. */
    "reports-days"?: number;
    /** The name of the `compare()` whose winner the reports tell. */
    "reports-comparison"?: string;
    /** The folder to write. By default `hushrec`, inside the site if there is one. */
    out?: Path;
    /** Writes the script and a list into each page: after its main content, or into what this CSS selector matches. */
    inject?: boolean | string;
    /** Further attributes of the element that `inject` writes, such as `{ count: 6 }`. */
    element?: Readonly<Record<string, string | number | boolean>>;
    /** Options for every list, such as `{ diversity: 0.3 }`. */
    query?: OneOrMany<Query>;
    /** What is pinned and hidden on single pages, such as `{ "/a/": { pin: ["/b/"], hide: ["/c/"] } }`. */
    lists?: Readonly<Record<string, {
        pin?: OneOrMany<string>;
        hide?: OneOrMany<string>;
    }>>;
    /** A JSON file to write too, with each item's list for a visitor who has no history. */
    related?: Path;
    /** How the model is laid out in files. `auto` makes shards above 2 MB, unless they would change the lists much. */
    layout?: "auto" | "single" | "sharded";
    /** With `full`, every page loads the full engine, which can read any model that was trained on the device. */
    engine?: "auto" | "full";
    /** For the command. `build()` prints nothing either way. */
    json?: boolean;
}
export interface BuildOptions extends BuildConfig {
    /** The file of settings, or `false` for none. By default `hushrec.toml`, if `cwd` has one. */
    config?: Path | boolean;
    /** Values for the keys that neither these options nor the file set, which is how a plugin gives its own. */
    defaults?: BuildConfig;
    /** Where relative paths start; by default the working directory. */
    cwd?: Path;
    /** If it throws, the build is cancelled and rejects with that error. */
    onProgress?: (progress: BuildProgress) => void;
    /** Cancels the build, which then leaves every file as it was. A build that has begun to write finishes. */
    signal?: AbortSignal;
}
export type BuildProgress = ({
    step: "readingPages" | "sharding" | "writing" | "injecting";
} | {
    step: "readingFile";
    file: string;
} | {
    step: "training";
    algorithm: string;
}) & {
    /** The step in words, such as `Training auto`. */
    label: string;
    /** How much of the step is done, from 0 to 1. Each step starts with 0. */
    done: number;
};
export {};
