//! Turns a text into stems, pairs of stems, parts of compounds and pairs of characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lexicon::{self, Entry, Word};
use super::numbering::{Numbered, Occurrence};
use super::tex::without_tex;
use super::{detection, language};
use crate::core::fnv1a;
use crate::math::training::parallel;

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
    groups: Vec<Group>,
    /// The group of each document, and its place there.
    documents: Vec<(usize, usize)>,
}

/// The documents that declare one language.
struct Group {
    /// Each title, followed by its text.
    texts: Vec<Vec<Occurrence>>,
    entries: Vec<Entry>,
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

        let mut groups: BTreeMap<&str, (usize, Vec<&Document>)> = BTreeMap::new();
        let mut places = Vec::new();
        for document in documents {
            let next = (groups.len(), Vec::new());
            let (group, members) =
                groups.entry(language::code(document.lang.unwrap_or(usual))).or_insert(next);
            places.push((*group, members.len()));
            members.push(document);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable_by_key(|(_, (group, _))| *group);
        Self {
            groups: groups.iter().map(|(code, (_, members))| Group::new(code, members)).collect(),
            documents: places,
        }
    }

    /// Calls `each` with every term of one of a document's two texts, and with the place where it stands.
    pub fn terms(&self, document: u32, text: usize, mut each: impl FnMut(Term, TermKind, Range<usize>)) {
        let (group, member) = self.documents[document as usize];
        let Group { texts, entries } = &self.groups[group];
        let mut previous: Option<(&Word, Range<usize>)> = None;
        for occurrence in &texts[2 * member + text] {
            let word = match &entries[occurrence.spelling as usize] {
                Entry::Word(word) => word,
                Entry::StopWord => continue,
                Entry::Break => {
                    previous = None;
                    continue;
                }
            };
            let place = shifted(&word.core, occurrence.start as usize);
            each(word.stem, TermKind::Word, place.clone());
            word.parts
                .iter()
                .for_each(|(stem, part)| each(*stem, TermKind::Part, shifted(part, place.start)));
            word.characters
                .windows(2)
                .for_each(|two| each(pair(two[0], two[1]), TermKind::Characters, place.clone()));
            if let Some((first, before)) = previous.replace((word, place.clone())) {
                each(pair(first.stem, word.stem), TermKind::Pair, before.start..place.end);
                // These make up for a word that the dictionary has cut in two.
                if let (Some(&last), Some(&next)) = (first.characters.last(), word.characters.first())
                    && before.end == place.start
                {
                    each(pair(last, next), TermKind::Characters, place);
                }
            }
        }
    }
}

impl Group {
    /// A spelling is analysed in the language of the documents that have it most often, and not in that of each
    /// document, so that it is the same term in a page that is only half translated.
    fn new(declared: &str, documents: &[&Document]) -> Self {
        let texts =
            parallel::each(documents.iter().flat_map(|document| document.texts).collect(), without_tex);
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let Numbered { texts, spellings, .. } = Numbered::new(&texts);
        let mut counts: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for (language, texts) in detection::detect(declared, documents).into_iter().zip(texts.chunks(2)) {
            let counts = counts.entry(language).or_insert_with(|| vec![0; spellings.len()]);
            texts.iter().flatten().for_each(|word| counts[word.spelling as usize] += 1);
        }
        let usual = |number: usize| {
            counts.iter().max_by_key(|(_, counts)| counts[number]).map_or(declared, |best| best.0)
        };
        let languages: Vec<&str> = (0..spellings.len()).map(usual).collect();
        Self { entries: lexicon::entries(&spellings, &languages), texts }
    }
}

fn pair(first: Term, second: Term) -> Term {
    first.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ second
}

fn shifted(place: &Range<usize>, start: usize) -> Range<usize> {
    start + place.start..start + place.end
}

#[cfg(test)]
mod tests {
    use super::super::unspaced::HAS_DICTIONARIES;
    use super::*;

    /// The terms of the first text, with their spellings. The others are the rest of the site.
    fn terms<'a>(lang: &str, texts: &[&'a str]) -> Vec<(Term, TermKind, &'a str)> {
        let documents: Vec<_> =
            texts.iter().map(|&text| Document { lang: Some(lang), texts: ["", text] }).collect();
        let mut found = Vec::new();
        Analyser::new(&documents).terms(0, 1, |term, kind, place| found.push((term, kind, &texts[0][place])));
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

    /// Whether the only two texts of a site have a term in common.
    fn are_related(lang: &str, a: &str, b: &str) -> bool {
        let others = terms(lang, &[b, a]);
        terms(lang, &[a, b]).iter().any(|term| others.iter().any(|other| other.0 == term.0))
    }

    #[test]
    fn compounds_match_by_a_part_that_is_no_word_of_the_site() {
        for (lang, a, b) in [
            ("de", "Gartenzaun", "Gartenschlauch"),
            ("de", "Wasserkanne", "Wasserkocher"),
            ("de", "Taschenlampe", "Stehlampen"),
            ("de", "Gartenzaun Zaun", "Gartenschlauch"),
            ("nl", "keukentafel", "keukenstoel"),
            ("sv", "kaffekopp", "kaffebryggare"),
        ] {
            assert!(are_related(lang, a, b), "{a} {b}");
        }
    }

    #[test]
    fn affixes_notation_and_letters_relate_no_texts() {
        for (lang, a, b) in [
            ("de", "Unterschrift", "Unterstand"),
            ("de", "Wissenschaft", "Eigenschaften"),
            ("de", "Verwaltungen", "Gestaltungen"),
            ("de", "Verschluss", "Verschwendung"),
            ("de", "Installation", "Konstellation"),
            ("de", "Maler:innen", "Gärtner*innen"),
            ("en", "waterfall", "watermelon"),
            ("en", r"Tides $\sqrt{x}$", r"Loans \(\sqrt{x}\)"),
            ("ger", "das Boot", "das Haus"),
            ("fra", "les bateaux", "les maisons"),
        ] {
            assert!(!are_related(lang, a, b), "{a} {b}");
        }
        for (lang, a, b) in [("th", "มะนาว", "สีขาว"), ("zh", "他们是在学校", "我们是在公园")]
        {
            assert!(!are_related(lang, a, b) || !HAS_DICTIONARIES, "{a} {b}");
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
