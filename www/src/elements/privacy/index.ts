// `<hush-privacy>`: all that is stored, and the visitor's control over it.

import { isOwn } from "../../recommender/events.js";
import { CONTROL_STYLE } from "../button.js";
import type { Act, PanelState, Widget } from "../chunks.js";
import { adopt, create, report } from "../dom.js";
import { stringsOf, wordingOf } from "../strings.js";

export { controlsOf } from "../../recommender/controls.js";

import { actionsFor, controlsIn } from "./actions.js";
import { addTitles, entriesOf, markOpen } from "./entries.js";
import { historyView } from "./history.js";
import { dotted, rowMaker } from "./rows.js";
import { PRIVACY_STRINGS } from "./strings.js";
import { PRIVACY_STYLE } from "./style.js";

async function read(state: PanelState, act: Act) {
  const controls = controlsIn(state);
  const [status, stored, reports] = await Promise.all([
    controls.status(),
    controls.export(),
    state.drawReports?.(act),
  ]);
  const entries = entriesOf(stored);
  if (state.rec) await addTitles(state.rec, entries);
  await markOpen(state.rec, entries);
  const { events, profiles = [], tallies = [], interviews } = stored;
  const others = events.filter((event) => !isOwn(event)).length;
  const hasMore = !!(tallies[0] || stored.reports || others || status.trained || interviews);
  return { status, entries, profiles, tallies, interviews, others, reports, hasMore };
}

/** The panel, in the element's present wording. */
function panelOf(element: HTMLElement, state: () => PanelState) {
  const translate = stringsOf(element, PRIVACY_STRINGS);
  const actions = actionsFor(element, translate, state);
  const history = historyView(element, translate);
  const rowsOf = rowMaker(translate, element, actions);
  const about = create("p", { part: "about" });
  const summary = create("p", { part: "summary", class: "muted", role: "status" });
  const bar = create("div", { class: "bar" }, summary, history.search);
  const node = create("div", { part: "panel", class: "panel" }, about, bar, history.box, ...actions.nodes);

  function show(stored: Awaited<ReturnType<typeof read>>): void {
    const { status, entries, profiles, tallies, interviews, others, reports, hasMore } = stored;
    about.replaceChildren(reports?.about ?? translate(`about-${status.withheld ?? status.storage}`));
    // Moving it would take the focus from its button.
    if (reports?.section && !history.box.contains(reports.section)) history.box.prepend(reports.section);
    const facts = dotted([
      entries.length && translate("items", { count: entries.length }),
      profiles.length && translate("profiles", { count: profiles.length }),
      tallies.length && translate("tallies", { count: tallies.length }),
      interviews && translate("interviewed"),
      others && translate("others", { count: others }),
      status.trained && translate("trained"),
      status.paused && translate("paused"),
    ]);
    const line = create("span", {}, ...facts);
    // Setting the same text again would make a screen reader repeat it.
    if (line.textContent !== summary.textContent) summary.replaceChildren(line);
    history.show(rowsOf(profiles, entries), hasMore);
    actions.show(status);
  }
  return { wording: wordingOf(element), node, show, act: actions.act, showUnreadable: () => actions.show() };
}

export const mount: Widget<PanelState>["mount"] = (element, root) => {
  let state: PanelState;
  let panel = panelOf(element, () => state);
  let drawings = 0;
  adopt(root, CONTROL_STYLE);
  adopt(root, PRIVACY_STYLE);

  async function draw(): Promise<void> {
    const own = ++drawings;
    try {
      const stored = await read(state, panel.act);
      if (own === drawings) panel.show(stored);
    } catch (error) {
      // Erasing still works on a store that cannot be read.
      panel.showUnreadable();
      throw error;
    } finally {
      if (own === drawings && !panel.node.parentNode) root.replaceChildren(panel.node);
    }
  }

  // Impressions and reports are stored without an update of the page.
  for (const name of ["hush-impression", "hush-report"]) {
    document.addEventListener(name, () => {
      if (element.isConnected) draw().catch((error) => report(element, error));
    });
  }

  return (next) => {
    state = next;
    if (panel.wording !== wordingOf(element)) panel = panelOf(element, () => state);
    return draw();
  };
};
