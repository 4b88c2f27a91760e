//! Cuts a text into words and clauses.
//!
//! ICU's segmenter gets only the scripts without spaces. Its rules for the others would keep `go.mod` and `read_file`
//! whole, and would make `C#` a `C`.

use std::ops::Range;

use icu_properties::props::Script;

use super::characters::{APOSTROPHES, Class, class, is_invisible, script};
use super::unspaced;

/// Longer runs of letters are hashes or encoded data.
pub const MAX_WORD_LETTERS: usize = 60;
const SHARPS: [char; 3] = ['#', '♯', '＃'];
pub const DOT_NET: &str = ".NET";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Word,
    /// The end of a clause, which no pair of words spans.
    Break,
}

/// Calls `each` with every token of a text, and with its place.
pub fn tokens(text: &str, mut each: impl FnMut(Token, Range<usize>)) {
    let mut end = 0;
    while let Some(first) = text[end..].chars().next() {
        let start = end;
        end += first.len_utf8();
        match class(first) {
            Class::Letter => end = word_end(text, start),
            Class::Hangul => end = run_end(text, end, Class::Hangul),
            Class::Unspaced => {
                end = run_end(text, end, Class::Unspaced);
                let words = unspaced::words(&text[start..end]);
                words.iter().for_each(|word| each(Token::Word, start + word.start..start + word.end));
                continue;
            }
            Class::Space if first == '.' && is_dot_net(text, start) => end = start + DOT_NET.len(),
            other => {
                // A full stop ends a sentence, but not inside `go.mod`.
                if other == Class::Break || first == '.' && text[end..].starts_with(' ') {
                    each(Token::Break, start..end);
                }
                continue;
            }
        }
        let letters = || text[start..end].chars().filter(|&next| !is_invisible(next)).count();
        let is_data = end - start > MAX_WORD_LETTERS && letters() > MAX_WORD_LETTERS;
        each(if is_data { Token::Break } else { Token::Word }, start..end);
    }
}

fn run_end(text: &str, start: usize, run: Class) -> usize {
    let is_outside = |next| {
        let class = class(next);
        class != run && class != Class::Extending
    };
    text[start..].find(is_outside).map_or(text.len(), |len| start + len)
}

fn word_end(text: &str, start: usize) -> usize {
    let mut end = run_end(text, start, Class::Letter);
    while let Some(joiner) = joiner(&text[end..]) {
        end = run_end(text, end + joiner.len_utf8(), Class::Letter);
    }
    end + name_signs(&text[start..end], &text[end..]).unwrap_or(0)
}

/// The punctuation inside a word, as in "l'eau", Catalan's "col·legi" and Hebrew's acronyms.
fn joiner(rest: &str) -> Option<char> {
    let mut characters = rest.chars();
    let joiner =
        characters.next().filter(|mark| APOSTROPHES.contains(mark) || matches!(mark, '·' | '"' | '״'))?;
    let next = characters.next().filter(|&next| next.is_alphabetic() && class(next) == Class::Letter)?;
    let joins = match joiner {
        '·' => matches!(next, 'l' | 'L'),
        '"' | '״' => script(next) == Script::Hebrew,
        _ => true,
    };
    joins.then_some(joiner)
}

/// The length of the signs that end a name such as `C#` or `Notepad++`, but not `page#top` or `count++`.
pub fn name_signs(word: &str, rest: &str) -> Option<usize> {
    let after = match rest.strip_prefix(SHARPS) {
        Some(after) => {
            Some(after).filter(|_| word.chars().count() == 1 && word.starts_with(char::is_alphabetic))
        }
        None => (rest.strip_prefix("++").or_else(|| rest.strip_prefix("＋＋")))
            .filter(|_| matches!(word, "c" | "g") || word.starts_with(char::is_uppercase)),
    }?;
    (!after.starts_with(|next: char| next.is_ascii_alphabetic())).then_some(rest.len() - after.len())
}

/// Whether `.NET` starts here, and not the end of a host name.
fn is_dot_net(text: &str, start: usize) -> bool {
    let Some((name, after)) = text[start..].split_at_checked(DOT_NET.len()) else { return false };
    name.eq_ignore_ascii_case(DOT_NET)
        && !after.starts_with(|next: char| next.is_ascii_alphabetic())
        && (name == DOT_NET || !text[..start].ends_with(|last| class(last) == Class::Letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        let mut words = Vec::new();
        tokens(text, |token, place| words.extend((token == Token::Word).then(|| &text[place])));
        words
    }

    #[test]
    fn names_keep_their_signs() {
        assert_eq!(
            words("C, C#, F♯, c++17 or Notepad++."),
            ["C", "C#", "F♯", "c++", "17", "or", "Notepad++"]
        );
        assert_eq!(words("ASP.NET, .net and example.net"), ["ASP", ".NET", ".net", "and", "example", "net"]);
        assert_eq!(words("count++ a#top page#2 .network"), ["count", "a", "top", "page", "2", "network"]);
    }

    #[test]
    fn marks_and_invisible_characters_part_no_word() {
        for word in
            ["Ver\u{ad}trag", "Ver\u{2060}trag", "हिन्दी", "می\u{200c}رود", "м’ята", "col·legi", "צה\"ל"]
        {
            assert_eq!(words(&format!("\u{200e}'{word}' ⏲\u{fe0f}")), [word]);
        }
    }

    #[test]
    fn a_change_of_script_ends_a_word() {
        assert_eq!(words("Linux를 C#とサーバー・東京"), ["Linux", "를", "C#", "と", "サーバー", "東京"]);
    }
}
