//! Generated logs that are large enough to fit a ranker to.

use std::sync::LazyLock;

use hushrec::core::{Attribute, Card, Event};
use hushrec::dataset::{DatasetBuilder, Item};
use hushrec::math::Random;

use crate::support::{add_sessions, builder, bytes};

pub const TOPICS: usize = 8;
pub const PAGES: usize = 10;

/// Visits that stay in a topic. Half of the steps lead to the next page, and some lead back.
pub fn walks(count: usize, seed: u64) -> Vec<String> {
    let mut random = Random::new(seed);
    let walk = |_| {
        let (topic, mut pages) = (random.below(TOPICS), vec![random.below(PAGES)]);
        for _ in 0..1 + random.below(6) {
            let page = match random.below(10) {
                0..5 => (pages[pages.len() - 1] + 1) % PAGES,
                5..7 => pages[0],
                _ => random.below(PAGES),
            };
            pages.push(page);
        }
        pages.iter().map(|page| format!("t{topic}p{page}")).collect::<Vec<_>>().join(" ")
    };
    (0..count).map(walk).collect()
}

/// The walks, and a catalogue in which `words(topic, page)` is a page's text.
pub fn site(visits: usize, words: impl Fn(usize, usize) -> String) -> DatasetBuilder {
    let mut builder = builder(3);
    for (topic, page) in (0..TOPICS * PAGES).map(|item| (item / PAGES, item % PAGES)) {
        builder.list(Item { text: words(topic, page), ..Card::bare(&format!("t{topic}p{page}")).into() });
    }
    add_sessions(&mut builder, &walks(visits, 1));
    builder
}

pub fn topic_word(topic: usize, _: usize) -> String {
    ["tea", "tent", "chisel", "violin", "comet", "bread", "canoe", "orchid"][topic].into()
}

/// An `auto` model that has a ranker.
pub static RANKED: LazyLock<Vec<u8>> = LazyLock::new(|| bytes("auto", &[], &site(2500, topic_word).finish()));

/// Undated ratings. A user mostly keeps to one of four genres, and to its better-known items.
pub fn tastes(users: usize, items: usize) -> DatasetBuilder {
    let (mut builder, mut random) = (builder(3), Random::new(2));
    for user in 0..users {
        for _ in 0..15 + random.below(25) {
            let genre = if random.below(8) == 0 { random.below(4) } else { user % 4 };
            let item = format!("g{genre}i{}", (random.unit().powi(3) * (items / 4) as f64) as usize);
            let value =
                Some(if genre == user % 4 { 4 + random.below(2) } else { 2 + random.below(2) } as f32);
            builder.add(&Event { user: Some(&user.to_string()), kind: "rate", value, ..Event::view(&item) });
        }
    }
    builder
}

/// Each department of the shop has two types of product, which are bought together.
pub const DEPARTMENTS: [[&str; 2]; 4] =
    [["board", "binding"], ["tent", "stove"], ["violin", "bow"], ["kettle", "teapot"]];
pub const PRODUCTS_PER_TYPE: usize = 25;

/// Orders of one or two products from one department. The first departments and products sell most, and the last
/// five products of each type are never sold.
pub fn orders(count: usize, seed: u64) -> Vec<Vec<String>> {
    let mut random = Random::new(seed);
    let order = |_| {
        let mut types = DEPARTMENTS[(random.unit().powi(2) * 4.0) as usize];
        random.shuffle(&mut types);
        let lines = if random.chance(0.7) { 2 } else { 1 };
        types[..lines]
            .iter()
            .map(|kind| format!("{kind}-{}", (random.unit().powi(3) * 20.0) as usize))
            .collect()
    };
    (0..count).map(order).collect()
}

/// The products with their texts, types and brands, and so many orders. One brand makes the whole first department,
/// and one product of each other type.
pub fn shop(count: usize) -> DatasetBuilder {
    let mut builder = builder(3);
    for (department, types) in DEPARTMENTS.iter().enumerate() {
        for (kind, number) in
            types.iter().flat_map(|kind| (0..PRODUCTS_PER_TYPE).map(move |number| (kind, number)))
        {
            let brand =
                if department == 0 || number == 24 { "Alder" } else { ["Birch", "Cedar"][number % 2] };
            let card = Card {
                title: format!("{kind} {number}"),
                attributes: vec![Attribute::text("type", kind), Attribute::text("brand", brand)],
                ..Card::bare(&format!("{kind}-{number}"))
            };
            builder.list(Item {
                text: format!("A {kind} for the {} lover.", topic_word(department, 0)),
                ..card.into()
            });
        }
    }
    for (time, order) in (0..).zip(orders(count, 1)) {
        let (session, time) = (time.to_string(), Some(1.7e9 + 3600.0 * f64::from(time)));
        order.iter().for_each(|id| {
            builder.add(&Event { session: Some(&session), time, kind: "buy", ..Event::view(id) })
        });
    }
    builder
}

pub fn type_of(product: &str) -> &str {
    product.split('-').next().unwrap()
}

pub fn department_of(product: &str) -> usize {
    DEPARTMENTS.iter().position(|types| types.contains(&type_of(product))).unwrap()
}
