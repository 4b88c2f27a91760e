// Colours are the page's own or a translucent grey, so they suit light and dark alike.

/** For every element. Those that load later have their height here, so that nothing moves when they come. */
export const BASE_STYLE = `
:host { display: block; --line: var(--hush-line, #8885); --radius: var(--hush-radius, .5em); --tint: #8882 }
:host(hush-rate) { min-block-size: 2.75em }
:host(hush-onboard) { min-block-size: 19.6em }
:host(hush-privacy) { block-size: 34em }
:host([hidden]), [hidden] { display: none !important }
* { box-sizing: border-box }
ol, p { margin: 0; padding: 0; list-style: none }
a { color: var(--hush-link, inherit); font-weight: 600; text-decoration: none }
a[href]:hover { text-decoration: underline }
button { padding: 0; border: 0; border-radius: var(--radius); background: none; color: inherit; font: inherit; cursor: pointer }
button:hover { background: var(--tint) }
:focus-visible { outline: 2px solid var(--hush-accent, currentColor); outline-offset: 1px }
.clamp, a { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: var(--lines, 1); overflow: hidden; overflow-wrap: anywhere }
.muted { color: var(--hush-muted, color-mix(in srgb, currentColor 76%, transparent)); font-size: .85em }
`;
