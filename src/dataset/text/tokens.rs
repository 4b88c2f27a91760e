//! Cuts a text into words, and into the runs of scripts that have no spaces.
//!
//! Unicode's word boundaries (UAX 29) would keep `go.mod` and `read_file` whole, and would make `C#` a `C`.

use std::ops::Range;

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Longer runs of letters are hashes or encoded data.
const MAX_WORD_LETTERS: usize = 60;
/// The last is Hebrew's geresh.
pub const APOSTROPHES: [char; 4] = ['\'', '’', 'ʼ', '׳'];
const SHARPS: [char; 3] = ['#', '♯', '＃'];
pub const DOT_NET: &str = ".NET";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Word,
    /// A run of a script without spaces.
    Unspaced,
    /// The end of a clause, which no pair of words spans.
    Break,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    /// Korean joins its particles to the words of other scripts too.
    Hangul,
    Unspaced,
    /// A mark or an invisible character, which belongs to what it follows.
    Extending,
    Space,
    Break,
}

pub fn script(character: char) -> Script {
    match character {
        // Unicode gives the long-vowel and voicing marks no script, since both kana have them.
        'ー' | 'ｰ' | 'ﾞ' | 'ﾟ' => Script::Katakana,
        _ => CodePointMapData::<Script>::new().get(character),
    }
}

pub fn is_mark(character: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// A soft hyphen, a zero-width space, a mark of direction or the like.
pub fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

pub fn is_extending(character: char) -> bool {
    class(character) == Class::Extending
}

pub fn is_unspaced(character: char) -> bool {
    class(character) == Class::Unspaced
}

/// Whether a word may end or start at this character with no space.
pub fn needs_no_space(character: char) -> bool {
    matches!(class(character), Class::Unspaced | Class::Hangul)
}

#[inline]
fn class(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Class::Letter,
        '\n' | '!' | '?' | ',' | ';' | '(' | ')' => Class::Break,
        '\0'..='\x7f' => Class::Space,
        _ => class_beyond_ascii(character),
    }
}

fn class_beyond_ascii(character: char) -> Class {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    if GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number).contains(category) {
        match script(character) {
            Script::Han | Script::Hiragana | Script::Katakana => Class::Unspaced,
            Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar => Class::Unspaced,
            Script::Hangul => Class::Hangul,
            _ => Class::Letter,
        }
    } else if GeneralCategoryGroup::Mark.contains(category) || is_invisible(character) {
        Class::Extending
    } else if "。、！？，；（）،؛؟۔।॥។၊။".contains(character) {
        Class::Break
    } else {
        Class::Space
    }
}

/// The tokens of a text, each with its place.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, first) = (end, text[end..].chars().next()?);
            end += first.len_utf8();
            let token = match class(first) {
                Class::Letter => {
                    end = word_end(text, start);
                    Token::Word
                }
                run @ (Class::Hangul | Class::Unspaced) => {
                    end = run_end(text, end, run);
                    if run == Class::Hangul { Token::Word } else { Token::Unspaced }
                }
                Class::Break => Token::Break,
                // A full stop ends a sentence, but not inside `go.mod`.
                _ if first == '.' && text[end..].starts_with(' ') => Token::Break,
                _ if first == '.' && is_dot_net(text, start) => {
                    end = start + DOT_NET.len();
                    Token::Word
                }
                Class::Space | Class::Extending => continue,
            };
            let is_data = token == Token::Word
                && end - start > MAX_WORD_LETTERS
                && text[start..end].chars().filter(|&next| !is_invisible(next)).count() > MAX_WORD_LETTERS;
            return Some((if is_data { Token::Break } else { token }, start..end));
        }
    })
}

fn run_end(text: &str, start: usize, run: Class) -> usize {
    let is_outside = |next| ![run, Class::Extending].contains(&class(next));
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
        tokens(text).filter(|token| token.0 != Token::Break).map(|token| &text[token.1]).collect()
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
        assert_eq!(words("Linux를 C#とサーバー・東京"), ["Linux", "를", "C#", "とサーバー", "東京"]);
    }
}
