// The frame of the picture that `app/flow.ts` fills: a locked browser, cut off from the cloud.

import { html } from "./html.mjs";

const icon = (name, path) =>
  html`<svg class="icon ${name}" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

const LOCK = icon("lock", "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3");
const ARROW = icon("arrow", "M3 12h17m-6-6 6 6-6 6");
const CLOUD = icon("cloud", "M7 18a4 4 0 0 1-.5-8 5.5 5.5 0 0 1 10.7-1A4.5 4.5 0 0 1 17 18zM4 3l16 18");

export const FLOW = html`<div class="flow" role="img"
  aria-label="What you open decides your list. That happens in this browser, and your history is never sent.">
  <div class="flow-browser">
    <span class="flow-tab">${LOCK} In this browser</span>
    <div><div class="flow-row" id="flow-opened"></div><span id="flow-label">You opened</span></div>
    ${ARROW}
    <div><div class="flow-row" id="flow-picks"></div><span id="flow-outcome">For you</span></div>
  </div>
  <div class="flow-away">${CLOUD}<span>History <br>never sent</span></div>
</div>`;
