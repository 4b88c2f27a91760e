// Tells the page's other recommenders, and so its elements, that a store has changed.
// It goes through the global object, because after a redeploy a page can hold two releases.

export function announce(store: string): void {
  dispatchEvent(new Event(store));
}

export function subscribe(store: string, listener: () => void): () => void {
  const notify = () => listener();
  addEventListener(store, notify);
  return () => removeEventListener(store, notify);
}
