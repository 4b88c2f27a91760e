// Updates `<hush-rate>`, `<hush-privacy>` and `<hush-onboard>`, each of which is drawn by a chunk of its own.

import { buildIn } from "../manifest.js";
import { page as pageState, storeOf } from "../page-state.js";
import type { Recommender } from "../types.js";
import { itemOf } from "./attributes.js";
import type { Drawing, PanelState, ReportDrawer, Widget, WidgetState } from "./chunks.js";
import { report } from "./dom.js";
import { loadChunk } from "./load-chunk.js";
import { loadLocale } from "./load-locale.js";
import type { Page } from "./page.js";

/** Milliseconds for which the panel waits for the titles of the items and for its section on reports. */
const TIMEOUT = 1500;

/** What `loading` gives, or nothing if it is late. The page is then updated once it has come. */
async function inTime<T>(loading: Promise<T | undefined>, page: Page): Promise<T | undefined> {
  const overdue = new Promise<"late">((resolve) => setTimeout(resolve, TIMEOUT, "late"));
  const outcome = await Promise.race([loading, overdue]);
  if (outcome !== "late") return outcome;
  loading.then((loaded) => loaded && page.refresh());
  return undefined;
}

async function reportDrawerOf(element: Element, page: Page): Promise<ReportDrawer | undefined> {
  const { model, site } = page.recommenders.placeOf(element);
  const build = model && (await buildIn(model).catch(() => undefined));
  const settings = pageState().reporters?.get(storeOf(site))?.settings ?? build?.manifest.reports;
  if (!settings) return undefined;
  try {
    return await (await loadChunk(page, "report-panel")).prepare(element, page, settings);
  } catch (error) {
    report(element, error);
    // The panel must not say that nothing is sent.
    return async () => ({ about: "" });
  }
}

/** Whatever fails or hangs, the visitor gets a panel that can erase. */
async function panelStateOf(
  element: Element,
  page: Page,
  opening: Promise<Recommender>,
): Promise<PanelState> {
  const opened = opening.catch((error) => void report(element, error));
  const [rec, drawReports, { controlsOf }] = await Promise.all([
    inTime(opened, page),
    // A wrong `model` is reported by `opening`.
    inTime(
      reportDrawerOf(element, page).catch(() => undefined),
      page,
    ),
    loadChunk(page, "privacy"),
  ]);
  return {
    rec,
    drawReports,
    controls: () => controlsOf(page.recommenders.store(element)),
    erase: () => page.recommenders.erase(element),
  };
}

export const widgetDrawer: Drawing["widgetDrawer"] = (name, element, root, page) => {
  let draw: ReturnType<Widget["mount"]> | undefined;
  return async ({ isCurrent }, opening) => {
    const [state, widget] = await Promise.all([
      name === "privacy"
        ? panelStateOf(element, page, opening)
        : opening.then((rec) => ({ rec, item: itemOf(element), store: page.recommenders.store(element) })),
      draw || loadChunk(page, name),
      loadLocale(element, page),
    ]);
    if (!isCurrent()) return;
    draw ??= (widget as Widget).mount(element, root);
    await draw(state as WidgetState);
  };
};
