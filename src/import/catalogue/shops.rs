//! The product exports of Shopify and WooCommerce. They hold costs and stock too, so only the fields
//! that a shop shows anyway are taken.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Products, check_size};
use crate::data::{Attribute, Card, Item};
use crate::import::limits::NAME_BYTES;
use crate::import::numbers::read_number;
use crate::import::row::{Columns, Row};
use crate::import::site::text_of;
use crate::import::tags::add_tags;
use crate::import::{ImportError, Problem};

pub fn reader(columns: &Columns) -> Option<Box<dyn Products>> {
    if columns.has_all("title") && columns.find("handle urlhandle").is_some() && columns.find("id").is_none()
    {
        Some(Box::new(Shopify::default()))
    } else if columns.has_all("id name published visibilityincatalog") {
        Some(Box::new(WooCommerce::default()))
    } else {
        None
    }
}

fn add_attribute(item: &mut Item, name: &str, cell: Option<&str>, row: &Row) {
    let Some(text) = cell else { return };
    let number = read_number(text, row.has_decimal_commas).filter(|_| name == "price");
    let text = number.map_or_else(|| text.into(), |number| number.to_string());
    item.card.attributes.push(Attribute { name: name.into(), text, number });
}

#[derive(Default)]
struct Shopify {
    products: BTreeMap<String, Item>,
    drafts: HashSet<String>,
}

impl Products for Shopify {
    fn add(&mut self, row: &Row) -> Result<(), Problem> {
        let handle = row.get("handle urlhandle").ok_or(Problem::Missing("`Handle`"))?;
        let others = self.products.len() - usize::from(self.products.contains_key(handle));
        let item = self.products.entry(handle.into()).or_default();
        // The rows of further variants and images repeat the handle and have no title.
        if let Some(title) = row.get("title").filter(|_| item.card.id.is_empty()) {
            item.card =
                Card { title: title.into(), url: format!("/products/{handle}"), ..Card::bare(handle) };
            item.text = text_of(row.get("bodyhtml description").unwrap_or(""));
            add_tags(item, row.get("tags").unwrap_or("").split(',').map(str::trim));
            for (name, keys) in [
                ("image", "imagesrc productimageurl"),
                ("price", "variantprice price"),
                ("type", "type"),
                ("vendor", "vendor"),
            ] {
                add_attribute(item, name, row.get(keys), row);
            }
            item.names.push(title.into());
            let published = "published publishedononlinestore";
            let is_hidden = row.get(published).is_some() && !row.is_set(published);
            if is_hidden || row.get("status").is_some_and(|status| !status.eq_ignore_ascii_case("active")) {
                self.drafts.insert(handle.into());
            }
        }
        // Orders name a variant by its SKU or, lacking one, as "Title - Small / Red".
        let options: Vec<&str> =
            ["option1value", "option2value", "option3value"].iter().filter_map(|key| row.get(key)).collect();
        // Each variant copies the title, which Shopify keeps to 255 characters.
        if !options.is_empty() && item.card.title.len() <= NAME_BYTES {
            item.names.push(format!("{} - {}", item.card.title, options.join(" / ")));
        }
        // The export guards an SKU of digits from spreadsheets with an apostrophe.
        item.names.extend(row.get("variantsku sku").map(|sku| sku.trim_start_matches('\'').into()));
        Ok(check_size(item, others)?)
    }

    fn finish(self: Box<Self>, _: &str) -> Result<(Vec<Item>, usize), ImportError> {
        let is_shown = |item: &Item| !item.card.id.is_empty() && !self.drafts.contains(&item.card.id);
        Ok((self.products.into_values().filter(is_shown).collect(), self.drafts.len()))
    }
}

#[derive(Default)]
struct WooCommerce {
    products: Vec<Item>,
    hidden: usize,
    /// The ids, SKUs and names of variations, by their parent's `id:7` or SKU.
    variations: HashMap<String, Vec<String>>,
}

impl Products for WooCommerce {
    fn add(&mut self, row: &Row) -> Result<(), Problem> {
        let id = row.get("id").ok_or(Problem::Missing("`ID`"))?;
        let names = [row.get("sku"), row.get("name")].into_iter().flatten().map(String::from);
        if row.get("type").is_some_and(|kind| kind.contains("variation")) {
            let parent = row.get("parent").unwrap_or("");
            self.variations.entry(parent.into()).or_default().extend(names.chain([id.into()]));
            return Ok(());
        } else if !matches!(row.get("published"), Some("1" | "true" | "TRUE"))
            || row.get("visibilityincatalog") == Some("hidden")
        {
            self.hidden += 1;
            return Ok(());
        }
        // The export has no permalink, but WordPress redirects this URL to it.
        let card =
            Card { title: row.get("name").unwrap_or("").into(), url: format!("/?p={id}"), ..Card::bare(id) };
        let html = ["shortdescription", "description"].map(|key| row.get(key).unwrap_or("")).join("\n");
        let mut item = Item {
            card,
            text: text_of(&html.replace("\\n", "\n")),
            names: names.collect(),
            ..Item::default()
        };
        for list in ["categories", "tags"].iter().filter_map(|key| row.get(key)) {
            let list = list.replace("\\,", "\0").replace(" > ", ",");
            add_tags(&mut item, list.split(',').map(|tag| tag.trim().replace('\0', ",")));
        }
        add_attribute(
            &mut item,
            "image",
            row.get("images").and_then(|images| images.split(", ").next()),
            row,
        );
        add_attribute(
            &mut item,
            "in stock",
            row.get("instock").map(|_| if row.is_set("instock") { "true" } else { "false" }),
            row,
        );
        add_attribute(&mut item, "price", row.get("saleprice").or(row.get("regularprice")), row);
        check_size(&item, self.products.len())?;
        self.products.push(item);
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &str) -> Result<(Vec<Item>, usize), ImportError> {
        for item in &mut self.products {
            let keys: Vec<String> =
                item.names.iter().cloned().chain([format!("id:{}", item.card.id)]).collect();
            item.names.extend(keys.iter().filter_map(|key| self.variations.remove(key)).flatten());
        }
        Ok((self.products, self.hidden))
    }
}
