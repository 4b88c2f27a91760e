// The look of templates and of shelves.

/**
 * For the page itself, where a template's copies are. `:where()` lets any rule of the site win.
 * Long words and images stay inside their card, and a link that the owner has not styled is large enough for a finger.
 * An image that the owner has not sized has its box before it loads, so nothing moves.
 */
export const TEMPLATE_STYLE = `
:where(hush-rec > [slot]) { min-inline-size: 0; overflow-wrap: anywhere }
:where(hush-rec > [slot] a[data-link][data-field]:not([class], [style])) { display: inline-block; min-inline-size: 44px; min-block-size: 44px; align-content: center }
:where(hush-rec > [slot] img[data-image]) { max-inline-size: 100% }
:where(hush-rec > [slot] img[data-image]:not([class], [style], [width], [height])) { display: block; inline-size: 100%; block-size: var(--hush-image-height, 8em); margin-block-end: .5em; object-fit: contain }
:where(hush-rec > [slot] img[data-fill]:not([class], [style], [width], [height])) { object-fit: cover }
:where(hush-rec:not([layout=grid], [layout=row]) > [slot] img[data-image]:not([class], [style], [width], [height])) { inline-size: 12em }
:where(hush-rec:has(img[data-image]) > [slot]:not(:has(img[data-image]))) { margin-block: auto }
`;

/** A shelf's heading looks like a list's, or a step smaller under the element's own heading. */
export const SHELF_STYLE = `
[part=shelf-heading] { margin: 0; padding-block: calc(var(--_space) / 1.25) .6em; overflow-wrap: anywhere; font: inherit; font-size: 1.25em; font-weight: 700 }
h3[part=shelf-heading] { font-size: 1em }
[part=shelf]:first-child > h3 { padding-block-start: 0 }
`;
