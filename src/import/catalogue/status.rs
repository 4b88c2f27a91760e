//! Finds the rows that are drafts, or are otherwise not known to be public.
//!
//! The name of a column decides how strictly its cells are judged: see [`ColumnKind`].

use std::collections::{BTreeSet, HashMap, HashSet};

use super::attributes::has_year;
use crate::dataset::text::compatible;
use crate::import::row::Row;
use crate::import::words::{has_word, match_key, words};
use crate::import::{quoted, read_number};

/// Columns that hold a publication status, such as `draft` or `active`.
const STATUS_COLUMNS: &str = "status poststatus pagestatus productstatus itemstatus listingstatus publishstatus \
    publishedstatus publicationstatus publishingstatus publishstate publicationstate statut visibility \
    catalogvisibility visibilityincatalog privacy sichtbarkeit visibilité visibilidad visibilidade visibilità \
    zichtbaarheid";
/// Columns that are true or hold a date in a public row.
const PUBLISHED_COLUMNS: &str = "published publicado veröffentlicht publié pubblicato gepubliceerd opublikowano \
    opublikowany publicerad publisert udgivet julkaistu publikováno опубликован опубликовано 公開済み 已发布";
/// Columns that are true in a public row.
const SHOWN_COLUMNS: &str = "publish publishedononlinestore productonline public visible active enabled listed aktiv \
    actif activo ativo attivo actief sichtbar";
/// Columns that are false or empty in a public row.
const HIDDEN_COLUMNS: &str = "draft private hidden hide archived archive unlisted unpublished deleted trashed trash \
    pending disabled inactive noindex confidential embargoed protected passwordprotected password postpassword \
    deletedat archivedat trashedat entwurf brouillon borrador rascunho bozza privat privé privado";
/// The `AMBIGUOUS_` columns may be about something else, such as the state in an address or a kind of
/// display.
const AMBIGUOUS_ENDINGS: [&str; 8] =
    ["status", "state", "stage", "visibility", "access", "estado", "stato", "état"];
const AMBIGUOUS_SHOWN_COLUMNS: &str = "live online show display showonsite showonwebsite approved";
const AMBIGUOUS_HIDDEN_COLUMNS: &str = "internal secret exclude excluded";

/// Words that are ignored in a column's name, as in `Product Visible?` or `Active (0/1)`.
const FILLERS: &str = "product item page post listing record is flag on in from the site website web store shop \
    storefront frontend catalog catalogue online 0 1 y n yes no";

const YES: &str = "true t yes y x on checked ja oui sí si sì sim wahr vrai verdadero verdadeiro vero waar";
const NO: &str = "false f no n off unchecked nein non não nee falsch faux falso onwaar";
const NO_VALUE: &str = "null none nil na 00000000 00000000000000";
/// The statuses of a public row.
const PUBLIC: &str = "published publish public active live visible online enabled listed released approved available \
    instock outofstock soldout preorder backorder forsale onsale catalog search catalogsearch both everywhere lowstock sale \
    publicado publicada público activo ativo veröffentlicht öffentlich aktiv sichtbar publié actif pubblicato attivo \
    gepubliceerd actief";
/// Values that withhold a row, even in a column whose name suggests no status.
const DRAFT: &str = "draft autodraft unpublished archived trashed entwurf brouillon borrador rascunho bozza";
/// Further values that withhold a row, in a column that may be a status.
const PRIVATE: &str = "private hidden unlisted trash deleted archive pending pendingreview review inreview scheduled \
    future embargo embargoed inactive disabled offline internal confidential secret restricted members membersonly \
    password protected passwordprotected wip notpublished unavailable privat privé privado privato oculto archivado archiviert \
    archivé inactivo inaktiv";

/// How a column's cells decide whether a row is public.
#[derive(Clone, Copy, PartialEq)]
enum ColumnKind {
    /// The row is withheld unless the cell says yes or is a public status.
    Status,
    /// Like `Status`, but a date also makes the row public.
    Published,
    /// The date of publication. Once any row has one, a row without it is withheld unless another column
    /// makes it public.
    PublishedAt,
    /// The row is withheld unless the cell says no or is empty.
    Hidden,
    /// The row is withheld if the cell is a draft's status or a private one.
    AmbiguousStatus,
    /// The row is withheld if the cell says no.
    AmbiguousShown,
    /// The row is withheld if the cell says yes.
    AmbiguousHidden,
    /// The row is withheld if the cell is a draft's status.
    Other,
}

/// A column that can withhold a row.
pub struct Column {
    position: usize,
    kind: ColumnKind,
}

impl Column {
    /// Classifies a column by its name. `is_status` is set where the reader of a shop's export knows it to be
    /// a status. The result is `None` for a published attribute whose name suggests no status.
    pub fn new(position: usize, name: &str, is_status: bool, is_attribute: bool) -> Option<Self> {
        let whole = unicode_key(name);
        // JSON often nests its fields under a key such as `data` or `attributes`.
        let last = unicode_key(name.rsplit('.').next().unwrap_or(name));
        let mut stripped = words(name);
        stripped.retain(|word| !has_word(FILLERS, word));
        let stripped = stripped.concat();
        let is_flag_in = |words, key: &str| {
            has_word(words, key)
                || ["is", "has"]
                    .iter()
                    .any(|verb| key.strip_prefix(verb).is_some_and(|key| has_word(words, key)))
        };
        let kind = match whole.as_str() {
            key if is_status || has_word(STATUS_COLUMNS, key) || is_flag_in(SHOWN_COLUMNS, key) => {
                ColumnKind::Status
            }
            key if is_flag_in(PUBLISHED_COLUMNS, key) => ColumnKind::Published,
            "publishedat" | "publishedon" | "publishat" | "publishon" => ColumnKind::PublishedAt,
            key if is_flag_in(HIDDEN_COLUMNS, key) => ColumnKind::Hidden,
            key if AMBIGUOUS_ENDINGS.iter().any(|ending| key.ends_with(ending)) => {
                ColumnKind::AmbiguousStatus
            }
            key if is_flag_in(AMBIGUOUS_SHOWN_COLUMNS, key) || is_flag_in(PUBLISHED_COLUMNS, &last) => {
                ColumnKind::AmbiguousShown
            }
            key if is_flag_in(AMBIGUOUS_HIDDEN_COLUMNS, key) || is_flag_in(HIDDEN_COLUMNS, &last) => {
                ColumnKind::AmbiguousHidden
            }
            _ if [SHOWN_COLUMNS, PUBLISHED_COLUMNS, AMBIGUOUS_SHOWN_COLUMNS]
                .iter()
                .any(|words| has_word(words, &stripped)) =>
            {
                ColumnKind::AmbiguousShown
            }
            _ if has_word(HIDDEN_COLUMNS, &stripped) || has_word(AMBIGUOUS_HIDDEN_COLUMNS, &stripped) => {
                ColumnKind::AmbiguousHidden
            }
            _ if is_attribute => return None,
            _ => ColumnKind::Other,
        };
        Some(Self { position, kind })
    }

    /// Whether a cell makes its row public or withholds it. `None` if it does neither.
    fn is_public(&self, cell: &str) -> Option<bool> {
        // This skips long text quickly. No word in the lists is longer.
        if self.kind == ColumnKind::Other && cell.len() > 20 {
            return None;
        }
        let word = unicode_key(cell);
        let flag = if self.kind == ColumnKind::Other { None } else { flag(cell) };
        // A cell that stands for no value also says that the row is not marked.
        let is_no = flag == Some(false) || has_word(NO_VALUE, &word) || cell == "-";
        let is_yes = flag == Some(true);
        let is_date =
            has_year(cell) && !cell.starts_with("0000") || cell.parse().is_ok_and(|number: f64| number > 1e4);
        match self.kind {
            ColumnKind::Status => Some(is_yes || has_word(PUBLIC, &word)),
            ColumnKind::Published => Some(is_yes || is_date || has_word(PUBLIC, &word)),
            ColumnKind::PublishedAt => Some(!is_no),
            ColumnKind::Hidden => (!is_no).then_some(false),
            ColumnKind::AmbiguousStatus => {
                (has_word(DRAFT, &word) || has_word(PRIVATE, &word)).then_some(false)
            }
            ColumnKind::AmbiguousShown => is_no.then_some(false),
            ColumnKind::AmbiguousHidden => is_yes.then_some(false),
            ColumnKind::Other => has_word(DRAFT, &word).then_some(false),
        }
    }
}

/// Collects what the status columns of a file say about each item.
#[derive(Default)]
pub struct Statuses {
    /// For each item that a cell withholds, the reason.
    reasons: HashMap<String, String>,
    /// For each item, the status columns that are empty in its row.
    blanks: HashMap<String, Vec<String>>,
    /// The status columns that call some row public. An empty cell withholds its row only in these, since
    /// other columns mark just the exceptions.
    columns_with_public_rows: BTreeSet<String>,
    /// The name of the `PublishedAt` column, once a row has a date in it. A JSON draft has no cell for its
    /// `null`, so `blanks` cannot record it.
    published_at_column: Option<String>,
    /// The items that some cell makes public.
    public: HashSet<String>,
}

impl Statuses {
    pub fn read(&mut self, id: &str, columns: &[Column], row: &Row) {
        for column in columns {
            let name = row.name(Some(column.position));
            let Some(cell) = row.at(Some(column.position)) else {
                if matches!(column.kind, ColumnKind::Status | ColumnKind::Published) {
                    self.blanks.entry(id.into()).or_default().push(name.into());
                }
                continue;
            };
            match column.is_public(cell) {
                Some(true) => {
                    self.public.insert(id.into());
                    if column.kind == ColumnKind::PublishedAt {
                        self.published_at_column.get_or_insert_with(|| name.into());
                    } else if !self.columns_with_public_rows.contains(name) {
                        self.columns_with_public_rows.insert(name.into());
                    }
                }
                // The reason does not quote the cell, which may be a password.
                Some(false) if column.kind == ColumnKind::Hidden => {
                    _ = self.reasons.insert(id.into(), format!("`{name}` is set"))
                }
                Some(false) => {
                    _ = self
                        .reasons
                        .entry(id.into())
                        .or_insert_with(|| format!("`{name}` is {}", quoted(cell)))
                }
                None => {}
            }
        }
    }

    /// Why an item is withheld, if it is. Call it once all rows are read.
    pub fn reason_to_withhold(&self, id: &str) -> Option<String> {
        let blank = self
            .blanks
            .get(id)
            .into_iter()
            .flatten()
            .find(|name| self.columns_with_public_rows.contains(*name));
        let blank = blank.or(self.published_at_column.as_ref().filter(|_| !self.public.contains(id)));
        self.reasons.get(id).cloned().or_else(|| Some(format!("`{}` is empty", blank?)))
    }
}

/// Whether a cell says yes or no, if it says either.
pub fn flag(cell: &str) -> Option<bool> {
    // WooCommerce's draft is -1, and a float column's 1 is 1.0.
    if cell.contains(char::is_numeric) {
        let number = read_number(cell.trim_start_matches('\''), true)?;
        return (number == 0.0 || number == 1.0).then_some(number == 1.0);
    }
    let word = unicode_key(cell);
    let is_yes = has_word(YES, &word) || matches!(cell, "✓" | "✔");
    (is_yes || has_word(NO, &word)).then_some(is_yes)
}

/// A [`match_key`] that also ignores how accents are encoded, and the width of letters.
pub fn unicode_key(text: &str) -> String {
    match_key(&compatible(text))
}
