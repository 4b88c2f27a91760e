// The choice of algorithm, which lasts as long as the tab.

import { byId } from "./dom.js";
import type { Algorithm } from "./magazine.js";

const KEY = "algorithm";

export interface Choice {
  name: string;
  about: string;
  model?: string;
}

const DEVICE: Choice = { name: "device", about: "No published model: only the one that you train here." };

export class AlgorithmSwitch {
  readonly select = byId<HTMLSelectElement>("algorithm");
  readonly #choices: Choice[];

  constructor(algorithms: Algorithm[]) {
    this.#choices = [...algorithms, DEVICE];
    this.select.append(...algorithms.map(({ name }) => new Option(name, name)));
    this.select.append(new Option("this device only", DEVICE.name));
    this.select.addEventListener("change", () => sessionStorage.setItem(KEY, this.select.value));
  }

  /** Reads the stored choice and shows it. */
  current(): Choice {
    const named = (name: string | null) => this.#choices.find((choice) => choice.name === name);
    const choice = named(sessionStorage.getItem(KEY)) ?? named("auto") ?? DEVICE;
    this.select.value = choice.name;
    byId("algorithm-about").textContent = choice.about;
    return choice;
  }
}

export function forgetChoice(): void {
  sessionStorage.removeItem(KEY);
}
