// Hooks for an app that draws its own lists. On a server and during hydration they are still loading.

import { useEffect, useState } from "react";
import { type HushrecError, typed } from "../src/errors.js";
import type { Query, Recommendation, Recommender } from "../src/types.js";
import type { Settings } from "./props.js";
import { useSettings } from "./provider.js";
import { openRecommender } from "./runtime.js";

interface Outcome<Value> {
  value?: Value;
  error?: HushrecError;
}

/**
 * The outcome of the latest promise that `start` has passed to `settle`. It starts anew when `input`, as JSON,
 * changes, and what was found for another input is never returned.
 */
function useOutcome<Value>(
  input: unknown,
  start: (settle: (promise: Promise<Value>) => void, signal: AbortSignal) => void,
): Outcome<Value> {
  const key = JSON.stringify(input);
  const [outcome, setOutcome] = useState<Outcome<Value> & { key?: string }>({});
  useEffect(() => {
    const running = new AbortController();
    let latest: Promise<Value>;
    async function settle(promise: Promise<Value>): Promise<void> {
      latest = promise;
      const settled: Outcome<Value> = await promise.then(
        (value) => ({ value }),
        (cause) => ({ error: typed(cause, "runtime", "the hook failed") }),
      );
      if (running.signal.aborted || promise !== latest) return;
      if (settled.error) console.error("hushrec:", settled.error);
      setOutcome({ ...settled, key });
    }
    start(settle, running.signal);
    return () => running.abort();
  }, [key]);
  return outcome.key === key ? outcome : {};
}

/** The recommender, for `track()` and the rest of the API. It is `undefined` until it has opened. */
export function useRecommender(own: Settings = {}): Recommender | undefined {
  const settings = useSettings(own);
  return useOutcome<Recommender>(settings, (settle) => settle(openRecommender(settings))).value;
}

export interface Recommendations {
  /** Empty while loading, and after an error. */
  results: readonly Recommendation[];
  isLoading: boolean;
  error?: HushrecError;
}

const NONE: readonly Recommendation[] = [];

/** The results of `query`, which follow the visitor's history. It records no view. */
export function useRecommendations(query: Query = {}, own: Settings = {}): Recommendations {
  const settings = useSettings(own);
  const { value, error } = useOutcome<Recommendation[]>([query, settings], (settle, signal) => {
    const opening = openRecommender(settings);
    const ask = () => settle(opening.then((rec) => rec.recommend(query)));
    function follow(rec: Recommender): void {
      if (signal.aborted) return;
      signal.addEventListener("abort", rec.subscribe(ask));
      // A hidden tab is not told of what the visitor has opened in another.
      document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
    }
    // `ask` reports a failure to open.
    opening.then(follow, () => {});
    ask();
  });
  return { results: value ?? NONE, isLoading: !value && !error, error };
}
