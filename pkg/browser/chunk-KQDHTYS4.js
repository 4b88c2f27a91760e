import {
  inSteps,
  yieldIfDue
} from "./chunk-76QLHRGQ.js";
import {
  rootOf
} from "./chunk-JWN5Z4RV.js";
import {
  engineCall
} from "./chunk-AGR7BFPG.js";

// www/src/engine/decompress.ts
var CHUNK = 32768;
async function decompress(engine, file) {
  if (!file) return;
  let rest = file.slice(...engine.compressedRange(file.length));
  const compressed = new ReadableStream({
    async pull(chunks) {
      await yieldIfDue();
      if (rest.length) chunks.enqueue(rest.subarray(0, CHUNK));
      else chunks.close();
      rest = rest.subarray(CHUNK);
    }
  });
  const stream = compressed.pipeThrough(new DecompressionStream("deflate-raw"));
  const body = await new globalThis.Response(stream).arrayBuffer().catch(() => void 0);
  return body && new Uint8Array(body);
}

// www/src/engine/read.ts
var createEngine = (bindings, build, { weights, ratingScale }) => engineCall(() => new bindings.Engine(build && rootOf(build), { weights, ratingScale }));
async function readModel(engine, file) {
  const body = await decompress(engine, file);
  await yieldIfDue();
  if (file) engine.startReading(file, body);
  await inSteps(() => engineCall(() => engine.advance()));
  await warmUp(engine);
  return engine;
}
async function warmUp(engine) {
  await yieldIfDue();
  engine.predict({}, "");
  await yieldIfDue();
  const history = engine.recommend({ count: 1 }).items.map(({ id }) => id);
  await yieldIfDue();
  engine.recommend({ history, count: 1 });
  await yieldIfDue();
}

export {
  decompress,
  createEngine,
  readModel,
  warmUp
};
