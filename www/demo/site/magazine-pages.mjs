// The front page, the section pages and the guides.

import { GUIDES, SECTIONS } from "../content/index.mjs";
import { artOf } from "./art.mjs";
import { html } from "./html.mjs";
import { layout } from "./layout.mjs";

const duration = (minutes) => (minutes < 120 ? `${minutes} min` : `${minutes / 60} hours`);

function picture(guide) {
  const { palette, shapes } = artOf(guide);
  const paths = shapes.map(([tone, path]) => html`<path class="${tone}" d="${path}"/>`);
  return html`<svg class="art ${palette}" viewBox="0 0 320 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">${paths}</svg>`;
}

const card = (guide) => html`<li class="card ${guide.section}">
  ${picture(guide)}
  <p class="kicker">${guide.sectionName} · ${duration(guide.minutes)}</p>
  <h3><a href="${guide.id}">${guide.title}</a></h3>
  <p>${guide.summary}</p>
</li>`;

/** From sections whose colours are far apart, so that their lists look it too. */
const STARTERS = [
  "Raise a sourdough starter",
  "Stay up for a meteor shower",
  "Start a bed without digging",
].map((title) => GUIDES.find((guide) => guide.title === title));

const starter = (guide) =>
  html`<li class="card">${picture(guide)}<a class="starter-title" href="${guide.id}">${guide.title}</a></li>`;

const shelf = (section) => html`<section class="shelf">
  <header><h2>${section.name}</h2><a href="${section.path}">All ${section.guides.length} ${section.name} guides</a></header>
  <ul class="cards">${section.guides
    .filter((guide) => !STARTERS.includes(guide))
    .slice(0, 3)
    .map(card)}</ul>
</section>`;

export function frontPage() {
  return layout({
    path: "/",
    title: "Guides for slow weekends",
    description: `${GUIDES.length} short guides to walking, growing, cooking and making.`,
    shortcut: html`<a class="skip" href="#new-here">Skip to the questions for newcomers</a>`,
    lead: html`<h1 class="invitation">Open a guide. <i>Your list follows.</i></h1>
<ul class="starters">${STARTERS.map(starter)}</ul>
<section class="shelf" id="new-here" tabindex="-1">
  <header><h2>New here?</h2><span class="note">Drawn by <code>&lt;hush-onboard&gt;</code></span></header>
  <hush-onboard count="5" interests="beginner, wood, winter, wildlife, camping, boats"
    text-question="Would you read this?" text-skip="Not sure"></hush-onboard>
</section>`,
    rest: html`${shelf(SECTIONS[0])}
<hush-rec item="" kind="because" layout="row" count="6"></hush-rec>
<hush-rec item="" kind="recent" layout="row" count="6" heading="Recently viewed"></hush-rec>
${SECTIONS.slice(1).map(shelf)}`,
  });
}

export function sectionPage(section) {
  return layout({
    path: section.path,
    title: section.name,
    description: section.about,
    lead: html`<h1>${section.name}</h1>
<p class="standfirst">${section.about}</p>
<section class="shelf">
  <header><h2>${section.guides.length} guides</h2></header>
  <ul class="cards">${section.guides.map(card)}</ul>
</section>`,
    rest: "",
  });
}

export function guidePage(guide) {
  return layout({
    path: guide.id,
    title: guide.title,
    description: guide.summary,
    lead: html`<article class="guide ${guide.section}">
  <p class="kicker"><a href="/${guide.section}/">${guide.sectionName}</a> · takes ${duration(guide.minutes)}</p>
  <h1>${guide.title}</h1>
  <p class="standfirst">${guide.summary}</p>
  ${picture(guide)}
  <p class="prose">${guide.text}</p>
  <ul class="tags" aria-label="Tags">${guide.tags.map((tag) => html`<li>${tag}</li>`)}</ul>
  <div class="opinion">
    <hush-rate id="likes"></hush-rate>
    <hush-rate id="stars" kind="stars" text-opinion="Your rating"></hush-rate>
    <span class="note" id="prediction"></span>
  </div>
</article>`,
    rest: html`<section class="shelf">
  <header><h2>More from ${guide.sectionName}</h2><span class="note">Drawn by <code>&lt;hush-rec&gt;</code></span></header>
  <hush-rec layout="grid" count="3" only-section="${guide.section}">
    <a href="/${guide.section}/">See all ${guide.sectionName} guides</a>
  </hush-rec>
</section>`,
  });
}
