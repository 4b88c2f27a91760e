// Unpacks the files of a model.

import { pace } from "./pace.js";

/** The bytes that are unpacked in one step. */
const CHUNK = 32_768;

/**
 * A file's body, between the nine bytes of its header and the four of its checksum. The browser unpacks it
 * faster than the engine could, and in no bytes of code. The engine checks the file, and says what is wrong.
 */
export async function unpacked(file?: Uint8Array): Promise<Uint8Array | undefined> {
  if (!file) return;
  let rest = file.slice(9, -4);
  const packed = new ReadableStream({
    async pull(chunks) {
      await pace();
      if (rest.length) chunks.enqueue(rest.subarray(0, CHUNK));
      else chunks.close();
      rest = rest.subarray(CHUNK);
    },
  });
  const stream = packed.pipeThrough(new DecompressionStream("deflate-raw"));
  const body = await new globalThis.Response(stream).arrayBuffer().catch(() => undefined);
  return body && new Uint8Array(body);
}
