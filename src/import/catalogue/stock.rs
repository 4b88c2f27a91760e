//! Reads from the columns of a plain table whether an item is sold out.

use super::status::flag;
use crate::import::offer::is_sold_out;
use crate::import::read_number;
use crate::import::row::{Columns, Row};

/// Columns that say yes, a word such as `in stock`, or a number above 0 for an item that can be bought.
const IN_STOCK: &str = "instock isinstock available isavailable availableforsale availability stockstatus \
    inventorystatus offersavailability verfügbarkeit disponibilité disponibilidad disponibilidade disponibilità \
    beschikbaarheid";
/// Columns that say yes for one that cannot.
const SOLD_OUT: &str = "soldout issoldout outofstock isoutofstock discontinued";
/// Columns that count what is left.
const QUANTITY: &str = "stock stockquantity stockqty stocklevel stockcount currentstocklevel inventory \
    inventoryquantity inventoryqty inventorycount quantityinstock qtyinstock unitsinstock quantityavailable \
    availablequantity variantinventoryqty quantity qty lagerbestand bestand voorraad existencias estoque";
/// Columns that say yes if orders are taken with nothing left.
const BACKORDERS: &str = "backorder backorders backordersallowed allowbackorder allowbackorders inventorypolicy variantinventorypolicy preorder";
/// Columns that say no if the quantity is not kept up.
const TRACKED: &str = "trackinventory trackquantity trackstock managestock";

/// The positions of the columns that tell of the stock.
pub struct StockColumns {
    in_stock: Vec<usize>,
    sold_out: Vec<usize>,
    status: Option<usize>,
    quantity: Option<usize>,
    backorders: Option<usize>,
    tracked: Option<usize>,
    /// Shopify leaves this column empty if the quantity is not kept up.
    tracker: Option<usize>,
}

impl StockColumns {
    pub fn new(columns: &Columns) -> Self {
        let all = |keys: &str| keys.split_whitespace().filter_map(|key| columns.find(key)).collect();
        Self {
            in_stock: all(IN_STOCK),
            sold_out: all(SOLD_OUT),
            status: columns.find("status"),
            quantity: columns.find(QUANTITY),
            backorders: columns.find(BACKORDERS),
            tracked: columns.find(TRACKED),
            tracker: columns.find("variantinventorytracker"),
        }
    }

    /// What a row says outright comes before its quantity.
    pub fn is_sold_out(&self, row: &Row) -> Option<bool> {
        let cell = |&position: &usize| row.at(Some(position));
        let is_none_left = |cell: &str| {
            let count = read_number(cell.trim_start_matches('\''), row.has_decimal_commas);
            count.map(|count| count <= 0.0).or_else(|| is_sold_out(cell)).or_else(|| Some(!flag(cell)?))
        };
        let stated = self.in_stock.iter().filter_map(cell).filter_map(is_none_left).max();
        // `discontinued: no` and `status: available` do not say that any is left.
        let is_marked = self
            .sold_out
            .iter()
            .filter_map(cell)
            .any(|cell| flag(cell).or_else(|| is_sold_out(cell)) == Some(true))
            || row.at(self.status).and_then(is_sold_out) == Some(true);
        let counted = || {
            let takes_backorders = |cell: &str| flag(cell).unwrap_or(matches!(cell, "notify" | "continue"));
            let is_unlimited = row.at(self.backorders).is_some_and(takes_backorders)
                || row.at(self.tracked).and_then(flag) == Some(false)
                || self.tracker.is_some() && row.at(self.tracker).is_none();
            Some(is_none_left(row.at(self.quantity)?)? && !is_unlimited)
        };
        if is_marked { Some(true) } else { stated.or_else(counted) }
    }
}
