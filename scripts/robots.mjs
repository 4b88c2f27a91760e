// Renews the patterns by which the log reader tells robots. `npm run robots` installs the newest isbot first.

import { readFileSync, writeFileSync } from "node:fs";
import { list } from "isbot";

const { name, version, license, homepage } = JSON.parse(
  readFileSync(new URL("../node_modules/isbot/package.json", import.meta.url), "utf8"),
);
const file = { source: { name, version, license, homepage }, patterns: list };
writeFileSync(
  new URL("../src/import/events/requests/robots.json", import.meta.url),
  `${JSON.stringify(file, null, 2)}\n`,
);
