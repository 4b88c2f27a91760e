//! Makes a request of fields that have names, as those of W3C logs, JSON objects and tables do.

use std::borrow::Cow;
use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::value::RawValue;

use super::client_address::{Client, addresses, client};
use super::field_names::{FIELD_COUNT, Field, FieldNames, Name};
use super::request::{
    MALFORMED, NOT_REQUESTS, Parsed, Request, says_prefetch, split_request_line, without_dash,
};
use crate::dataset::personal::ip_address;
use crate::import::events::dialects::NO_VISITOR;
use crate::import::words::{has_word_in_any_case, match_key};
use crate::import::{read_date, read_number};

pub const CLOUDFRONT: &str = "CloudFront";
const METHODS: &str = "GET HEAD POST PUT PATCH DELETE OPTIONS";
/// Objects that are not about the client's request, though their fields have the same names.
const OTHER_OBJECTS: [&str; 8] =
    ["respheaders", "responseheaders", "tls", "upstream", "server", "host", "origin", "destination"];
/// How deep in a JSON object fields are looked for.
const MAX_DEPTH: usize = 4;
/// What an unknown enclosing key adds to a name's rank, so that `cache.status` loses to any name of the status.
const OUTER_KEY_RANK: usize = 100;

/// A JSON object whose values are parsed only if they are needed.
pub type Object<'a> = BTreeMap<&'a str, &'a RawValue>;

/// The fields of one line, each with the best name that has a value.
pub struct Fields<'a> {
    names: &'a FieldNames,
    values: [Option<(Name, Cow<'a, str>)>; FIELD_COUNT],
}

impl<'a> Fields<'a> {
    /// `columns` are the names of the `cells`.
    pub fn of_cells(
        names: &'a FieldNames,
        columns: &[Option<Name>],
        cells: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut fields = Self { names, values: Default::default() };
        for (name, cell) in columns.iter().zip(cells) {
            name.iter().for_each(|&name| fields.set(name, cell.into()));
        }
        fields
    }

    pub fn of_object(names: &'a FieldNames, object: &Object<'a>) -> Self {
        let mut fields = Self { names, values: Default::default() };
        fields.add_members(object, &mut String::new(), &mut Vec::new());
        fields
    }

    /// `path` holds the keys of the enclosing objects end to end, and `starts` says where each begins.
    fn add_members(&mut self, object: &Object<'a>, path: &mut String, starts: &mut Vec<usize>) {
        for (name, value) in object {
            let (start, key, json) = (path.len(), match_key(name), value.get());
            starts.push(start);
            path.push_str(&key);
            if !json.starts_with('{') {
                let name = starts.iter().enumerate().find_map(|(skipped, &start)| {
                    let name = self.names.find(&path[start..])?;
                    Some(Name { rank: name.rank + skipped * OUTER_KEY_RANK, ..name })
                });
                let name = name.filter(|name| name.field != Field::Item || start == 0);
                name.into_iter().for_each(|name| self.set(name, text_of(json)));
            } else if starts.len() < MAX_DEPTH
                && !OTHER_OBJECTS.contains(&key.as_str())
                && let Ok(inner) = serde_json::from_str(json)
            {
                self.add_members(&inner, path, starts);
            }
            starts.pop();
            path.truncate(start);
        }
    }

    fn set(&mut self, name: Name, value: Cow<'a, str>) {
        let rank = |name: &Name, value: &str| (without_dash(value.trim()).is_empty(), name.rank);
        let best = &mut self.values[name.field as usize];
        if best.as_ref().is_none_or(|best| rank(&name, &value) < rank(&best.0, &best.1)) {
            *best = Some((name, value));
        }
    }

    /// A field's text, which may be empty.
    fn text(&self, field: Field) -> Option<&str> {
        self.values[field as usize].as_ref().map(|(_, value)| without_dash(value.trim()))
    }

    /// A field's text, unless it is empty.
    fn get(&self, field: Field) -> Option<&str> {
        self.text(field).filter(|text| !text.is_empty())
    }

    fn key(&self, field: Field) -> &'static str {
        self.values[field as usize].as_ref().map_or("", |(name, _)| name.key)
    }

    pub fn is_event(&self) -> bool {
        self.text(Field::Item).is_some()
    }

    /// The server or host whose names these are.
    pub fn vendor(&self) -> Option<&'static str> {
        Some(match [Field::Target, Field::Status, Field::Time].map(|field| self.key(field)) {
            ["csuristem", ..] => CLOUDFRONT,
            ["clientrequesturi" | "clientrequestpath", ..] => "Cloudflare",
            ["proxypath", ..] => "Vercel",
            [_, "downstreamstatus", _] => "Traefik",
            ["requesturi", _, "ts"] => "Caddy",
            _ => return None,
        })
    }

    /// A log that lacks the method or the status is taken to hold only pages that were fetched with success.
    pub fn request(&self, format: &'static str) -> Parsed {
        let target = self.get(Field::Target).filter(|_| !self.is_event()).ok_or(NOT_REQUESTS)?;
        let line = split_request_line(target).filter(|_| !target.starts_with(['/', 'h']));
        let method = line.map(|line| line.0).or(self.get(Field::Method));
        // Vercel has -1, and CloudFront 000, for a request that no visitor got an answer to.
        let status = self.text(Field::Status).map(|status| read_number(status, false).unwrap_or(0.0) as u16);
        let is_http = method.is_some_and(|method| has_word_in_any_case(METHODS, method))
            || status.is_some_and(|status| (100..600).contains(&status));
        if !is_http && self.vendor().is_none() {
            return Err(NOT_REQUESTS);
        }

        let mut target = String::from(line.map_or(target, |line| line.1));
        if format == CLOUDFRONT {
            // CloudFront encodes the percent signs of a path once more.
            target = target.replace("%25", "%");
        }
        if let Some(query) = self.get(Field::Query).filter(|_| !target.contains('?')) {
            target.extend(["?", query.trim_start_matches('?')]);
        }
        Ok(Request {
            format,
            client: self.client().ok_or(NO_VISITOR)?,
            other_address: None,
            // JSON leaves out a header that was not sent.
            agent: Some(self.get(Field::Agent).map(decoded).unwrap_or_default()),
            time: self.time()?,
            method: method.unwrap_or("GET").to_ascii_uppercase(),
            target,
            status: status.unwrap_or(200),
            is_prefetch: self.get(Field::Prefetch).is_some()
                || self
                    .get(Field::Purpose)
                    .is_some_and(|purpose| says_prefetch(purpose) || purpose == "preview"),
        })
    }

    fn client(&self) -> Option<Client> {
        if self.names.is_given(Field::User) {
            return self.get(Field::User).map(|user| client([].into_iter(), user));
        }
        let [peer, named, header] =
            [Field::Peer, Field::Client, Field::Forwarded].map(|field| self.get(field));
        let header = header.map(decoded);
        // The two addresses differ only if the server was told which proxies to trust.
        let trusted = named.filter(|&named| peer.is_some_and(|peer| !is_same_address(peer, named)));
        let peer = peer.or(named).or(header.as_deref())?;
        let list = Some(peer).filter(|peer| peer.contains(','));
        Some(client([trusted, header.as_deref(), list].into_iter().flatten().flat_map(addresses), peer))
    }

    fn time(&self) -> Result<Option<f64>, &'static str> {
        let time = match (self.get(Field::Date), self.get(Field::Time)) {
            (Some(date), Some(clock)) if clock.find(':').is_some_and(|colon| colon <= 2) => {
                read_date(&format!("{date} {clock}"))
            }
            (_, None) if self.names.is_given(Field::Time) => None,
            (None, None) => return Ok(None),
            (date, time) => time.or(date).and_then(read_date),
        };
        time.map(Some).ok_or(MALFORMED)
    }
}

fn is_same_address(a: &str, b: &str) -> bool {
    a == b || ip_address(a) == ip_address(b)
}

/// The text of a string or a number. Of a list, such as a header's values, it is the strings with commas between.
pub fn text_of(json: &str) -> Cow<'_, str> {
    match json.as_bytes() {
        [b'"', ..] if !json.contains('\\') => json.trim_matches('"').into(),
        [b'"', ..] => serde_json::from_str::<String>(json).unwrap_or_default().into(),
        [b'[', ..] => serde_json::from_str::<Vec<String>>(json).unwrap_or_default().join(", ").into(),
        b"null" => "".into(),
        _ => json.into(),
    }
}

/// A header with its spaces restored. IIS writes `+` for them, and CloudFront `%20` or `%2520`.
fn decoded(header: &str) -> String {
    if header.contains(' ') {
        return header.into();
    }
    percent_decode_str(&header.replace('+', " ").replace("%25", "%")).decode_utf8_lossy().into()
}
