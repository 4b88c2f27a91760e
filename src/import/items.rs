//! Reads a table of items into a catalogue.

use super::numbers::read_number;
use super::table::{self, LIST_MARK, Row, Schema};
use super::{ImportError, Input, Problem};
use crate::data::{Attribute, Card, DatasetBuilder, TAGS};

const ID: usize = 0;
const TITLE: usize = 1;
const URL: usize = 2;
const TAG_LIST: usize = 3;

const SCHEMA: Schema = Schema {
    // Text and links have roles so that they are not published as attributes.
    roles: &[&["id", "itemid", "item"], &["title", "name"], &["url"], &["tags"], &["text"], &["links"]],
    is_header: |columns| columns.name(ID).is_some(),
    needs: "`id`",
};

pub fn read_items(input: Input, builder: &mut DatasetBuilder) -> Result<(), ImportError> {
    let (file, mut is_empty) = (input.name.clone(), true);
    table::read(input, &SCHEMA, &mut |row| {
        let card = card(row)?;
        if builder.listed(&card.id).is_some_and(|earlier| *earlier != card) {
            return Err(Problem::DuplicateId(card.id));
        }
        builder.list(card);
        is_empty = false;
        Ok(())
    })?;
    if is_empty { Err(Problem::Empty.at(&file, None)) } else { Ok(()) }
}

fn card(row: &Row) -> Result<Card, Problem> {
    let id = row.get(ID).ok_or(Problem::Missing("`id`"))?;
    if id.contains('\n') {
        return Err(Problem::OpenQuote);
    }
    let attribute = |name: &str, text: &str| {
        let number = read_number(text, row.has_decimal_commas);
        // `12,50` and `12.5` publish the same; a code such as `007` keeps its digits.
        let is_fraction = text.contains(['.', ',']) && name != TAGS;
        let text = number.filter(|_| is_fraction).map_or_else(|| text.into(), |number| number.to_string());
        Attribute { name: name.to_lowercase(), text, number }
    };
    let tags = row.get(TAG_LIST).unwrap_or("");
    // One separator serves a cell, so that `tea, green|cups` is two tags.
    let separator = [LIST_MARK, '|', ';'].into_iter().find(|&mark| tags.contains(mark)).unwrap_or(',');
    let mut attributes: Vec<Attribute> = members(tags, separator).map(|tag| attribute(TAGS, tag)).collect();
    for (name, cell) in row.others() {
        attributes.extend(members(cell, LIST_MARK).map(|text| attribute(name, text)));
    }
    attributes.sort_by(|a, b| a.name.cmp(&b.name));
    let text = |role| row.get(role).unwrap_or("").into();
    Ok(Card { id: id.into(), title: text(TITLE), url: text(URL), attributes })
}

fn members(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    cell.split(separator).map(str::trim).filter(|member| !member.is_empty())
}
