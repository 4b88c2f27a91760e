//! A table with a row for each item. Columns that have no role are its attributes.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use super::{Products, check_size};
use crate::data::{Attribute, Bound, Item, LANG, language};
use crate::import::dates::{Dates, Moment, spreadsheet_date, write_date};
use crate::import::limits::VALUE_BYTES;
use crate::import::numbers::read_number;
use crate::import::room::Room;
use crate::import::row::{Columns, LIST_MARK, Row, key, members};
use crate::import::tags::add_tags;
use crate::import::{Hints, ImportError, Problem};

pub const ITEM_ROLES: [&str; 8] = ["id", "title", "url", "tags", "text", "description", "links", "vector"];
const USUAL: [&str; 8] = [
    "id itemid item movieid productid",
    "title name movietitle",
    "url permalink",
    "tags genres",
    "text body content",
    "description summary",
    "links",
    "vector embedding",
];
/// In a column whose name has one of these words, a number such as 45433 is a spreadsheet's date.
const DATE_WORDS: [&str; 6] = ["date", "added", "created", "published", "released", "updated"];
const TOTALS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];

pub fn has_id(columns: &Columns, hints: &Hints) -> bool {
    columns.assign(ITEM_ROLES, USUAL, hints)[0].is_some()
}

pub struct Plain {
    hints: Hints,
    items: Vec<Item>,
    /// Each item's index, and the fingerprint of its row.
    by_id: HashMap<String, (usize, u64)>,
    /// By item and attribute.
    dates: Dates<(usize, usize)>,
    /// For attributes, which take far more than their cell: each member of a list copies the name.
    room: Room,
}

impl Plain {
    pub fn new(hints: &Hints) -> Self {
        Self {
            hints: hints.clone(),
            items: Vec::new(),
            by_id: HashMap::new(),
            dates: Dates::new(hints.date_order),
            room: Room::default(),
        }
    }

    /// Numbers, booleans and dates get one spelling, so that filters work however the file was saved.
    fn add_attribute(&mut self, item: &mut Item, name: &str, cell: &str, row: &Row) -> Result<(), Problem> {
        let mut attribute = Attribute::text(&name.to_lowercase(), &tidy(cell));
        attribute.number = read_number(cell, row.has_decimal_commas);
        let has_year = || cell.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
        let is_dated = || {
            Bound::named(&attribute.name).is_some()
                || attribute.name.split([' ', '_', '-', '.']).any(|word| DATE_WORDS.contains(&word))
        };
        if let Some(date) =
            attribute.number.and_then(spreadsheet_date).filter(|_| is_dated()).and_then(write_date)
        {
            (attribute.text, attribute.number) = (date, None);
        } else if let Some(number) = attribute.number {
            // A code such as `007`, `12E4` or `+4930123` keeps its spelling.
            let is_code = cell.starts_with('+') || cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
            // Written out, a huge or tiny number would be hundreds of digits.
            if !is_code && (number == 0.0 || (1e-9..1e15).contains(&number.abs())) {
                attribute.text = number.to_string();
            }
        } else if ["true", "false"].iter().any(|flag| cell.eq_ignore_ascii_case(flag)) {
            attribute.text.make_ascii_lowercase();
        } else if has_year() && Moment::parse(cell).is_some() {
            let place = (self.items.len(), item.card.attributes.len());
            let seconds = self.dates.read(name, cell, row.line, place)?;
            attribute.text = written(&attribute, seconds).unwrap_or(attribute.text);
        }
        item.card.attributes.push(attribute);
        self.room.take(VALUE_BYTES + name.len())?;
        Ok(check_size(item, self.items.len())?)
    }
}

impl Products for Plain {
    fn add(&mut self, row: &Row) -> Result<(), Problem> {
        let positions = row.columns.assign(ITEM_ROLES, USUAL, &self.hints);
        row.columns.check(&positions, &self.hints)?;
        let [id, title, url, tags, text, description, links, vector] =
            positions.map(|at| row.at(at).unwrap_or(""));
        match id {
            "" => return Err(Problem::Missing("`id`")),
            _ if id.contains('\n') => return Err(Problem::OpenQuote),
            _ if positions[1].is_some() && [title, url] == ["", ""] && TOTALS.contains(&&*key(id)) => {
                return Err(Problem::Totals);
            }
            _ => {}
        }
        // Files that were joined repeat their rows.
        let fingerprint = fingerprint(row);
        if self.by_id.get(id).is_some_and(|&(_, earlier)| earlier == fingerprint) {
            return Ok(());
        }
        let mut item = Item { text: [description, text].join("\n"), ..Item::default() };
        (item.card.id, item.card.title, item.card.url) = (id.into(), tidy(title), url.into());
        item.links = members(links).map(String::from).collect();
        item.vector = numbers(vector).ok_or_else(|| Problem::cell("vector", vector, "a list of numbers"))?;
        add_tags(&mut item, members(tags).map(tidy));

        for (position, name) in row.columns.names.iter().enumerate().take(row.cells.len()) {
            let Some(cell) = row.at(Some(position)) else { continue };
            // `language` may as well hold `Python`; only a code such as `en` or `pt-BR` is the text's.
            let lang = language(cell).filter(|_| {
                key(name) == LANG || key(name) == "language" && cell.starts_with(char::is_lowercase)
            });
            if let Some(lang) = lang {
                item.card.attributes.push(Attribute::text(LANG, &lang));
            } else if !positions.contains(&Some(position))
                && !name.is_empty()
                && key(name) != LANG
                && !self.hints.has_no_header()
            {
                for member in cell.split(LIST_MARK).map(str::trim).filter(|member| !member.is_empty()) {
                    self.add_attribute(&mut item, name, member, row)?;
                }
            }
        }
        check_size(&item, self.items.len())?;
        match self.by_id.insert(id.into(), (self.items.len(), fingerprint)) {
            Some((earlier, _)) if self.items[earlier] != item => return Err(Problem::DuplicateId(id.into())),
            _ => self.items.push(item),
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, file: &str) -> Result<(Vec<Item>, usize), ImportError> {
        for ((item, attribute), seconds) in self.dates.finish(file)? {
            let attribute = &mut self.items[item].card.attributes[attribute];
            attribute.text = written(attribute, seconds).unwrap_or_default();
        }
        self.items.iter_mut().for_each(|item| item.card.attributes.sort_by(|a, b| a.name.cmp(&b.name)));
        Ok((self.items, 0))
    }
}

/// The date that an attribute's text was read as. An end at midnight keeps its time, or it would last the day.
fn written(attribute: &Attribute, seconds: Option<f64>) -> Option<String> {
    let date = write_date(seconds?)?;
    let has_lost_time = attribute.text.contains(':') && !date.contains(':');
    Some(if has_lost_time && Bound::named(&attribute.name) == Some(Bound::Until) {
        date + "T00:00:00Z"
    } else {
        date
    })
}

fn fingerprint(row: &Row) -> u64 {
    let mut hasher = DefaultHasher::new();
    row.columns.names.iter().zip(row.cells).for_each(|field| field.hash(&mut hasher));
    hasher.finish()
}

/// Text for people, with composed accents and single spaces.
fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

fn numbers(cell: &str) -> Option<Vec<f32>> {
    let cells = cell.split(|c: char| c.is_whitespace() || "[],;|".contains(c) || c == LIST_MARK);
    cells
        .filter(|cell| !cell.is_empty())
        .map(|cell| cell.parse().ok().filter(|n: &f32| n.is_finite()))
        .collect()
}
