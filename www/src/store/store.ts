// The gateway to a site's records, which enforces the owner's policy: where they are kept, for how long, and
// whether the visitor must consent first. What is read and written is the job of the other files of this
// folder.

import { announce } from "../changes.js";
import { HushrecError } from "../errors.js";
import { page } from "../page-state.js";
import { withheld } from "./consent.js";
import type { Compact } from "./history.js";
import { databasesIn, indexedDb } from "./indexeddb.js";
import { LateConsent } from "./late-consent.js";
import { dropReportNotes } from "./notes.js";
import type { Policy } from "./policy.js";
import type { Batch } from "./recorder.js";
import type { Backend, Mode, Work } from "./records.js";
import { expire } from "./retention.js";
import { memory, session } from "./session-and-memory.js";
import { tell } from "./tabs.js";

const DAY = 86_400_000;

export class Store {
  readonly #backend: Backend;
  readonly lateConsent: LateConsent;
  /** Resolves once the retention has been applied to all that the site has stored. It does not reject. */
  readonly swept: Promise<unknown>;
  /** The write that further tracked events may still join. */
  batch?: Batch;
  /** Keeps every event. A query can take them all, and the code that shortens a history comes with the engine. */
  compact: Compact = (events) => [events, events];

  constructor(
    readonly name: string,
    readonly policy: Policy,
  ) {
    this.#backend = { local: indexedDb, session, memory }[policy.storage](name);
    this.lateConsent = new LateConsent(this, this.#backend);
    this.swept = this.#sweep();
  }

  /** The retention also holds for what was stored with a consent, or in a place, that no longer applies. */
  async #sweep(): Promise<void> {
    const cutoff = this.cutoff();
    if (cutoff === -Infinity) return;
    dropReportNotes(this.name, cutoff);
    const backends = [session(this.name), ...(await databasesIn(this.name)).map(indexedDb)];
    await Promise.allSettled(backends.map((backend) => expire(backend, cutoff, this.compact)));
  }

  /** The time before which nothing is kept. */
  cutoff(): number {
    return Date.now() - this.policy.retentionDays * DAY;
  }

  /** Runs a transaction. Nothing passes here without consent, or outlives the retention. */
  async run<T>(mode: Mode, work: Work<T>): Promise<T> {
    // An event that is tracked after this call must not take effect before it.
    this.batch = undefined;
    if (withheld()) {
      throw new HushrecError(
        "withheld",
        "storage is withheld; see status(), and call consent(true) once given",
      );
    }
    const cutoff = this.cutoff();
    const start = () => this.#backend(mode, work);
    const running = cutoff > -Infinity ? expire(this.#backend, cutoff, this.compact).then(start) : start();
    if (mode === "readwrite") this.lateConsent.noteWrite(running);
    return running;
  }

  /** Gives `otherwise` where nothing may be read. */
  async read<T>(work: Work<T>, otherwise: T): Promise<T> {
    return withheld() ? otherwise : this.run("readonly", work);
  }

  /** Tells this page and the other tabs. */
  announceChange(message: "changed" | "added" = "changed"): void {
    tell(message, this.name);
    announce(this.name);
  }

  async setPaused(paused: boolean): Promise<void> {
    const time = Date.now();
    page().reporters?.get(this.name)?.hold();
    const wasPaused = await this.run("readwrite", async (tx) => {
      const before = await tx.get("paused");
      await tx.set("paused", paused || undefined);
      return before;
    });
    if (wasPaused && !paused) {
      page().resumed[this.name] = time;
      tell("resumed", this.name, time);
    }
    this.announceChange();
  }
}
