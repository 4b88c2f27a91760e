// The look of cards and images. Their outer measures are in the list's own style, which is there first.

const CARDS = ":host(:is([layout=grid], [layout=row]))";

export const VARIANT_STYLE = `
.image { position: absolute; inset-block: .5em; inset-inline-start: 0; inline-size: 3.5em; overflow: hidden; border-radius: var(--radius); background: var(--tint) }
.pictured { padding-inline-start: 4.25em }
img { display: block; inline-size: 100%; block-size: 100%; object-fit: cover }

:host([layout=row]) ol { scroll-snap-type: x proximity }
${CARDS} li { align-items: stretch; padding: .8em; border: 1px solid var(--line); border-radius: var(--radius); background: var(--hush-card-background, none); scroll-snap-align: start }
${CARDS} li:hover { border-color: var(--hush-accent, #888) }
${CARDS} li > div { display: flex; flex-direction: column }
${CARDS} a { --lines: 3 }
${CARDS} a::after { content: ""; position: absolute; inset: 0 }
${CARDS} li > div > p { --lines: 2; margin-block-start: auto; padding-inline-end: 1.5em }
${CARDS} li > span { inset: 1em 1em auto }
${CARDS} button { position: absolute; inset-block-end: .3em; inset-inline-end: .3em }
${CARDS} .image { position: static; inline-size: auto; block-size: var(--image); margin: -.8em -.8em .8em; border-end-start-radius: 0; border-end-end-radius: 0 }
${CARDS} .pictured { padding: 0 }
${CARDS} li:has(> button) > .templated { padding-block-end: 1.25em }
${CARDS} .dismissed { border-style: dashed }
`;
