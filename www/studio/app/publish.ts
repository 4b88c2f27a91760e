// The last view: the settings to take away, the built folder, and the lines to paste.

import { button, h, message } from "../lib/dom.js";
import { segments } from "../lib/paths.js";
import type { Choices, Published } from "../types.js";
import { checkbox, field, showIn } from "./fields.js";
import { SETTINGS_FILE } from "./project/arrivals.js";
import { built, failure } from "./project/build.js";
import { change, project } from "./project/project.js";
import { withValue } from "./project/settings.js";
import { Cancelled, messageOf } from "./remote.js";
import { snippet } from "./snippet.js";
import { data, sourceOf, Watched } from "./state.js";
import { alertLine, prerequisite, view } from "./view.js";
import { asJob, workbench } from "./workers.js";

/** The text of hushrec.toml that the owner has on their disk. */
export const savedToml = new Watched("");

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  // The browser does not say when it has taken the file.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveSettings(): void {
  savedToml.value = project.value.toml;
  save(new Blob([savedToml.value], { type: "application/toml" }), SETTINGS_FILE);
}

/** What the command would say of the layout, and its warnings. */
function describe({ layout, warnings }: Published): HTMLElement[] {
  const paragraph = (text: string, kind: string) => h("p", { class: kind }, ...message(text));
  return [
    ...(layout.reason ? [paragraph(layout.reason.replace(/\n\s*/, "; "), "note")] : []),
    ...warnings.map((warning) => paragraph(`${warning.level}: ${warning.message}`, "caution")),
  ];
}

/** What the owner must declare public before a model that holds it is given out. */
function declaration(key: string, warning: string, label: string) {
  const box = checkbox();
  box.addEventListener("change", () => {
    const value = box.checked || undefined;
    change(`Changed ${key}`, (settings) => withValue(settings, [key], value));
  });
  return { box, element: h("div", { class: "caution" }, h("p", {}, warning), field(label, { key }, box)) };
}

const step = (title: string, ...content: Node[]) =>
  h("li", { class: "card stack" }, h("h2", {}, title), ...content);
const text = (words: string, kind?: string) => h("p", { class: kind }, ...message(words));

export function publishView({ algorithms }: Choices): HTMLElement {
  const histories = declaration(
    "publish-histories",
    "This model holds every visitor’s history, and anyone who opens your site can read it.",
    "These events are public",
  );
  const paths = declaration(
    "publish-paths",
    "With no site or catalogue, this model lists every path that a few people opened, secret links too.",
    "Every path in these events is public",
  );
  const [toml, lines] = [snippet("toml", "the settings"), snippet("lines", "the two lines")];
  const outcome = h("div", { class: "stack", role: "status", id: "publish-outcome" });
  const problem = alertLine("publish-problem");
  const downloader = button("Download the folder as a zip", () => asJob("Writing", download), {
    id: "download",
  });
  const noise = text(
    "Each build draws new noise for --epsilon. To build this very model, set --noisy-counts, and keep that file.",
    "note",
  );
  const pasting = step(
    "Paste two lines",
    text("Put them where the list should appear. With a plugin or --inject, the build does that."),
    lines.element,
    text('Where a page’s path is not its item’s id or URL, name the item: `<hush-rec item="ID">`.', "note"),
  );
  const steps = h(
    "ol",
    { class: "steps stack" },
    step(
      "Save the settings",
      histories.element,
      paths.element,
      toml.element,
      h(
        "p",
        { class: "actions" },
        button(`Download ${SETTINGS_FILE}`, saveSettings, { class: "button primary", id: "save" }),
      ),
      text("Put it in your project’s folder. The paths in it start there."),
    ),
    step(
      "Build",
      text(
        "Run `npx hushrec build` in that folder, at each deploy. It writes the same folder as this zip has.",
      ),
      noise,
      h("p", { class: "actions" }, downloader),
      problem,
      outcome,
    ),
    pasting,
  );
  const empty = prerequisite("There is nothing to publish yet.", "Add your files", "data");

  function draw(): void {
    const { settings, toml: written } = project.value;
    [steps.hidden, empty.hidden] = [!built.value, Boolean(built.value)];
    const named = JSON.stringify([settings.algorithm, settings.hybrid]);
    histories.element.hidden = !algorithms.some(
      ({ name, holdsHistories }) => holdsHistories && named.includes(`"${name}"`),
    );
    paths.element.hidden = !data.value?.overview.hasPaths;
    showIn(steps, settings);
    downloader.disabled =
      Boolean(failure.value) ||
      [histories, paths].some(({ box, element }) => !element.hidden && !box.checked);
    [pasting.hidden, noise.hidden] = [
      Boolean(settings.inject),
      !settings.epsilon || "noisy-counts" in settings,
    ];
    const script = `${encodeURI(data.value?.overview.base ?? "")}/hushrec/hushrec.js`;
    lines.show(`<script type="module" src="${script}"></script>\n<hush-rec></hush-rec>`);
    if (toml.show(written)) for (const part of [outcome, problem]) part.replaceChildren();
  }

  async function download(): Promise<void> {
    const { files, settings } = project.value;
    problem.textContent = "";
    try {
      const { zip, noisyCounts, ...published } = await workbench.call("publish", sourceOf(files, settings));
      outcome.replaceChildren(...describe(published));
      if (noisyCounts) {
        const name = segments(`${settings["noisy-counts"]}`).at(-1) ?? "";
        outcome.append(
          h(
            "p",
            {},
            button(`Download ${name}`, () => save(noisyCounts, name), { id: "save-counts" }),
          ),
        );
      }
      save(zip, "hushrec.zip");
    } catch (error) {
      if (!(error instanceof Cancelled)) problem.textContent = messageOf(error);
    }
  }

  for (const watched of [project, built, failure]) watched.watch(draw);
  return view(
    "publish",
    "Put it on your site",
    "One file holds all that you have changed here.",
    empty,
    steps,
  );
}
