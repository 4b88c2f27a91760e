// The stored history, with forget, export and erase.

import type { OwnEvent, Recommender } from "hushrec";
import { forgetChoice } from "./algorithm-switch.js";
import { byId, counted, element, replaceRows, showProblem } from "./dom.js";
import { thumbnail } from "./graphics.js";
import { live } from "./live.js";
import { type Magazine, titleOf } from "./magazine.js";
import { describeEvent } from "./opinions.js";
import { hasDeviceModel } from "./runtime.js";

const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

async function download(device: Recommender): Promise<void> {
  const json = JSON.stringify(await device.export(), null, 2);
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: "hushrec-history.json" }).click();
  // Some browsers read the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function summary(own: number, imported: number, isTrained: boolean): string {
  const parts = [
    own > 0 && `${counted(own, "event")} of yours`,
    imported > 0 && counted(imported, "generated event"),
    isTrained && "a trained model",
  ];
  return parts.filter(Boolean).join(" · ") || "Nothing is stored";
}

export function startStoredData(device: Recommender, magazine: Magazine): void {
  function row(item: string, history: OwnEvent[]): HTMLElement {
    const title = titleOf(magazine, item);
    const events = history
      .filter((event) => event.item === item)
      .map((event) =>
        element("li", {}, element("b", {}, describeEvent(event)), ` ${WHEN.format(event.time)}`),
      );
    const onclick = () => device.forget(item).catch(showProblem);
    return element(
      "li",
      {},
      thumbnail(magazine.cards.get(item)),
      element("a", magazine.cards.has(item) ? { href: item } : {}, title),
      element("ul", { className: "events" }, ...events),
      element("button", { className: "button", ariaLabel: `Forget ${title}`, onclick }, "Forget"),
    );
  }

  byId("export").addEventListener("click", () => download(device).catch(showProblem));
  byId("erase").addEventListener("click", () => {
    forgetChoice();
    device.erase().catch(showProblem);
  });
  byId<HTMLFieldSetElement>("stored-actions").disabled = false;

  live(device, async () => {
    const [history, { events }, isTrained] = await Promise.all([
      device.history(),
      device.export(),
      hasDeviceModel(device),
    ]);
    const newestFirst = new Set(history.map((event) => event.item).reverse());
    const rows = [...newestFirst].map((item) => row(item, history));
    replaceRows(byId("history"), rows, byId("history-title"));
    byId("no-history").hidden = rows.length > 0;
    byId("stored-summary").textContent = summary(history.length, events.length - history.length, isTrained);
  });
}
