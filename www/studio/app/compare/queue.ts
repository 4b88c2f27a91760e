// Trains and measures runs, one after another.

import { sorted } from "../../panels/sweeps.js";
import { Cancelled, messageOf } from "../remote.js";
import { type Run, runs, type Source, Watched } from "../state.js";
import { asJob, bench, read } from "../workers.js";

/** The arguments of `eval` under which all present figures were measured. */
export const exam = new Watched<string[]>([]);

function update(run: Run, change: Partial<Run>): void {
  Object.assign(run, change);
  runs.value = [...runs.value];
}

async function work(run: Run, source: Source, canMeasure: boolean): Promise<void> {
  update(run, { status: "running" });
  await read(source);
  if (!run.model) {
    const { bytes, notes } = await bench.call("fit", [...source.args, ...run.args]);
    update(run, { model: { label: run.label, bytes }, notes });
  }
  const evaluation = canMeasure
    ? await bench.call("evaluate", [...source.args, ...run.args, ...exam.value])
    : undefined;
  update(run, { status: "done", evaluation });
}

/** What is done already is kept. Under a new exam it is measured again, so that all figures compare. */
export function train(wanted: Run[], source: Source, examArgs: string[], canMeasure: boolean): Promise<void> {
  const isNewExam = examArgs.join() !== exam.value.join();
  const isWanted = ({ label }: Run) => wanted.some((run) => run.label === label);
  const kept = runs.value.filter((run) => run.model);
  const all = [...kept, ...wanted.filter(({ label }) => !kept.some((run) => run.label === label))];
  const queue = all.filter((run) => isNewExam || (isWanted(run) && run.status !== "done"));
  for (const run of queue)
    Object.assign(run, { status: "waiting", evaluation: undefined, sweeps: undefined, problem: undefined });
  [exam.value, runs.value] = [examArgs, all];

  return asJob("Training", async () => {
    for (const [index, run] of queue.entries()) {
      try {
        await work(run, source, canMeasure);
      } catch (error) {
        if (error instanceof Cancelled) {
          for (const left of queue.slice(index)) update(left, { status: "cancelled" });
          return;
        }
        update(run, { status: "failed", problem: messageOf(error) });
      }
    }
  });
}

/** Measures a run at each step of a query option, under the present exam. */
export function sweep(
  run: Run,
  option: string,
  source: Source,
  onError: (error: unknown) => void,
): Promise<void> {
  return asJob(`Measuring ${option}`, async () => {
    try {
      await read(source);
      const args = [...source.args, ...run.args, ...exam.value, `--sweep=${option}`];
      const { sweeps } = sorted((await bench.call("evaluate", args)).results, () => run.label);
      update(run, { sweeps: [...(run.sweeps ?? []).filter((known) => known.option !== option), ...sweeps] });
    } catch (error) {
      if (!(error instanceof Cancelled)) onError(error);
    }
  });
}
