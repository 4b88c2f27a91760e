import {
  dropModel
} from "./chunk-Q7YI3OGQ.js";
import {
  checkedEvent
} from "./chunk-N76LS3WY.js";
import {
  downloadRuntimeFile,
  runtimeUrl
} from "./chunk-CTA7MXEE.js";
import {
  toBase64
} from "./chunk-W2Q3QBII.js";
import {
  yieldIfDue
} from "./chunk-76QLHRGQ.js";
import "./chunk-JWN5Z4RV.js";
import {
  MISSING_ADVICE,
  isForeign
} from "./chunk-MTORXEOI.js";
import {
  readEverything
} from "./chunk-SWDVN2JL.js";
import {
  HushrecError,
  expected
} from "./chunk-AGR7BFPG.js";
import "./chunk-ZTTKJBSQ.js";

// www/src/store/device-model.ts
var randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
async function sourceOf(store) {
  return store.read(
    async (tx) => store.policy.storage === "local" ? store.name : readEverything(tx),
    []
  );
}
async function modelKeeper(store) {
  store.lateConsent.noteUndo(dropModel);
  const epoch = await store.run("readwrite", async (tx) => {
    const epoch2 = await tx.get("epoch") ?? randomName();
    await tx.set("epoch", epoch2);
    return epoch2;
  });
  return (model) => store.run("readwrite", async (tx) => {
    if (await tx.get("epoch") !== epoch) {
      throw new HushrecError("erased", "events were erased during the training; train again");
    }
    await tx.set("model", store.policy.storage === "session" ? toBase64(model) : model);
    await tx.set("stamp", randomName());
  });
}

// www/src/training.ts
var importerUrl;
function startWorker(url, credentials) {
  if (!isForeign(url)) return new Worker(url, { type: "module", credentials });
  const importer = new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" });
  importerUrl ??= URL.createObjectURL(importer);
  return new Worker(importerUrl, { type: "module" });
}
function workerRefused(url, cause) {
  const advice = `${MISSING_ADVICE} and that CORS and the Content-Security-Policy's worker-src allow it`;
  return new HushrecError("runtime", `the worker ${url} cannot run; ${advice}`, { cause });
}
async function runInWorker(task, caller, request, unstored = []) {
  const job = { task, unstored, ...await dataOf(caller) };
  const url = await runtimeUrl("worker-f69d267748aa.js");
  const { onProgress, signal, ...options } = request;
  const finished = new AbortController();
  let worker;
  try {
    return await new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      const trainer = downloadRuntimeFile("trainer-0fe0e66e2f0d.wasm");
      trainer.catch(reject);
      function start(credentials) {
        worker?.terminate();
        if (finished.signal.aborted) return;
        try {
          worker = startWorker(url, credentials);
        } catch (error) {
          reject(workerRefused(url, error));
          return;
        }
        const started = worker;
        started.onerror = (event) => credentials === "omit" && !isForeign(url) ? start("same-origin") : reject(workerRefused(url, event));
        started.onmessage = ({ data }) => {
          if ("done" in data) onProgress?.(data.done);
          else if ("result" in data) resolve(data.result);
          else reject(new HushrecError(data.code, data.message, data));
        };
        trainer.then((wasm) => started.postMessage({ ...job, wasm, options })).catch(reject);
      }
      start("omit");
    });
  } finally {
    finished.abort();
    worker?.terminate();
  }
}
async function dataOf({
  engine,
  store,
  options
}) {
  const { weights, ratingScale } = engine.weights();
  return {
    events: await sourceOf(store),
    items: options.items ?? [],
    weights: { weights: Object.fromEntries(weights), ratingScale }
  };
}
function check(request) {
  if (typeof request !== "object" || request === null) throw expected("options", "an object");
  request.signal?.throwIfAborted();
}
async function checkedEvents(engine, given) {
  if (!(Symbol.iterator in Object(given))) throw expected("events", "a list of events");
  const events = [];
  for (const event of [...given]) {
    events.push(checkedEvent(engine, event, `events[${events.length}].`));
    await yieldIfDue();
  }
  return events;
}
async function train(caller, request) {
  check(request);
  const keep = await modelKeeper(caller.store);
  const { events = [], ...recipe } = request;
  const unstored = await checkedEvents(caller.engine, events);
  const [bytes, trained] = await runInWorker("train", caller, recipe, unstored);
  await keep(bytes);
  return trained;
}
async function evaluate(caller, request) {
  check(request);
  return runInWorker("evaluate", caller, request);
}
export {
  evaluate,
  train
};
