// The magazine's sections and guides. A guide's id is the path of its page.

import { garden } from "./garden.mjs";
import { kitchen } from "./kitchen.mjs";
import { sky } from "./sky.mjs";
import { trail } from "./trail.mjs";
import { water } from "./water.mjs";
import { workshop } from "./workshop.mjs";

const slugOf = (title) => title.toLowerCase().replace(/[^a-z0-9]+/g, "-");

export const SECTIONS = [trail, water, kitchen, garden, workshop, sky].map(({ guides, ...section }) => ({
  ...section,
  path: `/${section.slug}/`,
  guides: guides.map((guide, position) => ({
    ...guide,
    id: `/guides/${slugOf(guide.title)}/`,
    section: section.slug,
    sectionName: section.name,
    position,
  })),
}));

export const GUIDES = SECTIONS.flatMap((section) => section.guides);
