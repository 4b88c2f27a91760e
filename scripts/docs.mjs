// `npm run docs`: builds the manual into _site/, which any static host serves under any path.

import { rmSync } from "node:fs";
import { buildManual } from "../www/manual/build.mjs";
import { fail, ROOT } from "./run.mjs";

const OUT = "_site";

process.chdir(ROOT);
rmSync(OUT, { recursive: true, force: true });
const summary = await buildManual(OUT).catch((error) => fail(`The manual was not built: ${error.message}`));
console.log(`${summary}The manual is in ${OUT}/`);
