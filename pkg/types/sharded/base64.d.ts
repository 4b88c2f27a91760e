export declare const encoded: (bytes: ArrayLike<number>) => string;
/** Damaged text gives no bytes, which the engine then skips. */
export declare function decoded(text: string): Uint8Array;
