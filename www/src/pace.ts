// Splits long work into tasks, so that the page stays responsive.

/** After this many milliseconds of work, the page gets a turn. */
const SLICE = 5;

let since = 0;

/** Gives the page a turn if one is due. It takes a message, since a hidden tab holds timers back. */
export async function pace(): Promise<void> {
  if (performance.now() - since < SLICE) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
  since = performance.now();
}

/** Calls `step` until it has no more to do. */
export async function inSteps(step: () => boolean): Promise<void> {
  do await pace();
  while (step());
}

interface Ranking {
  predict(query: object, id: string): unknown;
  recommend(query: object): { items: { id: string }[] };
}

/** A browser compiles wasm as it is first called. Each of these queries reaches further than the last. */
export async function warmUp(engine: Ranking): Promise<void> {
  await pace();
  engine.predict({}, "");
  await pace();
  const history = engine.recommend({ count: 1 }).items.map(({ id }) => id);
  await pace();
  engine.recommend({ history, count: 1 });
  await pace();
}
