//! Finds series of items, from a `series` attribute or from running numbers in their titles.

use std::cmp::Ordering;
use std::collections::btree_map::IntoValues;
use std::collections::{BTreeMap, HashMap};

use super::part_numbers::{Marker, PartNumber, plain_title};
use super::sections::folder;
use super::text::normalised;
use crate::core::{Card, DATE, Edition};

const SERIES: &str = "series";
/// The attributes that number the parts of a series, by their letters alone.
const NUMBER_NAMES: [&str; 7] =
    ["seriesorder", "seriesindex", "seriespart", "part", "episode", "chapter", "volume"];
/// The attributes that date an item, by their letters alone.
const DATE_NAMES: [&str; 8] =
    [DATE, "published", "publishedat", "datepublished", "pubdate", "released", "releasedate", "year"];
/// Titles that are numbered further apart, such as "Part 15" and "Part 97", do not follow each other.
const MAX_STEP: u32 = 3;
/// Bare numbers that do not start at 1 make a series only in a dated run of this length.
const MIN_DATED_RUN: usize = 3;

/// Items of one language that belong together.
pub struct Series {
    pub items: Vec<u32>,
    /// Whether `items` is in an order to read them in. A shop's range of products has none.
    pub is_ordered: bool,
}

/// All series of two or more items. Those that an attribute names come first.
pub fn find(cards: &[Card]) -> Vec<Series> {
    let numbers: Vec<Option<PartNumber>> = cards.iter().map(part_number).collect();
    let mut series = named(cards, &numbers);
    series.extend(numbered(cards, &numbers).into_iter().map(|items| Series { items, is_ordered: true }));
    series.retain(|series| series.items.len() >= 2);
    series
}

/// An item's date, in a spelling that sorts as text.
pub fn date(card: &Card) -> Option<&str> {
    let starts_with_year = |text: &&str| text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    DATE_NAMES.iter().find_map(|name| value(card, name).filter(starts_with_year))
}

fn value<'a>(card: &'a Card, letters: &str) -> Option<&'a str> {
    let is_named = |name: &str| name.bytes().filter(u8::is_ascii_alphabetic).eq(letters.bytes());
    card.attributes.iter().find(|value| is_named(&value.name)).map(|value| value.text.as_str())
}

/// The running number in an item's title. In a product's, a number is a size or a model unless a word says
/// otherwise.
fn part_number(card: &Card) -> Option<PartNumber> {
    let is_product = || card.attributes.iter().any(|value| value.name.ends_with("price"));
    PartNumber::of(&card.title).filter(|part| part.marker == Marker::Word || !is_product())
}

/// The series that the `series` attribute names, ordered by the first thing that tells all their parts apart:
/// an attribute such as `part`, the numbers in their titles, or their dates.
fn named(cards: &[Card], numbers: &[Option<PartNumber>]) -> Vec<Series> {
    let mut members: BTreeMap<(Edition, String), Vec<u32>> = BTreeMap::new();
    for (item, card) in (0..).zip(cards) {
        for name in card.values(SERIES).filter(|name| !name.is_empty()) {
            let items = members.entry((Edition::of(card), normalised(name))).or_default();
            items.extend((items.last() != Some(&item)).then_some(item));
        }
    }
    let by_attribute = |item: usize| {
        let number =
            |name: &str| value(&cards[item], name)?.parse::<f64>().ok().filter(|number| number.is_finite());
        Some((number("season").unwrap_or(0.0), NUMBER_NAMES.into_iter().find_map(number)?))
    };
    let by_title = |item: usize| {
        numbers[item].as_ref().filter(|part| part.marker != Marker::None).map(|part| part.number)
    };
    let series = |items: Vec<u32>| {
        let ordered = sorted(&items, by_attribute)
            .or_else(|| sorted(&items, by_title))
            .or_else(|| sorted(&items, |item| date(&cards[item])));
        Series { is_ordered: ordered.is_some(), items: ordered.unwrap_or(items) }
    };
    members.into_values().map(series).collect()
}

/// The items in the order of their keys, if each has one and most keys differ.
fn sorted<K: PartialOrd>(items: &[u32], key: impl Fn(usize) -> Option<K>) -> Option<Vec<u32>> {
    let mut keyed: Vec<(K, u32)> =
        items.iter().map(|&item| Some((key(item as usize)?, item))).collect::<Option<_>>()?;
    keyed.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    let keys = keyed.chunk_by(|a, b| a.0 == b.0).count();
    (keys * 2 > items.len()).then(|| keyed.into_iter().map(|(_, item)| item).collect())
}

/// An item with the running number of its title.
type Part<'a> = (u32, &'a PartNumber);

/// The series whose titles are the same up to a running number.
fn numbered(cards: &[Card], numbers: &[Option<PartNumber>]) -> Vec<Vec<u32>> {
    let card = |item: u32| &cards[item as usize];
    let mut parts: Vec<Part> =
        (0..).zip(numbers).filter_map(|(item, part)| Some((item, part.as_ref()?))).collect();
    parts.sort_by_key(|(_, part)| part.number);
    // A title such as "Chapter 3" does not name its book, but its folder does.
    let groups = grouped(parts, |&(item, part)| {
        (
            Edition::of(card(item)),
            &part.name,
            &part.marker,
            &part.unit,
            part.name.is_empty().then(|| folder(card(item))),
        )
    });
    // Where a number occurs twice, several series share a name. Their folders or subtitles may tell them
    // apart.
    let is_one = |parts: &Vec<Part>| parts.is_sorted_by(|a, b| a.1.number < b.1.number);
    let groups = groups.flat_map(|parts| {
        if is_one(&parts) { vec![parts] } else { grouped(parts, |part| folder(card(part.0))).collect() }
    });
    let groups = groups.flat_map(|parts| {
        if is_one(&parts) { vec![parts] } else { grouped(parts, |part| &part.1.subtitle).collect() }
    });

    let mut unnumbered = None;
    let mut series = Vec::new();
    for parts in groups.filter(is_one) {
        let is_bare = parts[0].1.marker == Marker::None;
        let step = if is_bare { 1 } else { MAX_STEP };
        for run in parts.chunk_by(|a, b| b.1.number - a.1.number <= step) {
            let (item, first) = run[0];
            let mut items: Vec<u32> = run.iter().map(|part| part.0).collect();
            let is_dated_run = || {
                let dates = items.iter().map(|&item| date(card(item)));
                items.len() >= MIN_DATED_RUN && dates.is_sorted_by(|a, b| a.is_some() && a < b)
            };
            if is_bare && first.number > 1 && !is_dated_run() {
                continue;
            }
            // A first part is often written before its author knows that there will be a second.
            if first.number == 2 && first.marker == Marker::Word && !first.name.is_empty() {
                let titles = unnumbered.get_or_insert_with(|| by_title(cards));
                let opening = titles.get(&(Edition::of(card(item)), first.name.clone())).copied().flatten();
                items.splice(..0, opening);
            }
            series.push(items);
        }
    }
    series
}

/// The parts that have each key, in the order that they had.
fn grouped<'a, K: Ord>(parts: Vec<Part<'a>>, key: impl Fn(&Part<'a>) -> K) -> IntoValues<K, Vec<Part<'a>>> {
    let mut groups: BTreeMap<K, Vec<Part>> = BTreeMap::new();
    parts.into_iter().for_each(|part| groups.entry(key(&part)).or_default().push(part));
    groups.into_values()
}

/// Each item by its language and title. `None` marks a title that two items share.
fn by_title(cards: &[Card]) -> HashMap<(Edition<'_>, String), Option<u32>> {
    let mut titles = HashMap::new();
    for (item, card) in (0..).zip(cards) {
        titles
            .entry((Edition::of(card), plain_title(&card.title)))
            .and_modify(|owner| *owner = None)
            .or_insert(Some(item));
    }
    titles
}
