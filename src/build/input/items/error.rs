//! Why a site and a catalogue give no list of items.

/// A fault of the site or the catalogue as a whole, or of a key that says which items to publish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ItemsError {
    #[error("--{key} has no effect without {needs}; remove it")]
    Unread { key: &'static str, needs: &'static str },
    #[error("--{key} `{glob}` matches no {what}{}", suggestion(nearest.as_deref()))]
    Unmatched { key: &'static str, glob: String, what: &'static str, nearest: Option<String> },
    #[error("--attribute `{name}` is no column of {file}{}", suggestion(nearest.as_deref()))]
    NoAttribute { name: String, file: String, nearest: Option<String> },
    #[error(
        "no table in {input} looks like a catalogue, of those such as {tables}; name the column of its ids \
         with --item-column id=NAME. If that is `id`, name the file itself, or call its sheet `products`"
    )]
    NoCatalogue { input: String, tables: String },
    #[error(
        "several tables in {input} could be the catalogue: {tables}. Name one file, or hide or remove the \
         other sheets"
    )]
    SeveralCatalogues { input: String, tables: String },
    #[error(
        "{file} seems to be a log or a table of events; pass it with --events. If it is a catalogue, name the \
         column of its ids with --item-column id=NAME"
    )]
    Events { file: String },
    #[error("`{name}` of `{item}` is {found}, which is no date; write it as 2027-03-01, or leave it empty")]
    Undated { name: String, item: String, found: String },
    #[error("{site} has no HTML page to recommend{skipped}; give the folder that your site generator wrote")]
    NoPages { site: String, skipped: String },
    #[error(
        "{site} has no page to recommend, since robots.txt disallows them{skipped}. If that is only meant for \
         search engines, as on a preview deploy, add the lines `User-agent: hushrec` and `Allow: /` to it"
    )]
    Disallowed { site: String, skipped: String },
    #[error(
        "{site} has no page to recommend, since _headers marks them noindex{skipped}. If that is only meant \
         for search engines, as on a preview deploy, add `X-Robots-Tag: hushrec: index` to the rule. If the \
         rule is for another host, give the site's own with --base"
    )]
    Noindex { site: String, skipped: String },
    #[error(
        "{input} lists no item that may be published{left_out}. A row needs a status such as `published`, \
         and an item whose date is yet to come needs a later build"
    )]
    NothingPublic { input: String, left_out: String },
}

impl ItemsError {
    /// The key of the configuration that is at fault.
    pub fn key(&self) -> Option<&'static str> {
        match self {
            Self::Unread { key, .. } | Self::Unmatched { key, .. } => Some(key),
            Self::NoAttribute { .. } => Some("attribute"),
            _ => None,
        }
    }
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map_or("; remove it".into(), |name| format!("; did you mean `{name}`?"))
}
