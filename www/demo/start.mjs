// `npm start`: generates the demo in a temporary folder and serves it on loopback.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answerFrom, listen } from "./server.mjs";
import { generateSite } from "./site/generate.mjs";

function fail(message) {
  console.error(message);
  process.exit(1);
}

const port = process.env.PORT || "8080";
if (!/^\d+$/.test(port) || Number(port) > 65535)
  fail(`PORT must be a number from 0 to 65535, not "${port}".`);

// The port is taken first, so that a busy one is reported at once. Early requests wait for the site.
let generating;
const { origin } = await listen(async (path) => answerFrom(await generating, path), Number(port)).catch(
  (error) => {
    const problem = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`;
    fail(`Port ${port} ${problem}. Set PORT to another, or to 0 for any free port.`);
  },
);

const folder = mkdtempSync(join(tmpdir(), "hushrec-demo-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());

console.error("Generating the site and its visits, and building a model for each algorithm…");
generating = generateSite(folder);
await generating.catch((error) => fail(`The demo could not be built: ${error.message}`));
console.log(`The demo is at ${origin}/ (Ctrl+C stops it)`);
