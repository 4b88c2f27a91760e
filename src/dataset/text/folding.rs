//! Gives one spelling to texts that a reader takes for the same.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::Script;

use super::characters::{APOSTROPHES, is_invisible, is_mark, script};
use super::indic;

const NFD: DecomposingNormalizerBorrowed = DecomposingNormalizerBorrowed::new_nfd();

const GRAVE: char = '\u{300}';
const ACUTE: char = '\u{301}';
const CIRCUMFLEX: char = '\u{302}';
const TILDE: char = '\u{303}';
const DOT_ABOVE: char = '\u{307}';
const DIAERESIS: char = '\u{308}';
const COMMA_BELOW: char = '\u{326}';
const CEDILLA: char = '\u{327}';
/// The dots below that Devanagari and Gurmukhi put on the sounds of loanwords.
const NUKTAS: [char; 2] = ['\u{93c}', '\u{a3c}'];
const TATWEEL: char = '\u{640}';
/// The zero-width non-joiner and joiner, which shape the letters of Persian and of Indic scripts.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Unicode's form NFC, which has one encoding for each accented letter.
pub fn composed(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(text)
}

/// Unicode's form NFKC, which also resolves ligatures, and letters of full and half width.
pub fn compatible(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfkc().normalize(text)
}

/// A word as it is shown, without hints for hyphenation or the direction of writing.
pub fn visible(text: &str) -> String {
    composed(&text.replace(|character| is_invisible(character) && !JOINERS.contains(&character), "")).into()
}

/// The key by which names, such as tags, are compared. Their language is unknown, so `I`, `İ` and `ı` are all `i`.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { folded(text, false).replace('ı', "i") }
}

/// Lower case, without invisible characters and optional marks, and with one form for each letter. In a Turkic
/// language, `I` is the capital of `ı`.
pub fn folded(text: &str, is_turkic: bool) -> String {
    if text.is_ascii() && !is_turkic {
        return text.to_ascii_lowercase();
    }
    let (text, cases) = (compatible(text), CaseMapper::new());
    let lower = if is_turkic { cases.fold_turkic_string(&text) } else { cases.fold_string(&text) };
    let is_optional = |base, mark| is_optional(base, mark) || is_turkic && mark == CIRCUMFLEX;
    indic::usual_spelling(without_marks(&lower, is_optional).chars().map(usual_form)).replace('œ', "oe")
}

/// A text without the accents of its Latin letters. Spanish `ñ` is a letter of its own.
pub fn without_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    without_marks(text, |base, mark| script(base) == Script::Latin && (base, mark) != ('n', TILDE))
}

/// Drops what is invisible, and the marks for which `is_dropped(letter, mark)` holds.
fn without_marks(text: &str, is_dropped: impl Fn(char, char) -> bool) -> String {
    let (mut kept, mut base) = (String::with_capacity(text.len()), ' ');
    for character in NFD.normalize(text).chars().filter(|&next| !is_invisible(next) && next != TATWEEL) {
        if !is_mark(character) {
            base = character;
        } else if is_dropped(base, character) {
            continue;
        }
        // Romanian's ș and ț are often typed with a cedilla.
        kept.push(if character == COMMA_BELOW { CEDILLA } else { character });
    }
    composed(&kept).into()
}

/// Whether writers put this mark on this letter only at times. The vowel signs of Indic scripts are never optional.
fn is_optional(base: char, mark: char) -> bool {
    match script(base) {
        Script::Arabic | Script::Greek | Script::Hebrew | Script::Syriac => true,
        Script::Devanagari | Script::Gurmukhi => NUKTAS.contains(&mark),
        // An accent shows the stress, except in Macedonian's ѓ and ќ.
        Script::Cyrillic => {
            matches!(mark, GRAVE | ACUTE) && !matches!(base, 'г' | 'к') || (base, mark) == ('е', DIAERESIS)
        }
        // This dot is what is left of an İ.
        _ => (base, mark) == ('i', DOT_ABOVE),
    }
}

/// The variants that Unicode keeps apart, though writers and keyboards do not.
fn usual_form(character: char) -> char {
    let digit = |zero: char| char::from_digit(character as u32 - zero as u32, 10).unwrap_or(character);
    match character {
        'ٱ' => 'ا',
        'ى' | 'ی' => 'ي',
        'ک' => 'ك',
        'ة' | 'ە' | 'ہ' => 'ه',
        '٠'..='٩' => digit('٠'),
        '۰'..='۹' => digit('۰'),
        '♯' => '#',
        '‐' => '-',
        '״' => '"',
        _ if APOSTROPHES.contains(&character) => '\'',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_have_one_key() {
        for (a, b) in [
            ("Straße", "STRASSE"),
            ("cafe\u{301}", "Café"),
            ("Ｇｏ ﬁles", "go files"),
            ("Cœur", "coeur"),
            ("Ver\u{ad}trag\u{200e}", "Ver\u{200b}trag"),
            ("İzmir", "izmir"),
            ("IŞIK", "ışık"),
            ("Știință", "ştiinţă"),
            ("l’eau", "L'eau"),
            ("Ёлка", "е\u{301}лка"),
            ("ΚΑΦΕΣ", "καφές"),
            ("שָׁלוֹם", "שלום"),
            ("قَهْـــوَة", "قهوه"),
            ("إسلام ٢٠", "اسلام 20"),
            ("کتاب\u{200c}های", "كتابهاي"),
            ("C♯", "c#"),
            ("का\u{95a}ज\u{93c}", "कागज"),
            ("सम्बन्ध", "संबंध"),
            ("चाँद", "चांद"),
            ("കടല്\u{200d}", "കടൽ"),
        ] {
            assert_eq!(normalised(a), normalised(b));
        }
    }

    #[test]
    fn marks_that_make_another_word_stay() {
        for (a, b) in [
            ("काम", "कम"),
            ("अन्य", "अंय"),
            ("мой", "мои"),
            ("má", "mà"),
            ("får", "far"),
            ("パン", "ハン"),
            ("ป่า", "ปา"),
        ] {
            assert_ne!(normalised(a), normalised(b));
        }
        assert_ne!(folded("SINIR", true), folded("SİNİR", true));
        assert_eq!(without_accents("año, été, чай"), "año, ete, чай");
    }

    #[test]
    fn a_shown_word_keeps_its_joiners() {
        assert_eq!(visible("Gu\u{308}\u{ad}ter\u{200f}"), "Güter");
        assert_eq!(visible("می\u{200c}رود"), "می\u{200c}رود");
    }
}
