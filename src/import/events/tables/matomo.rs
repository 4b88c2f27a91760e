//! Reads Matomo's visits log, which has one visit in each row, with all its actions.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::rows::Dropped;
use super::{SESSION, TableReader, USER};
use crate::core::{Event, url};
use crate::dataset::Link;
use crate::import::events::dialects::{NO_VISITOR, NOT_VIEWS};
use crate::import::read_date;
use crate::import::row::{Columns, LIST_MARK, Row};
use crate::import::words::match_key;

/// The fields of an action that are read.
const FIELDS: [&str; 4] = ["type", "url", "timestamp", "pageTitle"];

/// For each action, the positions of its `FIELDS`.
pub type ActionColumns = Vec<[Option<usize>; 4]>;

/// The dashboard names a column `url (actionDetails 0)`, and the API `actionDetails_0_url`.
pub fn action_columns(columns: &Columns) -> ActionColumns {
    let column = |name: &str| {
        let key = match_key(name);
        let (before, rest) = key.split_once("actiondetails")?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let field = FIELDS.iter().position(|field| field.eq_ignore_ascii_case(&[before, after].concat()))?;
        Some((rest[..rest.len() - after.len()].parse::<usize>().ok()?, field))
    };
    let mut actions = BTreeMap::<usize, [Option<usize>; 4]>::new();
    for (position, name) in columns.names.iter().enumerate() {
        if let Some((action, field)) = column(name) {
            actions.entry(action).or_default()[field] = Some(position);
        }
    }
    actions.into_values().collect()
}

/// The `FIELDS` of each action. In JSON, the actions are a list in one cell.
fn actions(row: &Row, columns: &ActionColumns) -> Vec<[Option<String>; 4]> {
    let in_columns = columns.iter().map(|action| action.map(|position| row.at(position).map(String::from)));
    let text = |value: &Json| value.as_str().map(String::from).or(value.as_number().map(ToString::to_string));
    let list = row.get("actiondetails").unwrap_or("").split(LIST_MARK);
    let in_list = list.filter_map(|action| serde_json::from_str::<Json>(action).ok());
    in_columns.chain(in_list.map(|action| FIELDS.map(|field| text(&action[field])))).collect()
}

impl TableReader<'_> {
    pub(super) fn add_visit(&mut self, row: &Row) -> Dropped {
        let Some(user) = self.cell(row, USER) else { return Ok(Some(NO_VISITOR)) };
        // The fingerprint joins the ids that a browser gets when its cookies are cleared.
        for other in ["visitorid", "userid", "fingerprint"].into_iter().filter(|key| row.is_set(key)) {
            self.reader.builder.link_user(user, row.get(other).unwrap_or(user), Link::Same);
        }
        let events = self.reader.builder.events();
        for [kind, link, time, title] in actions(row, &self.action_columns) {
            // Downloads, searches, goals and events have a URL too.
            let Some(link) = link.filter(|_| kind.is_none_or(|kind| kind.eq_ignore_ascii_case("action")))
            else {
                continue;
            };
            let Some(path) = url::page_path(&link) else { continue };
            let item = self.reader.builder.page_id(&path, &link);
            let (session, time) = (self.cell(row, SESSION), time.as_deref().and_then(read_date));
            let view = Event { user: Some(user), session, time, ..Event::view(&item) };
            title.iter().for_each(|title| self.reader.builder.add_title(&view, title));
            self.push(row, view)?;
            self.reader.check_limits(1)?;
        }
        Ok((self.reader.builder.events() == events).then_some(NOT_VIEWS))
    }
}
