// The like, dislike and star buttons under a guide. The page's `<hush-rec>` records the view.

import type { EventDetails, Recommender } from "hushrec";
import type { AlgorithmSwitch } from "./algorithm-switch.js";
import { byId, showProblem } from "./dom.js";
import { thumb } from "./graphics.js";
import { live } from "./live.js";
import { describeEvent, opinionOf } from "./opinions.js";
import { recommenderFor } from "./runtime.js";

const THUMBS = ["like", "dislike"] as const;

export function startRating(device: Recommender, algorithms: AlgorithmSwitch, item: string): void {
  const stars = [...byId("stars").querySelectorAll("button")];

  function records(button: HTMLElement, details: EventDetails): void {
    button.addEventListener("click", () => {
      if (button.ariaPressed !== "true") device.track(item, details).catch(showProblem);
    });
  }

  for (const type of THUMBS) {
    byId(type).prepend(thumb(type));
    records(byId(type), { type });
  }
  for (const star of stars) records(star, { type: "rate", value: Number(star.value) });
  byId<HTMLFieldSetElement>("opinion").disabled = false;

  async function prediction(): Promise<string> {
    const predicted = await (await recommenderFor(algorithms.current().model)).predict(item);
    return predicted === null ? "Rate it to tune your list" : `Predicted for you: ${predicted.toFixed(1)}`;
  }

  const redraw = live(device, async () => {
    const opinion = opinionOf(await device.history(), item);
    const rating = opinion?.value ?? 0;
    for (const type of THUMBS) byId(type).ariaPressed = String(opinion?.type === type);
    for (const star of stars) {
      star.ariaPressed = String(Number(star.value) === rating);
      star.classList.toggle("lit", Number(star.value) <= rating);
    }
    byId("opinion-note").textContent = opinion ? describeEvent(opinion) : await prediction();
  });
  algorithms.select.addEventListener("change", redraw);
}
