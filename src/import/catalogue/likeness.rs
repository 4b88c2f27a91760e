//! Judges from a table's name and header how much it is like a catalogue.

use super::shopify::Shopify;
use super::woocommerce::Layout;
use super::{HEADER_HELP, is_header, merchant, movielens, roles};
use crate::import::row::Columns;
use crate::import::table::{self, Header};
use crate::import::words::{has_word, match_key, words};
use crate::import::{Input, ReadOptions};

/// Words in the name of a file or a sheet that say that it is the catalogue.
const NAMES: &str = "product products item items catalog catalogue feed articles posts movies films books";
/// Words that say that it is something else, as in `order_items` or `product_categories`.
const OTHER_NAMES: &str =
    "order orders line categories reviews variants images tags old draft drafts archive backup";
/// Words that say that it lists people.
const PEOPLE_NAMES: &str = "customer customers clients contacts people staff team employees users members subscribers suppliers authors";
/// Columns that a list of items has and a list of people does not.
const ITEM_COLUMNS: &str = "item itemid productid movieid sku isbn gtin price genres";
/// The columns that a catalogue tends to have and other tables do not, each by its usual keys.
const TELLING_COLUMNS: [&str; 5] = [
    "url permalink link",
    "tags genres",
    "text body content description summary",
    "price",
    "image imagelink imageurl",
];
/// A table with one of these lists people, whose names must never be published as titles.
const PERSONAL_COLUMNS: &str = "email emailaddress customeremail phone telephone firstname lastname surname address \
    street postcode zip birthday password";
/// A table with one of these lists orders.
const ORDER_COLUMNS: &str = "lineitemname orderid ordernumber invoiceno";

/// How much a table is like a catalogue. The fields count in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    /// Whether it is in a format that only catalogues have.
    pub is_export: bool,
    /// Whether something shows that it lists items, and nothing that it lists people or orders.
    pub lists_items: bool,
    /// Whether it gives its rows titles, and they are not orders.
    pub has_titles: bool,
    has_fitting_name: bool,
    telling_columns: usize,
}

impl Likeness {
    /// `None` for an input that lacks the columns of a catalogue.
    pub fn of(input: &Input, options: &ReadOptions) -> Option<Self> {
        let name = words(input.name.rsplit('/').next().unwrap_or(&input.name));
        let has_any = |list| name.iter().any(|word| has_word(list, word));
        let has_fitting_name = has_any(NAMES) && !has_any(OTHER_NAMES);
        let export = Self {
            is_export: true,
            lists_items: true,
            has_titles: true,
            has_fitting_name,
            telling_columns: 0,
        };
        if movielens::separator(input).is_some() {
            return Some(export);
        }
        let fits = |columns: &Columns| is_header(columns, options);
        table::first_row(input, &Header::new(options, &fits, HEADER_HELP), |row| {
            let columns = row.columns;
            if Shopify::fits(columns) || Layout::of(row).is_some() || merchant::is_feed(columns) {
                return Some(export);
            }
            let has_orders = columns.find(ORDER_COLUMNS).is_some();
            let telling_columns = TELLING_COLUMNS.iter().filter(|keys| columns.find(keys).is_some()).count();
            // Beside `name`, a `title` may be that of a job.
            let has_evidence = has_fitting_name
                || columns.find(ITEM_COLUMNS).is_some()
                || !has_any(PEOPLE_NAMES)
                    && (telling_columns > 1
                        || columns.has_all("title")
                            && !columns.names.iter().any(|name| match_key(name).contains("name"))
                        || options.column("id").is_some_and(|name| match_key(name) != "id"));
            roles::has_id(columns, options).then(|| Self {
                is_export: false,
                // A directory of shops has addresses too, but also links and descriptions.
                lists_items: has_evidence
                    && !has_orders
                    && (columns.find(PERSONAL_COLUMNS).is_none() || telling_columns > 1),
                has_titles: !has_orders && roles::has_title(columns, options),
                has_fitting_name,
                telling_columns,
            })
        })?
    }
}
