//! What the owner should know of work that succeeded.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::words::{agreeing, counted};
use crate::dataset::VIEWS_FLOOR_FACTOR;
use crate::train::DEFAULT_ALGORITHM;

/// A message names at most this many types of event.
const NAMED_TYPES: usize = 10;
/// A message names at most this many files.
const NAMED_FILES: usize = 30;

/// As text, it is the line that the command prints, such as `warning: …` or `note: …`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// No item has as many visitors as the floor asks for.
    NothingLearnt {
        min_visitors: u32,
    },
    /// There are many visits but few visitors, as when a log has only a proxy's address.
    FewVisitors,
    /// Totals of short periods were left out, since each is below the floor.
    SmallTotals {
        items: usize,
        min_visitors: u32,
    },
    /// The same for the totals of steps between so many pairs of pages.
    SmallSteps {
        pairs: usize,
        min_visitors: u32,
    },
    /// Totals of steps were read, but no pair of items passes the floor.
    NoSteps {
        min_visitors: u32,
    },
    /// No URL in the totals of steps is on the site's host, or nothing says which host that is.
    NoOwnHost(Option<String>),
    /// This algorithm does not read the totals of steps.
    UnreadSteps(&'static str),
    /// Differential privacy has left out the totals.
    TotalsWithNoise,
    UnweightedTypes(Vec<String>),
    /// Some items have a publication date that is yet to come.
    Upcoming {
        items: usize,
        first_date: String,
    },
    /// So many items are sold out that the stock was probably misread.
    MostlySoldOut {
        sold_out: usize,
        items: usize,
    },
    /// Most of a site's pages are skipped or have no text, for `reasons` that a sound site does not have.
    FewPages {
        with_text: usize,
        pages: usize,
        reasons: String,
    },
    /// Some pages are not UTF-8, and name no encoding.
    UndecodablePages {
        pages: usize,
        example: String,
    },
    /// A remark of one of the readers.
    Reading(&'static str),
    /// These files, members of an archive or sheets were not read, since others hold the data.
    PassedOver(Vec<String>),
    UnusedPublishPaths,
    /// The options for every list name an id that no item has.
    UnknownInQuery(String),
    UnknownInLists {
        id: String,
        nearest: String,
    },
    /// `hushrec.deny` names an id that no item has.
    UnknownDenied(String),
    /// `kept` says in words how much of the lists the shards keep.
    LossyShards {
        kept: String,
        whole_bytes: usize,
    },
    LargeModel,
    /// The selector of `--inject` matches on no page that is an item.
    UnmatchedSelector(String),
    /// Pages such as this one got an element that their framework did not render.
    HydratedPages(String),
    /// Pages that were rewritten have compressed copies, such as this one.
    StaleCopies(String),
    UntunedHybrid,
    /// Test cases name ids that match no item. `example` is one that is safe to quote.
    UnknownInCases {
        ids: usize,
        example: Option<String>,
    },
    /// An id to take off the list of denied items was not on it.
    NotDenied(String),
    /// An item is no longer denied, but the published model lacks its title.
    StillWithheld(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It may well be what the owner wants.
    Note,
    /// The lists are probably worse than they could be.
    Warning,
}

impl Warning {
    /// The note that these inputs were not read, if there are any.
    pub fn passed_over(names: &[String]) -> Option<Self> {
        (!names.is_empty()).then(|| Self::PassedOver(names.into()))
    }

    pub fn level(&self) -> Level {
        match self {
            Self::NothingLearnt { .. }
            | Self::NoSteps { .. }
            | Self::NoOwnHost(_)
            | Self::UnreadSteps(_)
            | Self::TotalsWithNoise
            | Self::MostlySoldOut { .. }
            | Self::FewPages { .. }
            | Self::UndecodablePages { .. }
            | Self::UnknownInQuery(_)
            | Self::UnknownInLists { .. }
            | Self::UnknownDenied(_)
            | Self::LossyShards { .. }
            | Self::UnmatchedSelector(_)
            | Self::HydratedPages(_)
            | Self::StaleCopies(_)
            | Self::LargeModel => Level::Warning,
            _ => Level::Note,
        }
    }

    /// A name that programs can match on, since messages may change.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NothingLearnt { .. } => "nothing-learnt",
            Self::FewVisitors => "few-visitors",
            Self::SmallTotals { .. } => "small-totals",
            Self::SmallSteps { .. } => "small-steps",
            Self::NoSteps { .. } => "no-steps",
            Self::NoOwnHost(_) => "no-own-host",
            Self::UnreadSteps(_) => "unread-steps",
            Self::TotalsWithNoise => "totals-with-noise",
            Self::UnweightedTypes(_) => "unweighted-types",
            Self::Upcoming { .. } => "upcoming",
            Self::MostlySoldOut { .. } => "mostly-sold-out",
            Self::FewPages { .. } => "few-pages",
            Self::UndecodablePages { .. } => "undecodable-pages",
            Self::Reading(_) => "reading",
            Self::PassedOver(_) => "passed-over",
            Self::UnusedPublishPaths => "unused-publish-paths",
            Self::UnknownInQuery(_) => "unknown-in-query",
            Self::UnknownInLists { .. } => "unknown-in-lists",
            Self::UnknownDenied(_) => "unknown-denied",
            Self::LossyShards { .. } => "lossy-shards",
            Self::LargeModel => "large-model",
            Self::UnmatchedSelector(_) => "unmatched-selector",
            Self::HydratedPages(_) => "hydrated-pages",
            Self::StaleCopies(_) => "stale-copies",
            Self::UntunedHybrid => "untuned-hybrid",
            Self::UnknownInCases { .. } => "unknown-in-cases",
            Self::NotDenied(_) => "not-denied",
            Self::StillWithheld(_) => "still-withheld",
        }
    }

    pub fn message(&self) -> String {
        match self {
            Self::NothingLearnt { min_visitors } => format!(
                "no item interests {} yet, so the model has learnt nothing from the events. \
                 If they are public, lower --min-visitors",
                counted(*min_visitors as usize, "distinct visitor")
            ),
            Self::FewVisitors => {
                "rows that share an address, an e-mail address or a telephone number count as one visitor. \
                 Behind a proxy, log the forwarded-for field; in a table, --column user=NAME reads that column alone"
                    .into()
            }
            Self::SmallTotals { items, min_visitors } => format!(
                "for {}, totals of fewer than {min_visitors} visitors are left out, since the visitors of different \
                 days may be one person. Export one total for each page over a longer period, or single page views",
                counted(*items, "page")
            ),
            Self::SmallSteps { pairs, min_visitors } => format!(
                "for {} of pages, totals of fewer than {min_visitors} visitors are left out, since the visitors of \
                 different rows may be one person. Export one total for each step over a longer period",
                counted(*pairs, "pair")
            ),
            Self::NoSteps { min_visitors } => format!(
                "no step from one item to another has {} or {} views yet, so the totals do not show what is read \
                 together. Give those of a longer period, with the whole address of each previous page",
                counted(*min_visitors as usize, "visitor"),
                u64::from(*min_visitors) * u64::from(VIEWS_FLOOR_FACTOR)
            ),
            Self::NoOwnHost(host) => format!(
                "{}, so they all count as other sites. If some are yours, give your site's address, as in \
                 --base https://example.org/",
                match host {
                    Some(host) => format!("no URL in the steps is a page of this site on {host}"),
                    None => "nothing says which of the hosts in the steps is this site's".into(),
                }
            ),
            Self::UnreadSteps(algorithm) => format!(
                "`{algorithm}` does not learn what is read together from totals of steps; `{DEFAULT_ALGORITHM}` does"
            ),
            Self::TotalsWithNoise => {
                "the totals of pages and of steps are left out, since --epsilon needs each visitor's own events".into()
            }
            Self::UnweightedTypes(types) => {
                let named = types[..types.len().min(NAMED_TYPES)].join(", ");
                format!("these types count as views until you give them a --weight: {named}")
            }
            Self::Upcoming { items, first_date } => format!(
                "{} not available yet, and will appear only after a new build; the first is due on {first_date}",
                agreeing(*items, "item is", "items are")
            ),
            Self::MostlySoldOut { sold_out, items } => format!(
                "{sold_out} of {items} items are sold out, so lists will be short or empty. \
                 If the shop does not keep its stock up to date, remove that column from the catalogue"
            ),
            Self::FewPages { with_text, pages, reasons } => format!(
                "most pages are skipped or have no text, so only {with_text} of {pages} can be compared{reasons}. \
                 If scripts draw the text, prerender the pages or pass --items. If the wrong part is read, mark the \
                 text with data-hushrec-body"
            ),
            Self::UndecodablePages { pages, example } => format!(
                "{} not UTF-8 and no encoding is declared, so letters are lost, as in {example}; add <meta charset>, \
                 or name the encoding, as in --encoding windows-1252",
                agreeing(*pages, "page is", "pages are")
            ),
            Self::Reading(remark) => (*remark).into(),
            Self::PassedOver(names) => {
                let (named, rest) = names.split_at(names.len().min(NAMED_FILES));
                let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                format!("passed over {}{more}", named.join(", "))
            }
            Self::UnusedPublishPaths => {
                "--publish-paths has no effect, because the site or the catalogue says what is published".into()
            }
            Self::UnknownInQuery(id) => format!("the options for every list name `{id}`, which is no item"),
            Self::UnknownInLists { id, nearest } => format!("--lists names `{id}`, which is no item; remove it, or did you mean `{nearest}`?"),
            Self::UnknownDenied(id) => {
                format!("the denied `{id}` is no item; if it is gone for good, run `hushrec deny --remove`")
            }
            Self::LossyShards { kept, whole_bytes } => format!(
                "shards keep only {kept}; --layout single keeps all, at {:.0} kB a page",
                *whole_bytes as f64 / 1000.0
            ),
            Self::LargeModel => "the model is above 25 MiB, which some hosts refuse; set a --budget".into(),
            Self::UnmatchedSelector(selector) => format!(
                "no page got a list, since `{selector}` matches on none that is an item; correct the selector, or give \
                 --inject none"
            ),
            Self::HydratedPages(example) => format!(
                "a framework draws pages such as {example} again in the browser, and will remove their lists. Use \
                 hushrec's plugin for it, or the component of hushrec/react, or render a <hush-rec> in your layout"
            ),
            Self::StaleCopies(example) => {
                format!("compressed copies such as {example} lack the lists; compress the pages after this command")
            }
            Self::UntunedHybrid => {
                "--tune leaves a hybrid as it is; name its members in --algorithm to tune them".into()
            }
            Self::UnknownInCases { ids, example } => format!(
                "{} no item{}",
                agreeing(*ids, "id of the cases matches", "ids of the cases match"),
                example.as_ref().map_or(String::new(), |id| format!(", such as {id}"))
            ),
            Self::NotDenied(id) => format!("`{id}` was not on the list"),
            Self::StillWithheld(id) => {
                format!("`{id}` comes back with the next build, as this one lacks its title")
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.level() == Level::Note { "note" } else { "warning" };
        write!(out, "{level}: {}", self.message())
    }
}

/// As `{ code, level, message }`.
impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Warning", 3)?;
        fields.serialize_field("code", self.code())?;
        fields.serialize_field("level", &self.level())?;
        fields.serialize_field("message", &self.message())?;
        fields.end()
    }
}
