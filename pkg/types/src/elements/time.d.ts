/** Such as "3 days ago", kept apart from the direction of the text around it. Never less than a minute. */
export declare function ago(time: number, lang: string | undefined): HTMLElement;
/** Such as "3 seconds" or "2 minutes", kept apart from the direction of the text around it. */
export declare function duration(seconds: number, lang: string | undefined): HTMLElement;
