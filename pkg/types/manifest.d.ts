/** Paths are relative to the folder. src/cli/output.rs writes it. */
export interface Manifest {
    model: string;
    runtime?: string[];
    /** The root of the crawled site, where the folder was built inside it. */
    site?: string;
}
export interface Build {
    folder: URL;
    manifest: Manifest;
}
/** The folder's build, fetched once for the page. */
export declare function buildIn(folder: URL): Promise<Build>;
/** Runs `load`, and once more if it failed because a redeploy has replaced the manifest's files. */
export declare function withBuild<T>(folder: URL, load: (build: Build) => Promise<T>): Promise<T>;
