// Starts calls in the order in which they were made, though some must first wait for a shard.

export class Turns {
  #last: Promise<unknown> = Promise.resolve();
  #waiting = new Set<() => void>();

  /** Starts `call` after the earlier ones have started, `arrival` has come and `prepare` has run. */
  take<T>(call: () => Promise<T>, prepare?: () => Promise<void>, arrival?: Promise<unknown>): Promise<T> {
    const ready = Promise.all([this.#last, arrival && this.#unlessHurried(arrival)]).then(prepare);
    const result = ready.then(call);
    this.#last = ready.catch(() => {});
    return result;
  }

  /** Has the calls that wait for a shard go on without it. */
  hurry(): void {
    for (const stop of this.#waiting) stop();
  }

  #unlessHurried(arrival: Promise<unknown>): Promise<void> {
    return new Promise((resolve) => {
      const stop = () => {
        this.#waiting.delete(stop);
        resolve();
      };
      this.#waiting.add(stop);
      arrival.then(stop, stop);
    });
  }
}
