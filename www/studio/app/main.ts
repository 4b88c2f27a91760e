// Starts the studio.

import { h, message } from "../lib/dom.js";
import { compareView } from "./compare/view.js";
import { dataView } from "./data/view.js";
import { jobBar } from "./job-bar.js";
import { playView } from "./play/view.js";
import { followProject, hasInputs } from "./project/build.js";
import { project } from "./project/project.js";
import { servedModel, servedProject } from "./project/served.js";
import { publishView, savedToml } from "./publish.js";
import { messageOf } from "./remote.js";
import { reviewView } from "./review/view.js";
import { settingsView } from "./settings/view.js";
import { opened } from "./state.js";
import { stepBar } from "./step-bar.js";
import { followAddress } from "./view.js";
import { player } from "./workers.js";

const main = document.querySelector("main");
try {
  const loading = h("progress", { "aria-label": "Loading your project" });
  main?.append(loading);
  const [choices, model, served] = await Promise.all([
    player.call("choices").catch((error: unknown) => {
      throw new Error(`${messageOf(error)}. It needs a web server, and a browser with WebAssembly SIMD`);
    }),
    servedModel(),
    servedProject((done) => loading.setAttribute("value", `${done}`)),
  ]);
  opened.value = model;
  if (served)
    project.value = { ...served, ...(await player.call("withSettings", served.toml, served.settings)) };
  savedToml.value = project.value.toml;
  const files = dataView(choices);
  const views = [
    files.element,
    reviewView(),
    settingsView(choices, files.keys),
    compareView(choices),
    playView(),
    publishView(choices),
  ];
  main?.replaceChildren(stepBar(), ...views);
  main?.after(jobBar());
  // Once the project is built, the view of its files leads on to its lists.
  followAddress(views, model && !hasInputs(project.value) ? "play" : "data");
  followProject(choices);
} catch (error) {
  main?.replaceChildren(
    h("h1", {}, "The studio cannot start"),
    h("p", { class: "problem" }, ...message(`${messageOf(error)}.`)),
  );
}

// Nothing is stored, so leaving loses the changes.
addEventListener("beforeunload", (event) => {
  if (project.value.toml !== savedToml.value) event.preventDefault();
});
