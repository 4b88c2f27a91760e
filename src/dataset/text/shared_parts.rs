//! Finds the part that compounds share, though the site never has it as a word: "Garten" in "Gartenzaun" and
//! "Gartenschlauch".
//!
//! A part ends where words that start alike go on in many ways, and likewise at the other end. See Hafer and Weiss
//! (1974), "Word Segmentation by Letter Successor Varieties".

use std::ops::Range;

use hashbrown::HashMap;

use super::characters::is_extending;
use super::compounds::Part;
use crate::core::fnv1a;

/// A shorter start or end is often shared by chance.
const MIN_PART: usize = 5;
/// The fewest letters of a word's stem on each side of a cut.
const MIN_SIDE: usize = 4;
/// The fewest letters of a part besides its affix.
const MIN_ROOT: usize = 3;
const PREFIXES: &str = "\
abge achter ange auf aufge aus ausge be durch efter einge ent för ge gegen genom gennem gjennom heraus herunter hinter \
inter kom kon onder over össze pro sch super tegen terug tilbage tilbake tillbaka trans uitge under unter über ver \
vissza voor vor vorge wider wieder zurück zusammen zwischen";
/// Some are as a stemmer leaves them.
const SUFFIXES: &str = "\
ant ation atie baar bar ell ent haft hed heid heit het ier ing inn ion isch iser isier isk ism ist iteit itet ität iv \
keit lich lig lijk ment min mis ning ság schaft schap ség skab skap uks ung";

/// A place at which a word may be cut.
pub struct Cut {
    /// The same for all words with this start, or with this end.
    key: u64,
    /// The two letters on the other side.
    beyond: [char; 2],
    part: Range<usize>,
}

/// The cuts of a word whose stem has so many letters. Its ending is left out of their keys.
pub fn cuts(word: &str, stem_letters: usize) -> Vec<Cut> {
    if stem_letters < 2 * MIN_SIDE || word.contains(char::is_numeric) {
        return Vec::new();
    }
    let lower = |(at, letter): (usize, char)| (at, letter.to_lowercase().next().unwrap_or(letter));
    let (places, letters): (Vec<usize>, Vec<char>) =
        word.char_indices().filter(|letter| !is_extending(letter.1)).map(lower).unzip();
    let stem = &letters[..stem_letters.min(letters.len())];
    let text = String::from_iter(stem);
    let longest = |affixes: &str, has: fn(&str, &str) -> bool| {
        let found = affixes.split(' ').filter(|affix| has(&text, affix));
        found.map(|affix| affix.chars().count()).max().unwrap_or(0)
    };
    let root = longest(PREFIXES, |text, affix| text.starts_with(affix))
        ..stem.len() - longest(SUFFIXES, |text, affix| text.ends_with(affix));
    let is_root =
        |place| stem.get(place).is_some_and(|root: &[char]| root.len() >= MIN_ROOT && has_vowel(root));
    let key = |letters: &[char]| fnv1a(letters.iter().flat_map(|&letter| (letter as u16).to_le_bytes()));

    let mut cuts = Vec::new();
    for at in MIN_SIDE..(stem.len() + 1).saturating_sub(MIN_SIDE) {
        let (start, end) = stem.split_at(at);
        if at >= MIN_PART && is_root(root.start..at) && has_vowel(end) {
            cuts.push(Cut { key: key(start), beyond: [end[0], end[1]], part: 0..places[at] });
        }
        if letters.len() - at >= MIN_PART && is_root(at..root.end) && has_vowel(start) {
            cuts.push(Cut {
                key: !key(end),
                beyond: [start[at - 2], start[at - 1]],
                part: places[at]..word.len(),
            });
        }
    }
    cuts
}

fn has_vowel(letters: &[char]) -> bool {
    letters.iter().any(|&letter| "aeiouy".contains(letter) || !letter.is_ascii() && letter != 'ß')
}

/// In how many ways the words of a site go on beyond each start and end that they share.
pub struct Varieties(HashMap<u64, usize>);

impl Varieties {
    pub fn new<'a>(cuts: impl Iterator<Item = &'a Cut>) -> Self {
        let mut all: Vec<_> = cuts.map(|cut| (cut.key, cut.beyond)).collect();
        all.sort_unstable();
        all.dedup();
        let shared = all.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
        Self(shared.map(|same| (same[0].0, same.len())).collect())
    }

    /// The likeliest start and end of a word, among those that overlap none of its `known` parts.
    pub fn parts(&self, cuts: &[Cut], known: &[Part]) -> [Option<Range<usize>>; 2] {
        let is_free = |cut: &&Cut| {
            known.iter().all(|(_, part)| part.end <= cut.part.start || cut.part.end <= part.start)
        };
        [true, false].map(|is_start| {
            let own = cuts.iter().filter(|cut| (cut.part.start == 0) == is_start).filter(is_free);
            let shared = own.filter_map(|cut| Some((self.0.get(&cut.key)?, &cut.part)));
            shared.max_by_key(|(variety, part)| (*variety, part.len())).map(|best| best.1.clone())
        })
    }
}
