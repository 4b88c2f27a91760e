//! Tells the running text of a page from its code, addresses and numbers.

use std::ops::Range;

use super::terms::is_unspaced;

/// A line is code if more than one of this many bytes is a symbol that prose seldom has.
const BYTES_PER_SYMBOL: usize = 25;
const SYMBOLS: &[u8] = b"{}=<>_\\|$@^~";
/// Prose may have these directly before a word, and after it.
const OPENING: &str = "\"'([*“‘„«»¿¡—–「『（、。";
const CLOSING: &str = "\"')]*.,;:!?”’“»«…—–®™」』）、。";

/// A text, and where it has code. Backticks mark code, as in Markdown.
pub struct Prose<'a> {
    text: &'a str,
    /// In order, and apart.
    code: Vec<Range<usize>>,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut code, mut start, mut is_fenced) = (Vec::new(), 0, false);
        for line in text.split_inclusive('\n') {
            let is_fence = line.trim_start().starts_with("```");
            is_fenced ^= is_fence;
            if is_fence || is_fenced || is_code(line) {
                code.push(start..start + line.len());
            } else {
                let mut ticks = line.match_indices('`').map(|(at, _)| start + at);
                while let Some(first) = ticks.next() {
                    code.push(first..ticks.next().unwrap_or(start + line.len()));
                }
            }
            start += line.len();
        }
        Self { text, code }
    }

    pub fn has_code(&self, range: &Range<usize>) -> bool {
        let next = self.code.get(self.code.partition_point(|code| code.end <= range.start));
        next.is_some_and(|code| code.start < range.end)
    }

    /// Whether this is one word of a sentence, or two that a space or a hyphen joins.
    pub fn is_readable(&self, range: Range<usize>) -> bool {
        let (before, words, after) =
            (&self.text[..range.start], &self.text[range.clone()], &self.text[range.end..]);
        if self.has_code(&range) {
            return false;
        }
        let ends_word =
            |next: Option<char>| next.is_none_or(|next| next.is_whitespace() || is_unspaced(next));
        let mut parts = words.split([' ', '-']);
        words.starts_with(is_unspaced)
            || ends_word(before.trim_end_matches(|mark| OPENING.contains(mark)).chars().next_back())
                && ends_word(after.trim_start_matches(|mark| CLOSING.contains(mark)).chars().next())
                && parts.by_ref().take(2).all(is_word)
                && parts.next().is_none()
    }
}

/// Symbols between backticks do not count, since a sentence may quote code.
fn is_code(line: &str) -> bool {
    let unquoted = line.split('`').step_by(2).flat_map(str::bytes);
    BYTES_PER_SYMBOL * unquoted.filter(|byte| SYMBOLS.contains(byte)).count() > line.len()
}

/// It admits "tea", "AI", "iPhone" and "IPv6", but not "2024", "x86" or "readFile".
fn is_word(word: &str) -> bool {
    let letters =
        word.chars().take_while(|character| !character.is_ascii() || character.is_alphabetic()).count();
    let rest = || word.chars().skip(letters);
    let is_camel_case = word.chars().take(2).all(char::is_lowercase) && word.contains(char::is_uppercase);
    letters >= if word.starts_with(char::is_lowercase) { 3 } else { 2 }
        && rest().count() <= 2
        && rest().all(|character| character.is_ascii_digit())
        && !is_camel_case
}

#[cfg(test)]
mod tests {
    use super::super::{Analyser, TermKind};
    use super::*;

    fn readable(text: &str) -> Vec<&str> {
        let (prose, mut found) = (Prose::new(text), Vec::new());
        Analyser::default().terms(text, "en", |_, kind, range| {
            found.extend(
                (kind != TermKind::Characters && prose.is_readable(range.clone())).then(|| &text[range]),
            );
        });
        found
    }

    #[test]
    fn words_of_sentences_are_readable() {
        assert_eq!(
            readable("(Green tea), open-source IPv6."),
            ["Green", "tea", "Green tea", "open-source", "IPv6"]
        );
        assert_eq!(readable("State of the art"), ["State", "art"]);
        assert_eq!(readable("東京のLinuxサーバー"), ["東京", "Linux", "サーバー"]);
    }

    #[test]
    fn code_addresses_and_numbers_are_not() {
        for text in [
            "os.path open(file) readFile --verbose x86 2024 https://example.org/tea",
            "`let mut kettle`",
            "```\nimport kettle\n```",
            "let kettle = boil",
        ] {
            assert_eq!(readable(text), [""; 0], "{text}");
        }
        assert_eq!(readable("Call `a_b = c_d` and wait"), ["Call", "wait"]);
    }
}
