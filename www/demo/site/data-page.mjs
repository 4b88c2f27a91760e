// The page where a visitor sees, trains on, exports and erases what is stored.

import { html } from "./html.mjs";
import { layout } from "./layout.mjs";
import { READERS } from "./visits.mjs";

export function dataPage() {
  const description = "All that this site remembers about you. It is kept in this browser and sent nowhere.";
  return layout({
    path: "/your-data/",
    title: "Your data",
    description,
    lead: html`<h1>Your data</h1>
<p class="standfirst">${description}</p>
<section class="shelf">
  <header><h2>History</h2><span class="note">Drawn by <code>&lt;hush-privacy&gt;</code></span></header>
  <hush-privacy></hush-privacy>
</section>
<section class="shelf">
  <header><h2>Train on this device</h2></header>
  <p>Fit a model here, in a background worker. It is blended with the published model in your list, or used
  alone when you choose “this device only”. Forgetting a guide discards it.</p>
  <label class="check"><input type="checkbox" id="with-generated" checked>
    Also learn from the ${READERS} generated readers, as one history has little to teach. Their visits are not stored.</label>
  <fieldset class="actions" id="training" aria-label="Training" disabled>
    <span class="field"><label for="train-algorithm">Algorithm</label><select id="train-algorithm"></select></span>
    <button type="button" class="button primary" id="train">Train</button>
    <button type="button" class="button" id="cancel" disabled>Cancel</button>
    <progress id="progress" value="0" aria-label="Training progress" hidden></progress>
  </fieldset>
  <p class="note" id="train-status" role="status"></p>
</section>`,
    rest: "",
  });
}
