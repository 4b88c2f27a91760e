// A worker that starts when it is needed, and starts again after it was stopped or has crashed.

import type { Failure } from "../types.js";
import type { Message, Methods, Progress, Request } from "../worker/protocol.js";

/** An error of the build library. */
export class BuildError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** What every call that is under way throws when its worker is stopped. */
export class Cancelled extends Error {}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

let compiled: Promise<WebAssembly.Module> | undefined;

export async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} cannot be fetched (${response.status})`);
  return response;
}

/** From bytes, since not every host gives wasm its media type. */
const compile = async () => WebAssembly.compile(await (await fetched("cli.wasm")).arrayBuffer());

export class Remote {
  onProgress: (progress: Progress) => void = () => {};
  #worker: Promise<Worker> | undefined;
  #calls = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  #done = new WeakMap<object, Promise<unknown>>();
  #lastId = 0;

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  call<Name extends keyof Methods>(method: Name, ...args: Parameters<Methods[Name]>) {
    const id = ++this.#lastId;
    this.#worker ??= this.#start();
    const worker = this.#worker;
    const answer = new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject });
      worker.then((started) => started.postMessage({ id, method, args } satisfies Request)).catch(reject);
    });
    return answer.finally(() => this.#calls.delete(id)) as Promise<Awaited<ReturnType<Methods[Name]>>>;
  }

  /** Does `work` unless the present worker has done it for this key. */
  once<Value>(key: object, work: () => Promise<Value>): Promise<Value> {
    if (!this.#done.has(key)) this.#done.set(key, work());
    return this.#done.get(key) as Promise<Value>;
  }

  /** Ends the worker at once, with all that it holds. */
  stop(reason: Error = new Cancelled()): void {
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = undefined;
    this.#done = new WeakMap();
    for (const call of this.#calls.values()) call.reject(reason);
    this.#calls.clear();
  }

  async #start(): Promise<Worker> {
    compiled ??= compile();
    const module = await compiled;
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.#receive(data);
    worker.onerror = () =>
      this.stop(new Error("worker.js cannot be run; check that the studio is still being served"));
    worker.postMessage({ module } satisfies Request);
    return worker;
  }

  #receive(message: Message): void {
    if ("progress" in message) this.onProgress(message.progress);
    else if ("value" in message) this.#calls.get(message.id)?.resolve(message.value);
    else if ("failure" in message) this.#calls.get(message.id)?.reject(new BuildError(message.failure));
    else {
      const advice = "It may have run out of memory: try less data, smaller settings or the native command";
      this.stop(new Error(`The worker stopped (${message.crash}). ${advice}`));
    }
  }
}
