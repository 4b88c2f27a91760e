// Writes the whole demo: the inputs of `hushrec build`, the pages and the models.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GUIDES, SECTIONS } from "../content/index.mjs";
import { artOf } from "./art.mjs";
import { dataPage } from "./data-page.mjs";
import { frontPage, guidePage, sectionPage } from "./magazine-pages.mjs";
import { buildModels, listAlgorithms } from "./models.mjs";
import { generateVisits } from "./visits.mjs";

const STYLES = ["base", "art", "magazine", "flow", "panel", "controls"];

const source = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function itemOf({ id, title, summary, text, tags, section, minutes }) {
  return { id, title, url: id, description: summary, text, tags, section, minutes };
}

function cardOf(guide) {
  return { id: guide.id, title: guide.title, art: artOf(guide) };
}

/** Fills `folder`, and returns the folder within it that a host should serve. */
export async function generateSite(folder) {
  const root = join(folder, "public");
  const algorithms = await listAlgorithms();
  const visits = generateVisits(GUIDES);
  const files = {
    "index.html": frontPage(),
    "your-data/index.html": dataPage(),
    "style.css": STYLES.map((name) => source(`../styles/${name}.css`)).join("\n"),
    "icon.svg": source("../styles/icon.svg"),
    "app.js": source("../../../pkg/demo/app.js"),
    "magazine.json": JSON.stringify({ algorithms, cards: GUIDES.map(cardOf) }),
    "catalogue.json": JSON.stringify(GUIDES.map(itemOf)),
    "generated-visits.json": JSON.stringify(visits),
  };
  for (const section of SECTIONS) files[`${section.path}index.html`] = sectionPage(section);
  for (const guide of GUIDES) files[`${guide.id}index.html`] = guidePage(guide);
  for (const [path, content] of Object.entries(files)) write(join(root, path), content);

  const items = write(join(folder, "items.jsonl"), jsonLines(GUIDES.map(itemOf)));
  const events = write(join(folder, "generated-visits.jsonl"), jsonLines(visits));
  await buildModels(algorithms, { events, items, root });
  return root;
}
