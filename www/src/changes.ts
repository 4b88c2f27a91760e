// Tells the page's other recommenders, and so its elements, that a store has changed.

const listeners = new Set<{ store: string; listener: () => void }>();

export function announce(store: string): void {
  for (const entry of listeners) {
    // A listener that throws must not fail the call that stored the change.
    if (entry.store === store) queueMicrotask(entry.listener);
  }
}

export function subscribe(store: string, listener: () => void): () => void {
  const entry = { store, listener };
  listeners.add(entry);
  return () => listeners.delete(entry);
}
