// The choice of algorithm, which all tabs share, so that erasing in one removes it from all.

import { byId } from "./dom.js";
import type { Algorithm } from "./magazine.js";
import { onErase } from "./runtime.js";

const KEY = "algorithm";

export interface Choice {
  name: string;
  about: string;
  model?: string;
}

const DEVICE: Choice = { name: "device", about: "No published model: only the one that you train here." };

export class AlgorithmSwitch {
  readonly #select = byId<HTMLSelectElement>("algorithm");
  readonly #choices: Choice[];
  readonly #listeners: (() => void)[] = [];
  /** Where storage is full or forbidden, the choice lasts as long as the page. */
  #unstored?: string;

  constructor(algorithms: Algorithm[]) {
    this.#choices = [...algorithms, DEVICE];
    this.#select.append(...algorithms.map(({ name }) => new Option(name, name)));
    this.#select.append(new Option("this device only", DEVICE.name));
    this.#select.addEventListener("change", () => this.#choose(this.#select.value));
    onErase(() => this.#choose());
    addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && this.#changed());
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }

  #choose(name?: string): void {
    try {
      this.#unstored = undefined;
      if (name) localStorage.setItem(KEY, name);
      else localStorage.removeItem(KEY);
    } catch {
      this.#unstored = name;
    }
    this.#changed();
  }

  /** Reads the stored choice and shows it. */
  current(): Choice {
    const named = (name: string | null) => this.#choices.find((choice) => choice.name === name);
    const choice = named(this.#unstored ?? storedName()) ?? named("auto") ?? DEVICE;
    this.#select.value = choice.name;
    byId("algorithm-about").textContent = choice.about;
    return choice;
  }
}

function storedName(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
