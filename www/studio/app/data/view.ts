// The owner's files, how they are read, and what was found in them.

import { h, message, redraw } from "../../lib/dom.js";
import type { Files } from "../../lib/paths.js";
import { overviewPanel } from "../../panels/overview.js";
import type { Choices, Preview } from "../../types.js";
import { withArrivals } from "../project/arrivals.js";
import { built, failure, wasCancelled } from "../project/build.js";
import { type Input, inputsOf, ROLES, type Role, withRole } from "../project/inputs.js";
import { change, EMPTY, type Project, project, take } from "../project/project.js";
import { BuildError, messageOf } from "../remote.js";
import { data } from "../state.js";
import { alertLine, nextStep, view } from "../view.js";
import { player } from "../workers.js";
import { dropZone } from "./drop-zone.js";
import { inputRow } from "./input-row.js";
import { readingForm } from "./reading-form.js";
import { reportsSection } from "./reports.js";

async function previewOf({ files, role }: Input, { settings }: Project): Promise<Preview | undefined> {
  const first = [...files].find(([path]) => !/(^|\/)\./.test(path));
  if (!first || role === "site") return undefined;
  return player.call("preview", first[1], `${settings.encoding ?? ""}`).catch(() => undefined);
}

const assign = (path: string, role?: Role) =>
  take(role ? `Took ${path} for: ${ROLES[role].toLowerCase()}` : `Removed ${path}`, (now) => {
    const changed = withRole(now, path, role);
    // The answers about the last file would not suit the next.
    return inputsOf(changed).length > 0 ? changed : EMPTY;
  });

export function dataView(choices: Choices) {
  const [rows, problem, found] = [
    h("ul", { id: "inputs" }),
    alertLine("reading-problem"),
    h("div", { class: "stack" }),
  ];
  const form = readingForm(choices, (apply) => change("Changed how the files are read", apply).catch(ask));
  const zone = dropZone(add);
  const given = h("div", { class: "card stack", hidden: true }, rows, form.element);

  function add(arriving: Promise<Files> | Files): void {
    take("Added files", async (now) => withArrivals(now, await arriving)).catch(ask);
  }

  function ask(error: unknown): void {
    const text = error && (wasCancelled() ? "The build was cancelled." : messageOf(error));
    problem.replaceChildren(...message(`${text ?? ""}`));
    const { key, file } = error instanceof BuildError ? error.failure : { key: undefined, file: "" };
    const isInCatalogue = `${file}/`.startsWith(`${project.value.settings.items}/`);
    form.ask(key === "column" && isInCatalogue ? "item-column" : (key ?? undefined), problem.id);
  }

  project.watch(async (now) => {
    const inputs = inputsOf(now);
    form.show(now.settings);
    given.hidden = inputs.length === 0;
    zone.classList.toggle("small", inputs.length > 0);
    const previews = await Promise.all(inputs.map((input) => previewOf(input, now)));
    if (now !== project.value) return;
    const row = (input: Input, index: number) =>
      inputRow(input, previews[index], (role) => assign(input.path, role).catch(ask));
    redraw(rows, inputs.map(row), zone.querySelector("button") ?? undefined);
    form.suggest(inputs.map(({ role }, index) => ({ role, columns: previews[index]?.columns ?? [] })));
  });
  failure.watch(ask);
  data.watch((now) => {
    const onward = h("p", { class: "actions" }, nextStep("Check the lists", "lists"));
    found.replaceChildren(...(now ? [overviewPanel(now.overview), onward] : []));
  });
  const lead =
    "Your files are read in this browser, by the same code as on the command line. Nothing is uploaded.";
  const element = view(
    "data",
    "Add your site and data",
    lead,
    zone,
    problem,
    given,
    ...reportsSection(),
    found,
  );
  // The first lists are what the owner came for. Later files leave the view as it is.
  let isFirst = true;
  built.watch((now) => {
    if (now && isFirst && !element.hidden) location.hash = "lists";
    isFirst &&= !now;
  });
  return { element, keys: form.keys };
}
