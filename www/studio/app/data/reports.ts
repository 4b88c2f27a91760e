// The results of the devices' reports, if any of the owner's files has some.

import { h, message } from "../../lib/dom.js";
import { resultsPanel } from "../../panels/results.js";
import { type Project, project } from "../project/project.js";
import { only, textsOf } from "../project/settings.js";
import { messageOf, Remote } from "../remote.js";
import { sourceOf } from "../state.js";
import { alertLine } from "../view.js";

const READ_KEYS = ["encoding", "reports", "reports-epsilon", "reports-days", "reports-comparison"];

/** It has a worker of its own, so that the lists do not wait for a second pass over a long log. */
export function reportsSection(): HTMLElement[] {
  const [found, problem, reader] = [h("div"), alertLine("reports-problem"), new Remote()];
  let shown: { files: Project["files"]; options: string } | undefined;

  project.watch(async ({ files, settings, reports }) => {
    // Reports may stand among the events too, as in an access log.
    const events = [...textsOf(settings.events), ...reports];
    const options = { ...only(settings, READ_KEYS), events };
    if (shown?.files === files && shown.options === JSON.stringify(options)) return;
    const own = { files, options: JSON.stringify(options) };
    shown = own;
    reader.stop();
    for (const part of [found, problem]) part.replaceChildren();
    if (events.length === 0) return;
    try {
      const findings = await reader.call("results", sourceOf(files, options));
      if (findings) found.replaceChildren(resultsPanel(findings));
      else if (reports.length > 0) problem.textContent = "These files hold no report.";
    } catch (error) {
      if (shown === own) problem.replaceChildren(...message(messageOf(error)));
    }
    if (shown === own) reader.stop();
  });
  return [problem, found];
}
