import type { Comparison, Side } from "../comparison.js";
import type { EvaluateOptions, Evaluation } from "../evaluation.js";
import type { EventDetails, Export, ImportedEvent, NamedProfile, OwnEvent, Profile, ProfileChoice } from "./events.js";
import type { Status } from "./open.js";
import type { AskOptions, Query } from "./query.js";
import type { ReportStatus } from "./reports.js";
import type { Link, LinkOptions } from "./rerank.js";
import type { Card, Interest, Recommendation } from "./results.js";
import type { Trained, TrainOptions } from "./training.js";
/** What `open()` gives. A call that fails rejects with a `HushrecError`. */
export interface Recommender {
    /**
     * Stores one of the visitor's events; a view unless `details` say otherwise. Resolves to `true` once it
     * is stored, or to `false` if a pause, missing consent, Global Privacy Control or the retention rules it out.
     * In a prerendered page it waits until the page is shown.
     */
    track(id: string, details?: EventDetails & ProfileChoice): Promise<boolean>;
    /**
     * Sets the reading time of the stored view with that `time`, and calls no subscriber. Resolves to `false` if there
     * is no such view, if it has more seconds already, if recording was paused since, or without consent.
     */
    trackReading(id: string, details: Required<Pick<EventDetails, "time" | "reading">>): Promise<boolean>;
    /**
     * Takes back the visitor's likes, dislikes and ratings of an item, or only its events of that `type` and
     * `time`. Nothing else is removed, not even the trained model.
     */
    withdraw(id: string, which?: Pick<EventDetails, "type" | "time"> & ProfileChoice): Promise<void>;
    /**
     * Counts one showing of each item. It changes no result of `recommend()`. Resolves to `false` where
     * `track()` would, and while the visitor has no history.
     */
    trackShown(ids: readonly string[]): Promise<boolean>;
    /** The best items for the stored history, or for `query.history`. */
    recommend(query?: Query): Promise<Recommendation[]>;
    /** The items that go with this one, whatever the history. */
    similar(id: string, query?: Omit<Query, "item" | "history">): Promise<Recommendation[]>;
    /**
     * Makes `list`, which your script draws, take part in the rule that no item is in two lists of a page. Resolves to
     * the first `count` candidates that are free. The page's other lists leave those out, until `list` claims again.
     */
    claim<Result extends {
        id: string;
    }>(list: Element, candidates: readonly Result[], count?: number): Promise<Result[]>;
    /** The rating that the visitor would give, or `null` where no model has learnt ratings or knows the item. */
    predict(id: string, query?: Pick<Query, "history" | "context" | "time" | "utcOffset">): Promise<number | null>;
    /** The items to ask a newcomer about, given the answers that are in the history. */
    ask(options?: AskOptions): Promise<Recommendation[]>;
    /** The visitor's favourite tags, which another catalogue takes as stated interests. */
    interests(query?: Pick<Query, "history" | "count">): Promise<Interest[]>;
    /** The likeliest links that a node of any graph lacks. */
    predictLinks(options: LinkOptions): Promise<Link[]>;
    /** Interleaves the lists of two recommenders, and keeps the tally of choices under `name`. */
    compare(name: string, sides: Readonly<Record<string, Side>>): Promise<Comparison>;
    /** The item that an id, or any spelling of a page's URL, means; `null` if no model knows it, or the owner has denied it. */
    item(id: string): Promise<Card | null>;
    /** Stores all of the events or none. Those stored already are skipped; resolves to the number added. */
    import(events: Iterable<ImportedEvent> | Export, into?: ProfileChoice): Promise<number>;
    /** The other people's profiles on this device, ready to be a query's `group` or `friends`. */
    profiles(): Promise<NamedProfile[]>;
    removeProfile(name: string): Promise<void>;
    /** Fits a model to all stored events, in a worker, and keeps it on the device. */
    train(options?: TrainOptions): Promise<Trained>;
    /** Measures algorithms on the stored events, in a worker. It keeps no model. */
    evaluate(options?: EvaluateOptions): Promise<Evaluation>;
    /** The visitor's own events, oldest first. */
    history(): Promise<OwnEvent[]>;
    /** The part of the history that a query takes, and the impressions that still count. */
    profile(): Promise<Profile>;
    /** Every stored event, imported ones and named profiles too, with the impressions, tallies and reports. */
    export(): Promise<Export>;
    /** Removes an item's events and impressions, and the model trained on them. */
    forget(id: string): Promise<void>;
    /**
     * Removes all events, profiles, impressions, tallies, reports and the trained model, in every open tab. Only a pause,
     * the choice of `allowReports()` and the period of the last report stay.
     */
    erase(): Promise<void>;
    /** Stops `track()` in all tabs that share the store, until `resume()`. What is stored stays in use. */
    pause(): Promise<void>;
    resume(): Promise<void>;
    /** Passes on the visitor's answer, for the whole page. It is not stored, so give it on every page. */
    consent(granted: boolean): Promise<void>;
    status(): Promise<Status>;
    /** How reports stand on this device, and what was sent; `null` where the page sends none for this site. */
    reports(): Promise<ReportStatus | null>;
    /** Turns reports off for this visitor, or on again, in all tabs. It cannot turn on what the owner has not. */
    allowReports(allowed: boolean): Promise<void>;
    /**
     * Calls `listener` after each change that this page makes, and after each that another tab makes, though
     * a hidden page is not told of added events or a new model. An impression or a reading time is no such change.
     * Returns a function that stops it.
     */
    subscribe(listener: () => void): () => void;
}
