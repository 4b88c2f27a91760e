import type { Recommender } from "./api.js";
import { type Build } from "./manifest.js";
import type { OpenOptions } from "./types.js";
/** Loads the engine and, if one is named, a published model. */
export declare function open(options?: OpenOptions): Promise<Recommender>;
/** `open`, for a caller that has read the manifest. */
export declare function openBuild(build: Build | undefined, options: OpenOptions): Promise<Recommender>;
export declare function modelFolder(options: OpenOptions): URL | undefined;
/** Sites under different paths of one origin keep their histories apart. */
export declare function siteOf(folder: URL | undefined): string;
