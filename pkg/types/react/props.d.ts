import type { HTMLAttributes } from "react";
import type { ElementEventDetails } from "../src/elements/types.js";
import type { AskOptions, Filter, OpenOptions, Query, Scalar, StorageOptions } from "../src/types.js";
/** What a component or a hook takes from the nearest `<HushrecProvider>`, unless it is given its own. */
export interface Settings extends StorageOptions, Pick<OpenOptions, "engine" | "site"> {
    /** The URL of the built folder. By default the folder of the page's hushrec.js, or else `hushrec/` in `basePath`. */
    model?: string;
    /** The path that the site is served under and that the router adds by itself, such as `/notes`. */
    basePath?: string;
    /** Takes a plain click on a link within the site. The path has its query and fragment, but not the `basePath`. */
    navigate?: (path: string) => unknown;
}
type Handler<Name extends keyof ElementEventDetails> = (event: CustomEvent<ElementEventDetails[Name]>) => void;
interface CommonProps extends Settings, Omit<HTMLAttributes<HTMLElement>, "onError" | "onSelect"> {
    /** Replaces one of the strings that visitors see, as in `text-undo="Take back"`. */
    [text: `text-${string}`]: string | undefined;
    /** `"eager"` loads the element at once, and not only as it nears the screen. */
    loading?: "lazy" | "eager";
    onError?: Handler<"hush-error">;
}
export interface HushRecProps extends CommonProps {
    kind?: "for-you" | "related" | "next" | "together" | "because" | "trending" | "recent" | "shelves";
    /** The id of the current item, or `""` on a page that is none. By default the page's path. */
    item?: string;
    count?: number;
    layout?: "list" | "grid" | "row";
    /** `"auto"` shows "More to explore" in the page's language. */
    heading?: string;
    seen?: Query["seen"];
    cart?: readonly (string | number)[];
    /** The code of the currency, such as `"EUR"`, for prices that name none. */
    currency?: string;
    filter?: Filter;
    [values: `${"only" | "not"}-${string}`]: Scalar | readonly Scalar[] | undefined;
    [bound: `${"min" | "max"}-${string}`]: string | number | undefined;
    query?: Omit<Query, "count" | "item" | "history">;
    images?: boolean;
    /** The id of a `<template>`. */
    template?: string;
    reasons?: boolean;
    dismiss?: boolean;
    unique?: boolean;
    discount?: boolean;
    dither?: boolean;
    reserve?: boolean;
    onRender?: Handler<"hush-render">;
    onSelect?: Handler<"hush-select">;
    onImpression?: Handler<"hush-impression">;
    onDismiss?: Handler<"hush-dismiss">;
    onUndo?: Handler<"hush-undo">;
}
export interface HushRateProps extends CommonProps {
    kind?: "likes" | "stars";
    /** The number of stars. */
    max?: number;
    /** The id of the item to rate. By default the page's path. */
    item?: string;
    onRate?: Handler<"hush-rate">;
}
export interface HushOnboardProps extends CommonProps, Pick<AskOptions, "count" | "strategy" | "filter"> {
    interests?: readonly string[];
    images?: boolean;
    onOnboard?: Handler<"hush-onboard">;
}
export interface HushPrivacyProps extends CommonProps {
    onPrivacy?: Handler<"hush-privacy">;
}
export {};
