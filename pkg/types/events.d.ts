import type { Export, ImportedEvent, NamedProfile, OwnEvent, ProfileChoice, StoredEvent } from "./types.js";
/** The types of which an item's latest replaces the ones before. */
export declare const OPINIONS: readonly string[];
export declare function checkedId(id: unknown, field: string): string;
export declare function checkedEvent(event: ImportedEvent, prefix?: string): StoredEvent;
export declare function isOwn(event: StoredEvent): boolean;
export declare function dated(event: StoredEvent): OwnEvent;
/** What an import adds: the visitor's own events, other people's, and profiles. */
export declare function importOf(source: Iterable<ImportedEvent> | Export, into?: ProfileChoice): [OwnEvent[], StoredEvent[], NamedProfile[]];
