// A row's height does not depend on its text, so the room for a list is known before the list is.
// That is why the measures of all layouts are here, while the look of cards loads on demand.

export const LIST_STYLE = `
.frame { display: grid; grid-template-columns: minmax(0, 1fr); line-height: 1.3 }
.frame > * { display: block; grid-area: 1 / 1 }
.room, .dismissed > div { visibility: hidden }
h2 { margin: 0 0 .6em; font: inherit; font-size: 1.15em; font-weight: 700; --lines: 2 }
:host([kind=because]) h2 { block-size: calc(var(--lines) * 1.3em); -webkit-box-pack: end }
@media (min-width: 40em) { :host([kind=because]) h2 { --lines: 1 } }
ol { --height: 4.5em; display: grid; grid-template-columns: minmax(0, 1fr); gap: var(--hush-gap, 0) }
li { position: relative; display: flex; align-items: center; gap: .5em; min-block-size: var(--hush-item-height, var(--height)); border-block-end: 1px solid var(--line) }
li:last-child { border-color: transparent }
li > div { flex: 1; min-inline-size: 0 }
a { --lines: 2; inline-size: fit-content }
li > div > p { margin-block-start: .15em }
li > span { position: absolute; inset-inline: 0 5em }
button { min-inline-size: 2em; block-size: 2em; opacity: .76 }
button:empty::before { content: "×"; font-size: 1.3em; line-height: 1 }
.dismissed button { padding-inline: .6em; font-weight: 600; opacity: 1; text-decoration: underline }
:host([layout=grid]) ol { grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--hush-card-width, min(13em, max(9.5em, 45%)))), 1fr)) }
:host([layout=row]) ol { grid: auto / auto-flow min(70%, var(--hush-card-width, 13em)); padding-block-end: .5em; overflow-x: auto; scrollbar-width: thin }
:host(:is([layout=grid], [layout=row])) ol { --height: calc(8.5em + var(--image, 0em)); gap: var(--hush-gap, .75em) }
:host([images]:not([images=off])) ol { --image: var(--hush-image-height, 8em) }
`;
