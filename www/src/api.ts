import type {
  Card,
  EventDetails,
  Export,
  ImportedEvent,
  OwnEvent,
  Query,
  Recommendation,
  Trained,
  TrainOptions,
} from "./types.js";

/** What `open()` gives. A call that fails rejects with a `HushrecError`. */
export interface Recommender {
  /** Stores one of the visitor's events; a view unless `details` say otherwise. */
  track(id: string, details?: EventDetails): Promise<void>;

  /** The best items for the stored history, or for `query.history`. */
  recommend(query?: Query): Promise<Recommendation[]>;

  /** The items that go with this one, whatever the history. */
  similar(id: string, query?: Omit<Query, "item" | "history">): Promise<Recommendation[]>;

  /** The rating that the visitor would give, or `null` where no model has learnt ratings or knows the item. */
  predict(id: string, query?: Pick<Query, "history">): Promise<number | null>;

  /** The item that an id, or any spelling of a page's URL, means; `null` if no model knows it. */
  item(id: string): Promise<Card | null>;

  /** Stores all of the events or none. Those stored already are skipped; resolves to the number added. */
  import(events: Iterable<ImportedEvent> | Export): Promise<number>;

  /** Fits a model to all stored events, in a worker, and keeps it on the device. */
  train(options?: TrainOptions): Promise<Trained>;

  /** The visitor's own events, oldest first. */
  history(): Promise<OwnEvent[]>;

  /** Every stored event, imported ones too. */
  export(): Promise<Export>;

  /** Removes an item's events, and the model trained on them. */
  forget(id: string): Promise<void>;

  /** Removes all events and the trained model. */
  erase(): Promise<void>;

  /** Calls `listener` after each change that this page makes to the store. Returns a function that stops it. */
  subscribe(listener: () => void): () => void;
}
