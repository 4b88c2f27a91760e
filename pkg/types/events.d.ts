import type { Export, ImportedEvent, OwnEvent, StoredEvent } from "./types.js";
/** The types of which an item's latest replaces the ones before. */
export declare const OPINIONS: readonly string[];
export declare function checkedId(id: unknown, field: string): string;
export declare function checkedEvent(event: ImportedEvent, prefix?: string): StoredEvent;
export declare function isOwn(event: StoredEvent): boolean;
export declare function dated(event: StoredEvent): OwnEvent;
/** The events of a list or of an export. */
export declare function eventsOf(source: Iterable<ImportedEvent> | Export): Iterable<ImportedEvent>;
