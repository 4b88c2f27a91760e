// Counts the words of a page's main content. It reads only the DOM, since `innerText` would force a layout.

/** Frames, menus and code, which are no part of what is read. */
const NOT_CONTENT =
  "script,style,noscript,svg,select,nav,aside,footer,body>header,hush-rec,[hidden],[role=navigation],.sidebar,.comments";

/**
 * Scripts without spaces go by their usual length of a word: two characters of Chinese or Japanese, and five of Thai,
 * Lao, Tibetan, Burmese or Khmer. Any other word runs from a letter or a digit to the next space.
 */
const WORD =
  /[\u3040-\u9fff]{1,2}|[\u0e00-\u109f\u1780-\u17ff]{1,5}|[\p{L}\p{N}][^\s\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]*/gu;

/** The count stops here, so that a whole book on one page costs no more than a long article. */
const MAX_WORDS = 5000;

function wordsIn(root: Node | null, before = 0): number {
  let count = before;
  for (let node = root?.firstChild; node && count < MAX_WORDS; node = node.nextSibling) {
    if (node instanceof Text) count += node.data.match(WORD)?.length ?? 0;
    else if (node instanceof Element && !node.matches(NOT_CONTENT)) count = wordsIn(node, count);
  }
  return Math.min(count, MAX_WORDS);
}

/** The main content is `<main>`, or else an `<article>` with over a third of the words, or else the body. */
export function countWords(): number {
  const main = document.querySelector(":is(main,[role=main]):not([hidden])");
  const all = wordsIn(main ?? document.body);
  const article = main ? 0 : wordsIn(document.querySelector("article"));
  return 3 * article > all ? article : all;
}
