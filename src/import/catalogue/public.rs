//! The columns that are known to be public, because the page of a product or an article ordinarily shows
//! them. docs/catalogues.md lists them.

use super::merchant::has_sales;
use crate::import::row::Columns;
use crate::import::words::{has_word, match_key};

const PUBLIC: [&str; 8] = [
    "category categories subcategory section collection collections series topic topics tag genre genres class \
     type kind format producttype googleproductcategory cuisine course diet level difficulty version",
    "brand brands brandname manufacturer author authors authorname artist album director cast actors studio \
     publisher",
    "subtitle excerpt image images imageurl imagelink imagesrc imagealt thumbnail cover picture pictureurl photo \
     poster",
    "price regularprice saleprice currency sale onsale instock soldout available availability condition featured",
    "color colour colors colours size sizes material pattern style gender agegroup weight width height length",
    "date year added dateadded updated updatedat released releasedate releaseyear availabilitydate",
    "minutes duration runtime readingtime pages servings season episode rating",
    "lang language locale country",
];
const PUBLICATION_DATES: &str = "published publishedat publishedon publishat publishdate publisheddate datepublished publicationdate pubdate \
    publishon livedate golive golivedate launchdate embargountil embargodate";

/// Whether the column with this key is published by default.
pub fn is_public(key: &str, columns: &Columns) -> bool {
    // A product feed lists a sale price before the sale starts, so it is published only while it applies.
    let is_planned = key == "saleprice" && has_sales(columns);
    is_schedule(key) || !is_planned && PUBLIC.iter().any(|keys| has_word(keys, key))
}

/// Whether the column with this key says from when or until when an item is shown.
pub fn is_schedule(key: &str) -> bool {
    matches!(key, "availablefrom" | "availableuntil") || has_word(PUBLICATION_DATES, key)
}

/// Whether a date in this attribute is the one on which the item is published.
pub fn is_publication_date(name: &str) -> bool {
    has_word(PUBLICATION_DATES, &match_key(name))
}
