//! Turns a text into stems, pairs of stems, parts of compounds and pairs of characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::compounds::Part;
use super::lexicon::Lexicon;
use super::tokens::{Token, tokens};
use super::{language, unspaced};
use crate::core::fnv1a;

/// A stem, a pair of stems or a pair of characters, by its 64-bit hash.
pub type Term = u64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TermKind {
    Word,
    /// Two words that have at most stop words between them.
    Pair,
    /// A word within a compound. It is the same term as that word by itself.
    Part,
    /// Two characters of a script without spaces, which need not be a word.
    Characters,
}

pub fn hash(text: &str) -> Term {
    fnv1a(text.bytes())
}

/// An item's title and text, and the language that it declares.
pub struct Document<'a> {
    pub lang: Option<&'a str>,
    pub texts: [&'a str; 2],
}

/// Finds the terms of the documents that it was made from.
pub struct Analyser {
    /// One for each declared language.
    lexicons: Vec<Lexicon>,
    lexicon_of: Vec<usize>,
}

impl Analyser {
    pub fn new(documents: &[Document]) -> Self {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        documents
            .iter()
            .filter_map(|document| document.lang)
            .for_each(|lang| *counts.entry(lang).or_default() += 1);
        // A catalogue beside a site seldom names its language, and is most likely in the site's.
        let usual = counts.into_iter().max_by_key(|count| count.1).map_or("en", |count| count.0);
        let declared: Vec<&str> =
            documents.iter().map(|document| language::code(document.lang.unwrap_or(usual))).collect();
        let mut groups: BTreeMap<&str, Vec<&Document>> = BTreeMap::new();
        documents
            .iter()
            .zip(&declared)
            .for_each(|(document, code)| groups.entry(code).or_default().push(document));
        Self {
            lexicons: groups.iter().map(|(code, group)| Lexicon::new(code, group)).collect(),
            lexicon_of: declared.iter().map(|&code| groups.range(..code).count()).collect(),
        }
    }

    /// Calls `each` with every term of one of a document's texts, and with the place where it stands.
    pub fn terms(&self, document: u32, text: &str, each: impl FnMut(Term, TermKind, Range<usize>)) {
        let lexicon = &self.lexicons[self.lexicon_of[document as usize]];
        let mut terms = Terms { each, previous: None };
        for (token, place) in tokens(text) {
            match token {
                Token::Word => terms.spaced(lexicon, &text[place.clone()], place.start),
                Token::Unspaced => terms.unspaced(&text[place.clone()], place),
                Token::Break => terms.previous = None,
            }
        }
    }
}

/// Hands on the terms of one text.
struct Terms<F> {
    each: F,
    /// The last word of this clause, and its start.
    previous: Option<(Term, usize)>,
}

impl<F: FnMut(Term, TermKind, Range<usize>)> Terms<F> {
    fn word(&mut self, stem: Term, place: Range<usize>) {
        (self.each)(stem, TermKind::Word, place.clone());
        if let Some((first, start)) = self.previous.replace((stem, place.start)) {
            let pair = first.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ stem;
            (self.each)(pair, TermKind::Pair, start..place.end);
        }
    }

    fn parts(&mut self, parts: &[Part], start: usize) {
        parts.iter().for_each(|(stem, place)| (self.each)(*stem, TermKind::Part, shifted(place, start)));
    }

    fn spaced(&mut self, lexicon: &Lexicon, spelling: &str, start: usize) {
        let Some(word) = lexicon.get(spelling) else { return };
        let core = shifted(&word.core, start);
        self.word(word.stem, core.clone());
        self.parts(&word.parts, core.start);
        word.character_pairs.iter().for_each(|&pair| (self.each)(pair, TermKind::Characters, core.clone()));
    }

    fn unspaced(&mut self, run: &str, place: Range<usize>) {
        // No pair of characters spans a stop word.
        for stretch in unspaced::words(run).split(|word| word.spelling.is_empty()) {
            for word in stretch {
                self.word(hash(&word.spelling), shifted(&word.place, place.start));
                self.parts(&word.parts, place.start);
            }
            let characters: String = stretch.iter().map(|word| word.spelling.as_str()).collect();
            unspaced::character_pairs(&characters)
                .for_each(|pair| (self.each)(pair, TermKind::Characters, place.clone()));
        }
    }
}

fn shifted(place: &Range<usize>, start: usize) -> Range<usize> {
    start + place.start..start + place.end
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The terms of the first text, with their spellings. The others are the rest of the site.
    fn terms<'a>(lang: &str, texts: &[&'a str]) -> Vec<(Term, TermKind, &'a str)> {
        let documents: Vec<_> =
            texts.iter().map(|&text| Document { lang: Some(lang), texts: ["", text] }).collect();
        let mut found = Vec::new();
        Analyser::new(&documents)
            .terms(0, texts[0], |term, kind, place| found.push((term, kind, &texts[0][place])));
        found
    }

    fn spelt<'a>(kind: TermKind, lang: &str, texts: &[&'a str]) -> Vec<&'a str> {
        terms(lang, texts).into_iter().filter(|term| term.1 == kind).map(|term| term.2).collect()
    }

    fn hashes(lang: &str, text: &str) -> Vec<Term> {
        terms(lang, &[text]).into_iter().map(|term| term.0).collect()
    }

    #[test]
    fn pairs_skip_stop_words_and_end_with_the_sentence() {
        assert_eq!(spelt(TermKind::Pair, "en", &["State of the Art. Tides"]), ["State of the Art"]);
        assert_eq!(spelt(TermKind::Word, "de", &["Das ist ein Garten"]), ["Garten"]);
    }

    #[test]
    fn words_are_stemmed_in_their_language() {
        assert_eq!(hashes("en", "Running tides"), hashes("en", "run tide"));
        assert_eq!(hashes("nb", "Hestene"), hashes("no", "hest"));
        assert_ne!(hashes("en", "Häuser"), hashes("en", "Haus"));
    }

    #[test]
    fn a_spelling_is_one_term_in_pages_that_seem_to_differ_in_language() {
        let (german, english) = ("Installation ist nicht mit der Maus", "Installation is not with the mouse");
        assert_eq!(terms("de", &[german, english])[0], terms("de", &[english, german])[0]);
    }

    #[test]
    fn a_compound_has_the_words_of_the_site_as_parts() {
        for (lang, compound, site, parts) in [
            ("de", "Kinderfahrradhelm", "Kind Fahrräder Helme", &["Kinder", "fahrrad", "helm"][..]),
            ("de", "Ar\u{ad}beits\u{ad}zimmer", "Arbeit Zimmer", &["Ar\u{ad}beits\u{ad}", "zimmer"]),
            ("de", "Teekanne", "Kanne", &["kanne"]),
            ("de", "Eistee", "Eis Tee", &["Eis", "tee"]),
            ("de", "Preise", "Eis Reis", &[]),
            ("nl", "fietsbanden", "band", &["banden"]),
            ("sv", "kaffebryggare", "kaffe", &["kaffe"]),
            ("fi", "kahvikuppi", "kahvin kuppi", &["kahvi", "kuppi"]),
            ("he", "והספר", "ספר", &["ספר"]),
            ("en", "carpet", "car pet", &[]),
        ] {
            let mut found = spelt(TermKind::Part, lang, &[compound, site]);
            found.sort_unstable();
            assert_eq!(found, parts, "{compound}");
        }
    }

    #[test]
    fn unspaced_scripts_give_words_and_pairs_of_characters() {
        assert_eq!(spelt(TermKind::Word, "ja", &["東京のタワー"]), ["東京", "タワー"]);
        assert_eq!(spelt(TermKind::Characters, "ja", &["東京のタワー"]).len(), 3);
        assert_eq!(hashes("ja", "ｻｰﾊﾞｰ"), hashes("ja", "サーバ"));
        assert_eq!(hashes("th", "กาแฟ\u{200b}"), hashes("th", "กาแฟ"));
    }
}
