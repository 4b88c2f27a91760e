/* tslint:disable */
/* eslint-disable */

export class Player {
    free(): void;
    [Symbol.dispose](): void;
    description(): string;
    constructor(bytes: Uint8Array | number[]);
    recommend(query: string): string;
    search(words: string, count: number): string;
}

export class StudioResponse {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    readonly body: Uint8Array;
    /**
     * Names and values in turn.
     */
    readonly headers: string[];
    readonly status: number;
}

export class StudioServer {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    failed(error: any): number;
    listening(port: number): void;
    port(): number;
    respond(method: string, authority: string, target: string): StudioResponse;
}

export class TrainedModel {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    readonly bytes: Uint8Array;
    readonly noisyCounts: Uint8Array | undefined;
    readonly notes: string[];
    /**
     * As JSON, if one was asked for.
     */
    readonly review: string;
}

export class Workbench {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    static create(): Workbench;
    evaluate(json: string, protocol: string): string;
    overview(json: string): string;
    preview(path: string, encoding: string): string;
    publish(json: string): string;
    results(json: string): string;
    review(json: string): TrainedModel;
    train(json: string): TrainedModel;
}

/**
 * Builds, and returns the summary. `options` are as [`Config::of_plugin`] takes them.
 */
export function build(options: string, keeps_pages: boolean): string;

export function choices(): string;

/**
 * A page as the build with these `options` would have written it.
 */
export function injectPage(options: string, file: string, html: string): string;

/**
 * What these `options` ask of `--inject`.
 */
export function injection(options: string): string;

export function mapOf(bytes: Uint8Array | number[]): string;

/**
 * After a call has trapped, the message of the bug that caused it. There is none if memory ran out.
 */
export function panicMessage(): string | undefined;

/**
 * Runs a command, and returns its exit code.
 */
export function run(_arguments: string[]): number;

/**
 * What a worker does once it has started. It never returns.
 */
export function runThread(): void;

export function settingsOf(text: string): string;

export function settingsText(bytes: Uint8Array | number[]): string;

export function withSettings(text: string, wanted: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly __wbg_get_studioresponse_body: (a: number) => [number, number];
    readonly __wbg_get_studioresponse_headers: (a: number) => [number, number];
    readonly __wbg_get_studioresponse_status: (a: number) => number;
    readonly __wbg_get_trainedmodel_bytes: (a: number) => [number, number];
    readonly __wbg_get_trainedmodel_noisyCounts: (a: number) => [number, number];
    readonly __wbg_get_trainedmodel_notes: (a: number) => [number, number];
    readonly __wbg_get_trainedmodel_review: (a: number) => [number, number];
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly __wbg_studioresponse_free: (a: number, b: number) => void;
    readonly __wbg_studioserver_free: (a: number, b: number) => void;
    readonly __wbg_trainedmodel_free: (a: number, b: number) => void;
    readonly __wbg_workbench_free: (a: number, b: number) => void;
    readonly build: (a: number, b: number, c: number) => [number, number, number, number];
    readonly choices: () => [number, number];
    readonly injectPage: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly injection: (a: number, b: number) => [number, number, number, number];
    readonly mapOf: (a: number, b: number) => [number, number, number, number];
    readonly panicMessage: () => [number, number];
    readonly player_description: (a: number) => [number, number];
    readonly player_new: (a: number, b: number) => [number, number, number];
    readonly player_recommend: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_search: (a: number, b: number, c: number, d: number) => [number, number];
    readonly run: (a: number, b: number) => number;
    readonly runThread: () => void;
    readonly settingsOf: (a: number, b: number) => [number, number, number, number];
    readonly settingsText: (a: number, b: number) => [number, number, number, number];
    readonly studioserver_failed: (a: number, b: any) => number;
    readonly studioserver_listening: (a: number, b: number) => void;
    readonly studioserver_port: (a: number) => number;
    readonly studioserver_respond: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly withSettings: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly workbench_create: () => number;
    readonly workbench_evaluate: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly workbench_overview: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_preview: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly workbench_publish: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_results: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_review: (a: number, b: number, c: number) => [number, number, number];
    readonly workbench_train: (a: number, b: number, c: number) => [number, number, number];
    readonly memory: WebAssembly.Memory;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_thread_destroy: (a?: number, b?: number, c?: number) => void;
    readonly __wbindgen_start: (a: number) => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput, memory?: WebAssembly.Memory, thread_stack_size?: number }} module - Passing `SyncInitInput` directly is deprecated.
 * @param {WebAssembly.Memory} memory - Deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput, memory?: WebAssembly.Memory, thread_stack_size?: number } | SyncInitInput, memory?: WebAssembly.Memory): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput>, memory?: WebAssembly.Memory, thread_stack_size?: number }} module_or_path - Passing `InitInput` directly is deprecated.
 * @param {WebAssembly.Memory} memory - Deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput>, memory?: WebAssembly.Memory, thread_stack_size?: number } | InitInput | Promise<InitInput>, memory?: WebAssembly.Memory): Promise<InitOutput>;
