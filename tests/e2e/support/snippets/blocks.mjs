// The fenced blocks of a Markdown page.

const FENCED =
  /^(?: *<!-- not run: (?<excuse>\S.*) -->\n+)?(?<indent> *)(?<fence>`{3,}|~{3,})(?<language>\S*).*\n(?<code>[\s\S]*?)^ *\k<fence>$/gm;

/** Each has its `language`, `code` and `line`, and an `excuse` if it is marked as one that cannot run. */
export function blocksOf(markdown) {
  return [...markdown.matchAll(FENCED)].map(({ groups: { excuse, indent, language, code }, index }) => ({
    excuse,
    language,
    code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
    line: markdown.slice(0, index).split("\n").length,
  }));
}
