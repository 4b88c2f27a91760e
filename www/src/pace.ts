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

/** A browser compiles wasm as it is first called. These queries keep that out of the task that draws the first list. */
export async function warmUp(engine: {
  recommend(query: object): { items: { id: string }[] };
}): Promise<void> {
  await pace();
  const history = engine.recommend({ count: 1 }).items.map(({ id }) => ({ item: id }));
  await pace();
  engine.recommend({ history, count: 1 });
  await pace();
}
