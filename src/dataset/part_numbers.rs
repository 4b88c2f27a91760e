//! Reads the running number in a title such as "Baking bread, part 2: The starter".

use super::text::{name_signs, normalised};

/// The words that precede the number of a part.
const PART_WORDS: [&str; 41] = [
    "part",
    "pt",
    "chapter",
    "appendix",
    "episode",
    "ep",
    "lesson",
    "lecture",
    "step",
    "day",
    "week",
    "season",
    "volume",
    "vol",
    "book",
    "issue",
    "teil",
    "kapitel",
    "folge",
    "lektion",
    "partie",
    "chapitre",
    "épisode",
    "leçon",
    "tome",
    "parte",
    "capítulo",
    "capitolo",
    "episodio",
    "lección",
    "lezione",
    "deel",
    "hoofdstuk",
    "część",
    "rozdział",
    "bölüm",
    "часть",
    "глава",
    "урок",
    "第",
    "その",
];
const NUMBER_WORDS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ROMAN_UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const CHINESE_DIGITS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
/// A larger number is a year or a code.
const MAX_NUMBER: u32 = 1899;
/// The words of a longer title are not read.
const MAX_WORDS: usize = 64;

/// What shows that a number counts parts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marker {
    /// A word such as "part".
    Word,
    /// `#2`.
    Hash,
    /// `(2/5)` or `2 of 5`, with the total.
    OutOf(u32),
    /// Nothing but its place, at the end of the title or before a subtitle.
    None,
}

/// A title, cut at its running number.
#[derive(Debug, PartialEq)]
pub struct PartNumber {
    /// The words before the number and its marker, as [`plain_title`] spells them.
    pub name: String,
    pub marker: Marker,
    /// The word of a [`Marker::Word`] that starts the title, since "Part 1" and "Chapter 2" are not one
    /// series.
    pub unit: String,
    pub number: u32,
    /// The words after the number.
    pub subtitle: String,
}

/// A run of digits or of letters.
struct Word<'a> {
    text: &'a str,
    /// The spaces and punctuation between it and the word before it.
    gap: &'a str,
}

impl PartNumber {
    pub fn of(title: &str) -> Option<Self> {
        let title = normalised(title);
        let words = words(&title);
        let at = |index: usize| marked(&words, index);
        // In "Season 1, episode 2" the last number runs, and the first is part of the name.
        let first = (0..words.len()).find(|&index| at(index).is_some());
        let last = std::iter::successors(first, |&index| at(index + 2).map(|_| index + 2)).last();
        let (index, (marker, number)) = match last {
            Some(index) => (index, at(index)?),
            None => {
                (1..words.len()).find_map(|index| Some((index, (Marker::None, unmarked(&words, index)?))))?
            }
        };
        let start = index - usize::from(marker == Marker::Word);
        let unit = if start == 0 { joined(&words[..index]) } else { String::new() };
        Some(Self {
            name: joined(&words[..start]),
            marker,
            unit,
            number,
            subtitle: joined(&words[index + 1..]),
        })
    }
}

/// A title's words in lower case, without punctuation.
pub fn plain_title(title: &str) -> String {
    joined(&words(&normalised(title)))
}

pub fn is_part_word(word: &str) -> bool {
    PART_WORDS.contains(&word)
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

fn words(title: &str) -> Vec<Word<'_>> {
    // Chinese and Japanese have no spaces, so their words for parts and numbers are cut out wherever they
    // are.
    let unspaced = |text: &str| {
        let text = Some(text).filter(|text| !text.starts_with(|c: char| c.is_ascii()))?;
        CHINESE_DIGITS
            .iter()
            .chain(&["第", "その"])
            .find(|&word| text.starts_with(word))
            .map(|word| word.len())
    };
    let (mut words, mut rest) = (Vec::new(), title);
    while let Some(start) = rest.find(char::is_alphanumeric).filter(|_| words.len() < MAX_WORDS) {
        let (gap, tail) = rest.split_at(start);
        let is_number = tail.starts_with(|c: char| c.is_ascii_digit());
        let ends = |&(at, c): &(usize, char)| {
            !c.is_alphanumeric() || c.is_ascii_digit() != is_number || unspaced(&tail[at..]).is_some()
        };
        let end = unspaced(tail).or_else(|| Some(tail.char_indices().find(ends)?.0)).unwrap_or(tail.len());
        let end = end + name_signs(&tail[..end], &tail[end..]).unwrap_or(0);
        words.push(Word { text: &tail[..end], gap });
        rest = &tail[end..];
    }
    words
}

/// The number at `index`, if something marks it as that of a part.
fn marked(words: &[Word], index: usize) -> Option<(Marker, u32)> {
    let word = words.get(index)?;
    if index > 0 && is_part_word(words[index - 1].text) && matches!(word.gap.trim(), "" | "." | "#" | "-") {
        let spelt = |names: &[&str]| Some(names.iter().position(|&name| name == word.text)? as u32 + 1);
        let number =
            numeral(word.text).or_else(|| spelt(&NUMBER_WORDS)).or_else(|| spelt(&CHINESE_DIGITS))?;
        return (!is_continued(words, index)).then_some((Marker::Word, number));
    }
    let number = digits(word.text)?;
    let total = match &words[index + 1..] {
        [total, ..] if total.gap.trim() == "/" && word.gap.ends_with(['(', '[']) => digits(total.text),
        [of, total, ..] if of.text == "of" && index > 0 => digits(total.text),
        _ => None,
    };
    match total {
        Some(total) => (number <= total).then_some((Marker::OutOf(total), number)),
        None => (word.gap.ends_with('#') && !is_continued(words, index)).then_some((Marker::Hash, number)),
    }
}

/// The number at `index`, if it stands by itself at the end of the title or before a subtitle.
fn unmarked(words: &[Word], index: usize) -> Option<u32> {
    let is_last = words
        .get(index + 1)
        .is_none_or(|next| next.gap.contains([':', '-', '–', '—', '(']) && next.gap.contains(' '));
    numeral(words[index].text).filter(|_| is_last && words[index].gap.contains(' '))
}

/// Whether the word at `index` is only the start of a number or a code, such as `1.21`, `3d` or `十二`.
fn is_continued(words: &[Word], index: usize) -> bool {
    words.get(index + 1).is_some_and(|next| match next.gap {
        "" => next.text.is_ascii() || CHINESE_DIGITS.contains(&next.text),
        gap => gap == "." && digits(next.text).is_some(),
    })
}

fn digits(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number <= MAX_NUMBER)
}

/// A number in digits, or a Roman one below 40.
fn numeral(text: &str) -> Option<u32> {
    let units = text.trim_start_matches('x');
    let tens = text.len() - units.len();
    let roman = ROMAN_UNITS.iter().position(|&name| name == units && tens < 4);
    digits(text).or(roman.map(|units| (tens * 10 + units) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_cut_at_its_running_number() {
        for (title, name, marker, number) in [
            ("Baking bread, Part 2: The starter", "baking bread", Marker::Word, 2),
            ("Baking bread (pt. XIV)", "baking bread", Marker::Word, 14),
            ("Baking bread – part three", "baking bread", Marker::Word, 3),
            ("Baking bread, part 2 of 5", "baking bread", Marker::Word, 2),
            ("Brot backen, Teil 4", "brot backen", Marker::Word, 4),
            ("C# basics, part 2", "c# basics", Marker::Word, 2),
            ("Chapter 3. Flour", "", Marker::Word, 3),
            ("Ovens, season 1, episode 7", "ovens season 1", Marker::Word, 7),
            ("パン入門第３回", "パン入門", Marker::Word, 3),
            ("面包第二章", "面包", Marker::Word, 2),
            ("Baking bread (2/5)", "baking bread", Marker::OutOf(5), 2),
            ("Oven notes #112", "oven notes", Marker::Hash, 112),
            ("Baking bread II: Crust", "baking bread", Marker::None, 2),
        ] {
            let part = PartNumber::of(title).unwrap();
            assert_eq!((&*part.name, part.marker, part.number), (name, marker, number), "{title}");
        }
    }

    #[test]
    fn versions_years_and_amounts_are_no_running_numbers() {
        for title in [
            "Kiln 1.21 is released",
            "Kiln 1.2",
            "Chapter 3.1",
            "Survey 2024",
            "5 ways to knead",
            "Add 1/2 cup",
            "HTTP/2",
            "Tin (5/4)",
            "A book 3D printers like",
            "",
        ] {
            assert_eq!(PartNumber::of(title), None, "{title}");
        }
    }
}
