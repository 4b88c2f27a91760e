//! What each language does with a word: its affixes, stop words and stemmer.

use std::borrow::Cow;
use std::ops::Range;

use frostem::Stemmer;
use hashbrown::HashSet;
use icu_properties::props::Script;

use super::characters::{APOSTROPHES, script};
use super::folding::{folded, without_accents};
use super::stop_words;
use super::{arabic, korean, unspaced};

/// The languages of each script. The first stands in for a word in that script on a page in another language.
const SCRIPTS: [(Script, &[&str]); 16] = [
    (Script::Cyrillic, &["ru", "be", "bg", "kk", "ky", "mk", "mn", "sr", "tg", "uk"]),
    (Script::Arabic, &["ar", "ckb", "fa", "ps", "ur"]),
    (Script::Devanagari, &["hi", "mr", "ne"]),
    (Script::Hebrew, &["he", "yi"]),
    (Script::Han, &["zh", "ja"]),
    (Script::Armenian, &["hy"]),
    (Script::Bengali, &["bn"]),
    (Script::Greek, &["el"]),
    (Script::Hangul, &["ko"]),
    (Script::Hiragana, &["ja"]),
    (Script::Katakana, &["ja"]),
    (Script::Khmer, &["km"]),
    (Script::Lao, &["lo"]),
    (Script::Myanmar, &["my"]),
    (Script::Tamil, &["ta"]),
    (Script::Thai, &["th"]),
];
/// More languages whose words in Latin letters are taken for English.
const NOT_LATIN: [&str; 9] = ["am", "bo", "gu", "ka", "kn", "ml", "pa", "si", "te"];
/// The languages whose writers often leave accents out, and in which few words differ by nothing else.
const LOOSE_ACCENTS: [&str; 7] = ["ca", "es", "fr", "it", "nl", "pt", "ro"];
/// What French, Italian and Catalan put before an apostrophe, besides single letters.
const ELISIONS: &str =
    "qu jusqu lorsqu puisqu quoiqu quelqu un all dall dell nell sull coll quest quell anch senz";
/// The longest ending after an apostrophe, as in "we'll".
const MAX_ENDING: usize = 2;

/// The code of each language that has rules here, followed by its codes of three letters.
const CODES: &str = "\
af:afr am:amh ar:ara az:aze be:bel bg:bul bn:ben bo:bod:tib br:bre ca:cat cs:ces:cze da:dan de:deu:ger \
el:ell:gre en:eng eo:epo es:spa et:est eu:eus:baq fa:fas:per fi:fin fo:fao fr:fra:fre ga:gle gl:glg gu:guj \
ha:hau he:heb hi:hin hr:hrv hu:hun hy:hye:arm id:ind is:isl:ice it:ita ja:jpn ka:kat:geo kk:kaz km:khm \
kn:kan ko:kor ku:kur ky:kir la:lat lo:lao lt:lit lv:lav mk:mkd:mac ml:mal mn:mon mr:mar ms:msa:may \
my:mya:bur ne:nep nl:nld:dut no:nor:nob:nno pa:pan pl:pol ps:pus pt:por ro:ron:rum ru:rus si:sin \
sk:slk:slo sl:slv so:som sq:sqi:alb sr:srp st:sot sv:swe sw:swa ta:tam te:tel tg:tgk th:tha tl:tgl:fil \
tr:tur uk:ukr ur:urd uz:uzb vi:vie yi:yid yo:yor zh:zho:chi:cmn zu:zul";

pub struct Language<'a> {
    pub code: &'a str,
    is_turkic: bool,
    stop_words: HashSet<String>,
    stemmer: Option<Stemmer>,
}

/// The code by which the stop words and the stemmer know the language of a tag such as `nb-NO` or `deu`.
pub fn code(tag: &str) -> &str {
    match tag.split('-').next().unwrap_or(tag) {
        "nb" | "nn" => "no",
        long if long.len() == 3 => {
            CODES.split(' ').find(|codes| codes.contains(long)).map_or(long, |codes| &codes[..2])
        }
        code => code,
    }
}

/// The language of a word on a page, which is the page's unless its script says otherwise.
pub fn of_word<'a>(word: &str, page: &'a str) -> &'a str {
    let own = word.chars().next().map_or(Script::Latin, script);
    match SCRIPTS.iter().find(|entry| entry.0 == own) {
        Some((_, languages)) if !languages.contains(&page) => languages[0],
        Some(_) => page,
        // Serbian is written in both scripts.
        None if page == "sr" || ![Script::Latin, Script::Common].contains(&own) => page,
        None if NOT_LATIN.contains(&page) || SCRIPTS.iter().any(|entry| entry.1.contains(&page)) => "en",
        None => page,
    }
}

impl<'a> Language<'a> {
    pub fn new(code: &'a str) -> Self {
        let is_turkic = matches!(code, "tr" | "az");
        let stop_words = stop_words::ignored(code).map(|word| folded(word, is_turkic)).collect();
        Self { code, is_turkic, stop_words, stemmer: Stemmer::try_from_name(code).ok() }
    }

    /// The place of the word proper, as "eau" in "l'eau", "Go" in "Go's" and "İzmir" in "İzmir'den".
    pub fn core(&self, word: &str) -> Range<usize> {
        if self.code == "ko" {
            return 0..korean::bare(word).len();
        }
        let Some((before, after)) = word.split_once(APOSTROPHES) else { return 0..word.len() };
        if !before.starts_with(|first| script(first) == Script::Latin) {
            0..word.len()
        } else if self.is_turkic {
            0..before.len()
        } else if before.len() == 1 || ELISIONS.split(' ').any(|listed| listed.eq_ignore_ascii_case(before)) {
            word.len() - after.len()..word.len()
        } else if after.len() <= MAX_ENDING {
            0..before.len()
        } else {
            0..word.len()
        }
    }

    /// A stop word has none.
    pub fn stem(&self, word: &str) -> Option<String> {
        let mut word = folded(word, self.is_turkic);
        if self.stop_words.contains(&word) {
            return None;
        }
        word.retain(|character| !matches!(character, '\'' | '"' | '·'));
        let word = match self.code {
            "ar" => arabic::stem(&word).into(),
            "ja" => unspaced::japanese_stem(&word),
            "zh" if unspaced::is_grammatical(&word) => return None,
            "ko" => korean::stem(&word).into(),
            // The stemmer knows no accented vowel.
            "en" => without_accents(&word),
            _ => word,
        };
        let stem = self.stemmer.map_or(Cow::from(&word), |stemmer| stemmer.stem(&word));
        let stem = if LOOSE_ACCENTS.contains(&self.code) { without_accents(&stem) } else { stem.into() };
        Some(stem).filter(|stem| !stem.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(word: &str, page: &str) -> Option<String> {
        let language = Language::new(of_word(word, page));
        language.stem(&word[language.core(word)])
    }

    #[test]
    fn the_forms_of_a_word_have_one_stem() {
        for (page, forms) in [
            ("en", "tide Tides tide's tide’s"),
            ("en", "café cafe Cafés"),
            ("en", "книга книги"),
            ("ja", "file files"),
            ("de", "Haus Häuser HAEUSER"),
            ("de", "Straße Strassen"),
            ("fr", "école l'école d’Ecoles"),
            ("it", "acqua dell'acqua"),
            ("ro", "științe ştiinţe"),
            ("tr", "ırmak Irmak IRMAKLAR"),
            ("tr", "izmir İzmir'den İZMİR’İN"),
            ("pl", "rower roweru rowerami"),
            ("uk", "м'ята м’яти мʼята"),
            ("el", "δρόμος ΔΡΟΜΟΣ δρόμοι"),
            ("ar", "مدرسة المدرسة مَدْرَسَة مدرسه"),
            ("ar", "كتاب الكتاب والكتاب بالكتاب"),
            ("fa", "کتاب كتاب کتاب\u{200c}ها"),
            ("hi", "लड़की लडकी लड़कियाँ लड़कियां"),
            ("ja", "みかん ミカン"),
            ("ko", "서울 서울에서 서울의"),
        ] {
            let stems: Vec<_> = forms.split(' ').map(|word| stem(word, page)).collect();
            assert!(stems.iter().all(|stem| stem.is_some() && *stem == stems[0]), "{forms}: {stems:?}");
        }
    }

    #[test]
    fn stop_words_follow_the_language() {
        for (page, words) in [
            ("en", "The don’t I'm"),
            ("de", "Der ist DASS"),
            ("zh", "是在 都在 這是"),
            ("fr", "qu'il C’est"),
            ("tr", "İÇİN"),
            ("ru", "её the"),
            ("pl", "się"),
            ("fa", "برای"),
        ] {
            words.split(' ').for_each(|word| assert_eq!(stem(word, page), None, "{word}"));
        }
        assert_eq!([stem("die", "en"), stem("thé", "fr")].map(|stem| stem.is_some()), [true; 2]);
    }
}
