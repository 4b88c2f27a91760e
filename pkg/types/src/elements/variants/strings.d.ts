export declare const KIND_STRINGS: {
    because: string;
    newest: string;
    recent: string;
    remove: string;
    removed: string;
};
