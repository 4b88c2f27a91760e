// What every page shares: the notice, the masthead, the picture, the "For you" panel and the footer.

import { SECTIONS } from "../content/index.mjs";
import { FLOW } from "./flow.mjs";
import { html } from "./html.mjs";
import { READERS } from "./visits.mjs";

const NAME = "Heath & Hearth";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const navLink = (path, current, label) =>
  html`<a href="${path}" aria-current="${path === current ? "page" : "false"}">${label}</a>`;

const PANEL = html`<aside class="panel" id="for-you" aria-labelledby="for-you-title" tabindex="-1">
  <header>
    <h2 id="for-you-title">For you</h2>
    <span class="badge">Ranked in this browser</span>
  </header>
  <p class="note" id="basis"></p>
  <p class="problem" id="paused" hidden>Recording is paused. <a href="/your-data/">Resume it</a> to change this list.</p>
  <p class="problem" id="problem" role="alert"></p>
  <button type="button" class="button" id="retry" hidden>Try again</button>
  <ol id="picks" role="list" aria-busy="true"></ol>
  <p class="unseen" id="vote-status" role="status"></p>
  <p class="note" id="no-picks" hidden>
    Nothing to suggest. <a href="/your-data/">Train a model or clear your history</a>, or choose another algorithm.
  </p>
  <div class="field">
    <label for="algorithm">Algorithm</label>
    <select id="algorithm" aria-describedby="algorithm-about"></select>
  </div>
  <p class="note" id="algorithm-about"></p>
  <noscript><p class="note">The list is computed in your browser, which needs JavaScript.</p></noscript>
</aside>`;

/** The panel stands beside `lead` and `rest` on a wide screen, and between them on a narrow one. */
export function layout({ path, title, description, lead, rest, shortcut = "" }) {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title} · ${NAME}</title>
<meta name="description" content="${description}">
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/style.css">
<link rel="stylesheet" href="/hushrec/hushrec.css">
<script type="module" src="/hushrec/hushrec.js"></script>
<script type="module" src="/app.js"></script>
</head>
<body>
<header>
<a class="skip" href="#content">Skip to the content</a>
${shortcut}
<a class="skip" href="#for-you">Skip to your recommendations</a>
<p class="notice"><strong>A hushrec demo.</strong> The visits behind its models are generated.</p>
<div class="masthead">
  <a class="brand" href="/">Heath <i>&amp;</i> Hearth</a>
  <nav aria-label="Sections">${SECTIONS.map((section) => navLink(section.path, path, section.name))}</nav>
  <a class="button" href="/your-data/">Your data <span id="event-count" class="count">0</span></a>
</div>
</header>
<main id="content">
<div class="lead">${FLOW}${lead}</div>
${PANEL}
<div class="rest">${rest}</div>
</main>
<footer>
  <p><span class="brand">Heath <i>&amp;</i> Hearth</span></p>
  <p>A fictional magazine that shows hushrec at work, with sample guides written by a language model.
  Its ${READERS} readers and all their views, likes and ratings are generated.
  It is a folder of static files, with no account, cookie or third-party request.</p>
</footer>
</body>
</html>
`.text;
}
