//! Reads every column that can identify a row's visitor, so that the visitor floor never counts one person as
//! several. `sql/people.py` follows the same rules.

use std::borrow::Cow;

use super::requests::is_cdn;
use crate::dataset::personal::{has_email, phone_digits};
use crate::dataset::{DatasetBuilder, Link, canonical_user};
use crate::import::row::{Columns, Row};
use crate::import::words::{has_word, match_key, words};

/// Words for someone whose id belongs to one person, as in `customer_id`.
const PERSONS: &str = "user customer cust visitor member buyer subscriber shopper purchaser person patron reader \
    listener distinct anonymous userpseudo kunden cliente";
/// Words whose id may be shared, by a firm or an app for example, as in `account_id`.
const ACCOUNTS: &str = "account client contact guest profile device cookie login loyalty";
/// Further words that come before a person's name or street, as in `billing_name`.
const ADDRESSEES: &str =
    "account contact guest login billing shipping bill ship billto shipto recipient delivery";
const ID_ENDINGS: &str = "id no nr num number nummer uuid guid hash";
const CODE_ENDINGS: &str = "code key ref";
const NAME_ENDINGS: &str = "name fullname username nickname login address address1 addressline1 street";
/// Whole column names that hold an identifier which several people may share.
const SHARED_IDENTIFIERS: &str = "user customer visitor buyer member account client shopper purchaser subscriber uid fullname \
    address street fingerprint";
/// Words for a surname. First names are not used, since they would merge strangers.
const SURNAMES: &str = "lastname surname familyname nachname";
const IP_ADDRESSES: &str = "ip ipaddress ipaddr clientip remoteip userip visitorip customerip customeripaddress \
    browserip remoteaddr remoteaddress";
/// A column with one of these words is about someone other than the visitor, unless it also has one of
/// `BUYERS`.
const STAFF: &str = "seller vendor store merchant supplier staff agent support author owner sales employee \
    cashier warehouse sender from reply admin manager location branch server s";
const BUYERS: &str = "customer buyer shopper purchaser visitor member";
/// Values that identify nobody: placeholders for a missing value, and yes or no.
const PLACEHOLDERS: &str =
    "0 00 guest anonymous null none nan na n unknown undefined notset true false yes no";
/// Only this many final digits of a telephone number are compared, since the country code is optional.
const PHONE_DIGITS: usize = 9;

/// The kind of identifier that a column holds.
#[derive(Debug, Clone, Copy, PartialEq)]
enum IdentifierKind {
    Email,
    Phone,
    /// One person's id, such as a customer number.
    Id,
    IpAddress,
    /// Something that several people may share, such as a full name or an account.
    Shared,
    /// Any other column, which counts where it holds an e-mail address.
    Other,
}

/// Classifies a column by its name. `None` for one that is about someone other than the visitor.
fn kind_of(name: &str) -> Option<IdentifierKind> {
    let (whole, words) = (match_key(name), words(name));
    let has_any = |list: &str| words.iter().any(|word| has_word(list, word));
    if has_any(STAFF) && !has_any(BUYERS) || is_compound(&whole, STAFF, "email phone id name") {
        return None;
    }
    let contains = |words: &str| words.split_whitespace().any(|word| whole.contains(word));
    let is_phone_metadata = ["at", "date", "time", "id"].iter().any(|ending| whole.ends_with(ending));
    // `Store Customer ID` ends in a known name, but so does `Referring User ID`. A match on the last words
    // therefore gives only an identifier that may be shared.
    let mut endings = (0..words.len()).map(|first| words[first..].concat());
    Some(if contains("email") || whole == "mail" {
        IdentifierKind::Email
    } else if contains("phone mobile telefon") && !is_phone_metadata || whole == "tel" {
        IdentifierKind::Phone
    } else if is_compound(&whole, PERSONS, ID_ENDINGS) {
        IdentifierKind::Id
    } else if endings.clone().any(|ending| has_word(IP_ADDRESSES, &ending)) {
        IdentifierKind::IpAddress
    } else if has_word(SHARED_IDENTIFIERS, &whole)
        || contains(SURNAMES)
        || endings.any(|ending| is_shared_identifier(&ending))
    {
        IdentifierKind::Shared
    } else {
        IdentifierKind::Other
    })
}

/// Whether `key` is a word of `starts` followed by a word of `endings`.
fn is_compound(key: &str, starts: &str, endings: &str) -> bool {
    starts.split_whitespace().filter_map(|start| key.strip_prefix(start)).any(|rest| has_word(endings, rest))
}

fn is_shared_identifier(key: &str) -> bool {
    let has_number = |starts| is_compound(key, starts, ID_ENDINGS) || is_compound(key, starts, CODE_ENDINGS);
    let has_name = |starts| is_compound(key, starts, NAME_ENDINGS);
    has_number(PERSONS) || has_number(ACCOUNTS) || has_name(PERSONS) || has_name(ADDRESSEES)
}

/// Whether a header has a column that identifies visitors.
pub fn has_identity(columns: &Columns) -> bool {
    columns.names.iter().any(|name| kind_of(name).is_some_and(|kind| kind != IdentifierKind::Other))
}

/// The columns that can identify a row's visitor.
#[derive(Default)]
pub struct IdentityColumns {
    /// The column of the role `user`, and whether it holds telephone numbers.
    user: Option<(usize, bool)>,
    /// The other columns, each with its kind, position and key.
    others: Vec<(IdentifierKind, usize, String)>,
}

impl IdentityColumns {
    /// `unassigned` gives the positions of the columns that have no role.
    pub fn new(columns: &Columns, user: Option<usize>, unassigned: impl Iterator<Item = usize>) -> Self {
        let key_at = |position: usize| match_key(&columns.names[position]);
        let user =
            user.map(|position| (position, kind_of(&columns.names[position]) == Some(IdentifierKind::Phone)));
        let others = unassigned
            .filter_map(|position| Some((kind_of(&columns.names[position])?, position, key_at(position))));
        Self { user, others: others.collect() }
    }

    /// Returns the row's best identifier as its user, and links the others to it in `builder`.
    pub fn read<'a>(
        &self,
        row: &Row<'a>,
        session: Option<&str>,
        builder: &mut DatasetBuilder,
    ) -> Option<Cow<'a, str>> {
        let given = self.user.and_then(|(position, is_phone)| {
            let cell = row.at(Some(position))?;
            Some(is_phone.then(|| phone(cell)).flatten().unwrap_or(merge_cdn_addresses(cell)))
        });
        let in_column = |(kind, position, key): &(IdentifierKind, usize, String)| {
            identifier(*kind, key, row.at(Some(*position))?)
        };
        let mut identifiers: Vec<(Cow<str>, Link)> = self.others.iter().filter_map(in_column).collect();
        if identifiers.is_empty() {
            // A placeholder such as `guest` or `0` stays the user, so all such rows count as one visitor.
            return given;
        }
        identifiers.splice(..0, given.filter(|user| !is_placeholder(user)).map(|user| (user, Link::Same)));
        if identifiers.iter().any(|(_, link)| *link == Link::Shared) {
            // An IP address may change within a session, so the session links the addresses.
            identifiers
                .extend(session.map(|session| (format!("session\u{1f}{session}").into(), Link::Shared)));
        }
        let (user, user_link) =
            identifiers.remove(identifiers.iter().position(|(_, link)| *link == Link::Same).unwrap_or(0));
        for (other, link) in identifiers {
            builder.link_user(&user, &other, if user_link == Link::Same { link } else { Link::Same });
        }
        Some(user)
    }
}

/// Maps all of a CDN's addresses to one identifier, since one person comes through many of them.
fn merge_cdn_addresses(cell: &str) -> Cow<'_, str> {
    if is_cdn(cell) { "cdn\u{1f}".into() } else { cell.into() }
}

fn is_placeholder(cell: &str) -> bool {
    let key = match_key(cell);
    key.is_empty() || has_word(PLACEHOLDERS, &key)
}

/// One identifier for all spellings of a telephone number.
fn phone(cell: &str) -> Option<Cow<'static, str>> {
    let digits = phone_digits(cell).filter(|digits| digits.bytes().any(|digit| digit != b'0'))?;
    Some(format!("phone\u{1f}{}", &digits[digits.len().saturating_sub(PHONE_DIGITS)..]).into())
}

/// The identifier in a cell, if it holds one, and whether that belongs to one person. Numbers and names are
/// prefixed with the column's key, so that customer 7 is not member 7.
fn identifier<'a>(kind: IdentifierKind, column: &str, cell: &'a str) -> Option<(Cow<'a, str>, Link)> {
    let is_hash = || cell.len() >= 32 && cell.bytes().all(|byte| byte.is_ascii_hexdigit());
    let of_column = |value: String| format!("{column}\u{1f}{value}").into();
    match kind {
        IdentifierKind::Other => (cell.contains('@') && !cell.contains([' ', '/']) && has_email(cell))
            .then_some((cell.into(), Link::Shared)),
        _ if is_placeholder(cell) => None,
        IdentifierKind::Email if is_hash() => Some((cell.into(), Link::Same)),
        _ if cell.contains('@') => Some((cell.into(), Link::Same)),
        IdentifierKind::Email => None,
        IdentifierKind::Phone => Some((phone(cell)?, Link::Same)),
        IdentifierKind::Id if canonical_user(cell).bytes().all(|byte| byte.is_ascii_digit()) => {
            Some((of_column(canonical_user(cell).into()), Link::Same))
        }
        IdentifierKind::Id => Some((cell.into(), Link::Same)),
        IdentifierKind::IpAddress => Some((merge_cdn_addresses(cell), Link::Shared)),
        IdentifierKind::Shared => Some((of_column(match_key(cell)), Link::Shared)),
    }
}
