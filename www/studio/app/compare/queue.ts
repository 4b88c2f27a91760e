// Trains runs one after another on one worker, and measures them on another.

import { sorted } from "../../panels/sweeps.js";
import type { Measured, Options, Source } from "../../types.js";
import { project } from "../project/project.js";
import { only, tableOf, withValue } from "../project/settings.js";
import { Cancelled, messageOf } from "../remote.js";
import { type Run, runs, Watched } from "../state.js";
import { asJob, evaluator, workbench } from "../workers.js";

export const isComparing = new Watched(false);
/** The options of `eval` under which all present figures were measured. */
export const protocol = new Watched<Options>({});

function update(run: Run, change: Partial<Run>): void {
  Object.assign(run, change);
  runs.value = [...runs.value];
}

/** Such as `svd factors=32`. */
export function labelOf({ algorithm, hybrid, set, budget }: Options, usual: string): string {
  const settings = Object.entries({ ...tableOf(set), ...(budget && { budget }) }).map((pair) =>
    pair.join("="),
  );
  return [hybrid ? "hybrid" : (algorithm ?? usual), ...settings].join(" ");
}

const withOptions = (source: Source, options: Options): Source => ({
  ...source,
  options: { ...source.options, ...options },
});

async function comparing(label: string, work: () => Promise<void>): Promise<void> {
  isComparing.value = true;
  await asJob(label, work);
  isComparing.value = false;
}

async function fit(run: Run, source: Source): Promise<void> {
  update(run, { status: "running" });
  if (run.model) return;
  const bytes = await workbench.call("train", withOptions(source, run.options));
  update(run, { model: { label: run.label, bytes } });
}

/** The options for every list are measured beside the plain list. A run takes on the settings that tuning finds. */
async function measure(run: Run, source: Source): Promise<Measured> {
  const query = run.isBaseline ? {} : only(project.value.settings, ["query"]);
  const measured = await evaluator.call(
    "evaluate",
    withOptions(source, { ...run.options, ...query }),
    protocol.value,
  );
  const tuned = measured.tuned?.at(-1);
  if (tuned?.settings.length) {
    const options = tuned.settings.reduce(
      (known, [key, value]) => withValue(known, ["set", key], value),
      run.options,
    );
    update(run, { options, label: labelOf(options, tuned.algorithm), model: undefined });
  }
  return measured;
}

type Outcome<Value> = { value?: Value; error?: unknown };

/** Starts each run's work once that of the run before has ended, unless that was cancelled. */
function inTurn<Value>(queue: Run[], work: (run: Run) => Promise<Value>): Promise<Outcome<Value>>[] {
  let last: Promise<Outcome<Value>> = Promise.resolve({});
  return queue.map((run) => {
    last = last
      .then(async (before) => (before.error instanceof Cancelled ? before : { value: await work(run) }))
      .catch((error) => ({ error }));
    return last;
  });
}

/** What is done already is kept. Under a new protocol it is measured again, so that all figures compare. */
export function train(
  wanted: Run[],
  source: Source,
  wantedProtocol: Options,
  canMeasure: boolean,
): Promise<void> {
  const isNewProtocol = JSON.stringify(wantedProtocol) !== JSON.stringify(protocol.value);
  const isWanted = ({ label }: Run) => wanted.some((run) => run.label === label);
  const kept = runs.value.filter((run) => run.model);
  const all = [...kept, ...wanted.filter(({ label }) => !kept.some((run) => run.label === label))];
  const queue = all.filter((run) => isNewProtocol || (isWanted(run) && run.status !== "done"));
  for (const run of queue)
    Object.assign(run, { status: "waiting", evaluation: undefined, sweeps: undefined, problem: undefined });
  [protocol.value, runs.value] = [wantedProtocol, all];

  return comparing("Training", async () => {
    const measured = canMeasure ? inTurn(queue, (run) => measure(run, source)) : [];
    const fitted = inTurn(queue, async (run) => {
      const tuning = wantedProtocol.tune ? await measured[queue.indexOf(run)] : undefined;
      if (tuning?.error) throw tuning.error;
      await fit(run, source);
    });
    for (const [index, run] of queue.entries()) {
      const [model, figures] = await Promise.all([fitted[index], measured[index]]);
      const error = model?.error ?? figures?.error;
      if (error instanceof Cancelled) update(run, { status: "cancelled" });
      else if (error) update(run, { status: "failed", problem: messageOf(error) });
      else update(run, { status: "done", evaluation: figures?.value });
    }
  });
}

/** Measures a run at each step of a query option, under the present protocol. */
export function sweep(
  run: Run,
  option: string,
  source: Source,
  onError: (error: unknown) => void,
): Promise<void> {
  return comparing(`Measuring ${option}`, async () => {
    try {
      const options = { ...protocol.value, tune: false, sweep: [option] };
      const { results } = await evaluator.call("evaluate", withOptions(source, run.options), options);
      const { sweeps } = sorted(results, () => run.label);
      update(run, { sweeps: [...(run.sweeps ?? []).filter((known) => known.option !== option), ...sweeps] });
    } catch (error) {
      if (!(error instanceof Cancelled)) onError(error);
    }
  });
}
