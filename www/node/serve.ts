// The listener of `hushrec studio` under Node. What is served is decided in `src/cli/studio/server.rs`.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { StudioServer } from "wasm:cli";

export function serve(studio: StudioServer): void {
  const server = createServer(({ method = "", headers, url = "" }, response) => {
    const answer = studio.answer(method, headers.host ?? "", url);
    response.writeHead(answer.status, answer.headers).end(answer.body);
    answer.free();
  });
  server.on("error", (error) => {
    process.exitCode = studio.failed(error);
  });
  server.listen(studio.port(), "127.0.0.1", () => studio.listening((server.address() as AddressInfo).port));
}
