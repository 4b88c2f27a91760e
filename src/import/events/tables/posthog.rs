//! Reads PostHog's events, whose properties are columns or one cell of JSON.

use serde_json::Value as Json;

use super::rows::Dropped;
use super::{ITEM, TYPE, TableReader, USER};
use crate::core::{Event, url};
use crate::dataset::Link;
use crate::import::events::dialects::{NO_PAGE, NO_VISITOR, NOT_VIEWS};
use crate::import::row::Row;
use crate::import::words::match_key;

/// The properties that hold other ids of the same person, as from before they signed in.
const OTHER_IDS: [&str; 3] = ["$device_id", "$anon_distinct_id", "$user_id"];

impl TableReader<'_> {
    pub(super) fn add_posthog_event(&mut self, row: &Row) -> Dropped {
        let properties: Json =
            row.get("properties").and_then(|cell| serde_json::from_str(cell).ok()).unwrap_or_default();
        let property = |name: &str| {
            row.get(&format!("properties{0} {0}", match_key(name))).or(properties[name].as_str())
        };
        let Some(user) = self.cell(row, USER) else { return Ok(Some(NO_VISITOR)) };
        // Every event links ids, since it is `$identify` that joins a person's two.
        let others = OTHER_IDS
            .into_iter()
            .filter_map(property)
            .chain(row.get("distinctid"))
            .chain(row.get("personid"));
        for other in others.filter(|id| !is_placeholder(id)) {
            self.reader.builder.link_user(user, other, Link::Same);
        }

        if self.cell(row, TYPE) != Some("$pageview") {
            return Ok(Some(NOT_VIEWS));
        }
        let link = property("$current_url");
        let Some(page) = self.cell(row, ITEM).or(property("$pathname")).or(link) else {
            return Ok(Some(NO_PAGE));
        };
        let Some(path) = url::page_path(page) else { return Ok(Some(NO_PAGE)) };
        let item = self.reader.builder.page_id(&path, link.unwrap_or(page));
        self.push(row, Event { user: Some(user), ..Event::view(&item) }).map(|()| None)
    }
}

/// PostHog writes `$posthog_cookieless`, or a UUID of zeros, where it has no id.
fn is_placeholder(id: &str) -> bool {
    id.starts_with('$') || id.trim_matches(['0', '-']).is_empty()
}
