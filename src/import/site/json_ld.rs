//! Reads a page's JSON-LD, and tells what describes the page from what describes its site, its author or the
//! products beside it.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use super::html::text_of;
use super::meta::truncated;
use super::titles::without_suffix;
use crate::import::limits::{JSON_LD_BYTES, META_KEYS, META_VALUES};
use crate::import::offer::{Offer, is_sold_out, read_price};
use crate::import::words::{has_word, words};

/// Types of schema.org besides those that end in `Article` or `Posting`, which a page is usually about.
const WORKS: &str = "Recipe HowTo Report Review CreativeWork PodcastEpisode Course";
const PRODUCTS: &str = "Product ProductGroup IndividualProduct ProductModel Book Vehicle Car";
const SITES: &str = "WebSite Organization Blog BreadcrumbList ItemList ImageObject";

/// The order in which things describe a page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Work,
    Product,
    /// A person, a place, an event or the like.
    Other,
    Page,
}

impl Kind {
    /// `None` for the site and its parts.
    fn of(json: &Json) -> Option<Self> {
        let types: Vec<&str> =
            texts(&json["@type"]).filter_map(|name| name.rsplit(['/', ':']).next()).collect();
        let is_in = |list: &str| types.iter().any(|name| has_word(list, name));
        let ends_with = |end: &str| types.iter().any(|name| name.ends_with(end));
        match () {
            _ if is_in(PRODUCTS) => Some(Self::Product),
            _ if is_in(WORKS) || ends_with("Article") || ends_with("Posting") => Some(Self::Work),
            _ if is_in(SITES) => None,
            _ if ends_with("Page") => Some(Self::Page),
            _ if json["headline"].is_string() => Some(Self::Work),
            _ => Some(Self::Other),
        }
    }
}

/// A node of JSON-LD.
pub struct Thing {
    kind: Kind,
    pub name: String,
    /// Pairs of a key of the page's metadata and a value.
    pub fields: Vec<(&'static str, String)>,
    pub offer: Offer,
}

/// What a page says of itself outside its JSON-LD.
pub struct Headings<'a> {
    pub titles: Vec<&'a str>,
    pub h1: Vec<&'a str>,
    /// Whether its `og:type` is that of a product.
    pub is_product: bool,
}

#[derive(Default)]
pub struct JsonLd {
    things: Vec<Thing>,
    /// The URL of each image that has an `@id`, by which other nodes refer to it.
    images: HashMap<String, String>,
}

impl JsonLd {
    /// Reads one script. Broken JSON-LD is common, and the page is fine without it.
    pub fn read(&mut self, script: &str) {
        if script.len() <= JSON_LD_BYTES {
            serde_json::from_str(script).iter().for_each(|json| self.add(json));
        }
    }

    fn add(&mut self, json: &Json) {
        if let Some(nodes) = json.as_array() {
            return nodes.iter().for_each(|node| self.add(node));
        } else if !json.is_object() || self.things.len() + self.images.len() >= META_VALUES {
            return;
        }
        if let Some((id, url)) = json["@id"].as_str().zip(image_url(json))
            && texts(&json["@type"]).any(|name| name == "ImageObject")
        {
            self.images.insert(truncated(id).into(), truncated(url).into());
        }
        self.things.extend(Kind::of(json).map(|kind| thing(kind, json)));
        self.add(&json["@graph"]);
        self.add(&json["mainEntity"]);
    }

    /// The things that describe the page, the most specific first.
    pub fn own_things(mut self, page: &Headings) -> Vec<Thing> {
        let titles: Vec<HashSet<String>> =
            page.titles.iter().chain(&page.h1).map(|title| word_set(without_suffix(title))).collect();
        // The share of their words that a thing's name and the closest title have in common.
        let likeness = |thing: &Thing| {
            let name = word_set(without_suffix(&thing.name));
            let share = |title: &HashSet<String>| {
                name.intersection(title).count() as f32 / name.len().max(title.len()).max(1) as f32
            };
            titles.iter().take(META_KEYS).map(share).fold(0.0, f32::max)
        };
        // Plugins often describe one thing twice, so things are counted by their names.
        let count = |kind| {
            let of_kind = self.things.iter().filter(|thing| thing.kind == kind);
            of_kind.map(|thing| &thing.name).collect::<HashSet<_>>().len()
        };
        let (works, products) = (count(Kind::Work), count(Kind::Product));
        let best_product = self.things.iter().filter(|thing| thing.kind == Kind::Product).map(likeness);
        let best_product = best_product.fold(0.0, f32::max);
        self.things.retain(|thing| match thing.kind {
            Kind::Work => works == 1 || likeness(thing) > 0.5,
            // An article may show a product, and a product's page may show others.
            Kind::Product if works > 0 && !page.is_product => likeness(thing) == 1.0,
            Kind::Product if products > 1 => best_product > 0.5 && likeness(thing) == best_product,
            Kind::Product => page.is_product || page.h1.is_empty() || best_product > 0.0,
            Kind::Other => page.h1 == [&thing.name],
            Kind::Page => true,
        });
        self.things.sort_by_key(|thing| thing.kind);
        for Thing { fields, .. } in &mut self.things {
            for (_, id) in fields.extract_if(.., |field| field.0 == IMAGE_ID).collect::<Vec<_>>() {
                fields.extend(self.images.get(&id).map(|url| ("image", url.clone())));
            }
        }
        self.things
    }
}

/// The key of an image that is given by reference, until the reference is resolved.
const IMAGE_ID: &str = "@id";

fn thing(kind: Kind, json: &Json) -> Thing {
    // Site generators leave HTML entities in these strings.
    let name = texts(&json["headline"]).chain(texts(&json["name"])).next().unwrap_or("");
    let name = text_of(&truncated(name).replace('<', "&lt;"));
    let image = members(&json["image"]).first().unwrap_or(&json["primaryImageOfPage"]);
    let single = [
        ("image", image.as_str().or(image_url(image))),
        (IMAGE_ID, image["@id"].as_str()),
        ("lang", json["inLanguage"]["alternateName"].as_str()),
    ];
    let listed = [
        ("description", "description"),
        ("date", "datePublished"),
        ("lang", "inLanguage"),
        ("tags", "keywords"),
    ];
    let listed = listed.into_iter().flat_map(|(key, name)| texts(&json[name]).map(move |text| (key, text)));
    let fields = single.into_iter().filter_map(|(key, text)| Some((key, text?))).chain(listed);
    let fields = fields.take(META_VALUES).map(|(key, text)| (key, truncated(text).into())).collect();
    Thing { kind, name, fields, offer: offer(json) }
}

/// The offer of a product, of an `Offer` or of an `AggregateOffer`.
fn offer(json: &Json) -> Offer {
    let parts = members(&json["offers"]).iter().chain(members(&json["hasVariant"]));
    let of_parts = Offer::of_variants(parts.map(offer));
    let price_in = |json: &Json| json.as_f64().or_else(|| read_price(json.as_str()?, true));
    // A price with a type is one to compare with, such as the list price.
    let specified = members(&json["priceSpecification"]).iter().filter(|price| price["priceType"].is_null());
    let mut prices =
        [&json["price"], &json["lowPrice"]].into_iter().chain(specified.map(|price| &price["price"]));
    let availability = json["availability"].as_str().or(json["availability"]["@id"].as_str());
    Offer {
        price: of_parts.price.or_else(|| prices.find_map(price_in)),
        is_sold_out: of_parts.is_sold_out.or(availability.and_then(is_sold_out)),
    }
}

fn image_url(image: &Json) -> Option<&str> {
    image["url"].as_str().or(image["contentUrl"].as_str())
}

/// Any property may have one value or a list of them.
fn members(json: &Json) -> &[Json] {
    match json {
        Json::Null => &[],
        Json::Array(members) => members,
        _ => std::slice::from_ref(json),
    }
}

fn texts(json: &Json) -> impl Iterator<Item = &str> {
    members(json).iter().filter_map(|member| member.as_str().or(member["@value"].as_str()))
}

fn word_set(text: &str) -> HashSet<String> {
    words(&text.to_lowercase()).into_iter().collect()
}
