//! Numbers the sections of a site or a catalogue, and finds those that the items' paths show.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::part_numbers::is_part_word;
use super::series::Series;
use crate::core::{Card, url};

/// The most levels of sections that are read from one path, menu or trail of breadcrumbs.
pub const SECTION_DEPTH: usize = 16;
const SEPARATORS: [char; 3] = ['-', '_', '.'];

/// The sorted numbers of each item's sections. `stated` has the names of those that its page shows.
///
/// A section has at least two items. Sections are numbered in the order of their lists of items, so two with
/// the same items are one, and their names do not matter.
pub fn number(cards: &[Card], stated: &[Vec<String>], series: &[Series]) -> Vec<Vec<u32>> {
    let paths: Vec<String> = cards.iter().map(path).collect();
    let pages: HashSet<&str> = paths.iter().map(String::as_str).collect();
    let by_path = members(paths.iter().map(|path| folders(path).chain(name_starts(path, &pages))));
    let by_name = members(stated.iter().map(|names| names.iter().map(String::as_str)));
    let by_series =
        series.iter().map(|series| BTreeSet::from_iter(series.items.clone()).into_iter().collect());
    let distinct: BTreeSet<Vec<u32>> = by_path
        .into_values()
        .chain(by_name.into_values())
        .chain(by_series)
        .filter(|items| items.len() >= 2)
        .collect();
    let mut sections = vec![Vec::new(); cards.len()];
    for (section, items) in (0..).zip(distinct) {
        items.into_iter().for_each(|item| sections[item as usize].push(section));
    }
    sections
}

/// The sorted items of each section, from the names of each item's sections.
fn members<'a>(names: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> HashMap<&'a str, Vec<u32>> {
    let mut members: HashMap<&str, Vec<u32>> = HashMap::new();
    for (item, names) in (0..).zip(names) {
        for name in names {
            let items = members.entry(name).or_default();
            items.extend((items.last() != Some(&item)).then_some(item));
        }
    }
    members
}

/// The innermost folder above an item that is not a date. It is empty at the top.
pub fn folder(card: &Card) -> String {
    let path = path(card);
    folders(path.rsplit_once('/').map_or("", |(above, _)| above)).last().unwrap_or("").into()
}

/// An item's path with no ending, such as `/guide/install`. It is empty for an item that has none.
fn path(card: &Card) -> String {
    let of = |link: &String| {
        let is_relative = link.contains('/') && !link.contains(':');
        let path =
            url::page_path(link).or_else(|| url::page_path(&format!("/{link}")).filter(|_| is_relative))?;
        Some(url::page_key(&path).to_owned())
    };
    of(&card.url).or_else(|| of(&card.id)).unwrap_or_default()
}

/// The folders of a path that are not dates, outer ones first. The last is the path itself, since a folder's
/// index page is in its folder.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]).skip(1).take(SECTION_DEPTH);
    ends.map(|end| &path[..end]).filter(|folder| !ends_in_date(folder))
}

/// Whether a path ends in folders such as `2024`, `2024/05/21` or `2024-05`.
fn ends_in_date(path: &str) -> bool {
    let mut numbers = path.rsplit(['/', '-', '_', '.']).take(3).take_while(|word| is_number(word));
    let is_year =
        |word: &str| matches!(word.len(), 4 | 6 | 8) && (word.starts_with("19") || word.starts_with("20"));
    let name = path.rsplit('/').next().unwrap_or("");
    name.split(SEPARATORS).all(is_number) && numbers.any(is_year)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The starts of a path's last name that make a section, each with the folders before it: a label such as the
/// `ch09` of `ch09-02-errors`, or another page's whole name such as the `email` of `email.parser`.
fn name_starts<'a>(path: &'a str, pages: &HashSet<&str>) -> impl Iterator<Item = &'a str> {
    let (above, name) = path.rsplit_once('/').unwrap_or(("", ""));
    let labels = label_words(name, ends_in_date(above));
    let ends = name.match_indices(SEPARATORS).take(SECTION_DEPTH).map(|(at, _)| above.len() + 1 + at);
    let starts = ends.map(|end| &path[..end]).enumerate();
    starts
        .filter(move |&(index, start)| (index < labels || pages.contains(start)) && !ends_in_date(start))
        .map(|(_, start)| start)
}

/// How many words at the start of a name are labels of sections.
fn label_words(name: &str, is_in_date_folder: bool) -> usize {
    let is_label = |word: &str| {
        word.starts_with(char::is_alphabetic) && is_number(word.trim_start_matches(char::is_alphabetic))
    };
    match name.split(SEPARATORS).take(3).collect::<Vec<_>>()[..] {
        [word, number, ..] if is_part_word(word) && is_number(number) => 2,
        [word, ..] if is_label(word) => 1,
        [day, month, year] if [day, month, year].iter().all(|word| is_number(word) && word.len() >= 2) => 0,
        // The 10 of `10-tips` is no label, but those of `01-tips` and `10-2-tips` are.
        [number, second, ..] if is_number(number) && number.len() <= 3 && !is_in_date_folder => {
            usize::from(number.starts_with('0') || is_number(second))
        }
        _ => 0,
    }
}
