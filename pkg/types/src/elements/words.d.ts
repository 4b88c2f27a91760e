/** The main content is `<main>`, or else an `<article>` with over a third of the words, or else the body. */
export declare function countWords(): number;
