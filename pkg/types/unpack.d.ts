/**
 * A file's body, between the nine bytes of its header and the four of its checksum. The browser unpacks it
 * faster than the engine could, and in no bytes of code. The engine checks the file, and says what is wrong.
 */
export declare function unpacked(file?: Uint8Array): Promise<Uint8Array | undefined>;
