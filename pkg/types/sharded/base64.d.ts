export declare function encoded(bytes?: Uint8Array): string;
/** Damaged text gives no bytes, which the engine then skips. */
export declare function decoded(text: string): Uint8Array;
