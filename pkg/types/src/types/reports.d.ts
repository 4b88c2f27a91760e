/** What `hushrec build --reports` writes into the manifest. */
export interface ReportSettings {
    /** The privacy loss ε of one report. */
    epsilon: number;
    /** The length of a period, in which a device sends at most one report. */
    days: number;
    /** The name of the comparison whose winner is asked for. */
    comparison?: string;
}
/** The kinds of `<hush-rec>`, and `other` for shelves and for a list of `compare()`. */
export type ListKind = "for-you" | "related" | "next" | "together" | "because" | "trending" | "recent" | "other";
/** What a device has noted since its last report. It is never sent as it is. */
export interface Gathered {
    /** When it began, in milliseconds since 1970. */
    time: number;
    /** Each list that is seen gets a random `key`, and the one with the lowest is kept. */
    list?: {
        key: number;
        kind: ListKind;
        clicked: boolean;
    };
    /** `lead` is the clicks of the first side, less those of the second. */
    comparison?: {
        name: string;
        lead: number;
    };
}
export interface SentReport {
    /** In milliseconds since 1970. */
    time: number;
    /** All that was sent, such as `hushrec1_2_use_clicked`. */
    value: string;
}
export interface StoredReports {
    gathered?: Gathered;
    /** The latest ten, oldest first. */
    sent: SentReport[];
}
export interface ReportStatus extends ReportSettings, StoredReports {
    /** What holds reports back, if anything does. `off` is the visitor's own choice. */
    withheld: "gpc" | "consent" | "off" | "paused" | null;
}
