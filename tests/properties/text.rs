//! Any text in any language is analysed without a panic, and invisible characters change no term.

use hushrec::dataset::text::{Analyser, Document, Prose, Term, is_phrase, normalised};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::config;

const LANGUAGES: &str = "ar az ca cs da de el en es et eu fa fi fr ga he hi hu hy id it ja ko lt nb ne nl pl pt ro ru \
                         sr sv ta th tr uk zh";
const WORD: &str = "[a-zA-Zäöüßéñıİşșğ'’·.#+]{1,14}|[а-яёіїЁ'\u{301}]{1,12}|\\p{Greek}{1,9}|[ء-ْیک\u{200c}]{1,9}|\
                    [\u{5b0}-\u{5f4}\"]{1,8}|\\p{Devanagari}{1,9}|\\p{Tamil}{1,9}|\\p{Armenian}{1,9}|\
                    [책고양이가을은는에서로한]{1,5}|\\p{Hangul}{1,4}|[\\p{Thai}\u{200b}]{1,20}|\\p{Khmer}{1,20}|\
                    \\p{Myanmar}{1,20}|\\p{Lao}{1,20}|[東京文字のをたサーバｻﾞ々\u{3099}]{1,12}|(?s:.){1,6}|\
                    ([$`{}x_é]|\\\\([()a]|begin\\{|end\\{)){1,9}";

fn language() -> impl Strategy<Value = &'static str> {
    select(LANGUAGES.split(' ').collect::<Vec<_>>())
}

fn terms(lang: &str, text: &str) -> Vec<Term> {
    let (prose, mut found) = (Prose::new(text), Vec::new());
    Analyser::new(&[Document { lang: Some(lang), texts: ["", text] }]).terms(0, 1, |term, _, place| {
        assert!(text.get(place.clone()).is_some_and(|spelling| !spelling.is_empty()), "{place:?}");
        let _ = prose.stands_alone(place.clone()) && is_phrase(&text[place]);
        found.push(term);
    });
    found
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_term_has_a_place_in_the_text(lang in language(), words in vec((WORD, " ?"), 0..40)) {
        let text: String = words.into_iter().flat_map(|(word, space)| [word, space]).collect();
        terms(lang, &text);
    }

    #[test]
    fn soft_hyphens_change_nothing(lang in language(), words in vec(vec("[a-eäı]{1,3}", 1..5), 1..20)) {
        let text = |hint| words.iter().map(|syllables| syllables.join(hint)).collect::<Vec<_>>().join(" ");
        // Stop words with hints would not tell the language.
        let hinted = terms(lang, &text("\u{ad}").replace(' ', "\u{a0}"));
        prop_assert_eq!(hinted, terms(lang, &text("").replace(' ', "\u{a0}")));
        prop_assert_eq!(normalised(&text("\u{ad}")), normalised(&text("")));
    }
}
