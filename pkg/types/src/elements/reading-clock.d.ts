export declare class ReadingClock {
    #private;
    /** `onTime` is called each second while the clock runs, and whenever the visitor may be about to leave. */
    constructor(onTime: (mayLeave: boolean) => void);
    /** The seconds for which it has run. */
    seconds(): number;
    /** Notes that the visitor is active, or stops the clock if they cannot see the page. */
    wake(): void;
}
