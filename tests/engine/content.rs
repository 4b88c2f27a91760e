use hushrec::core::{Attribute, Card, Event};
use hushrec::dataset::{Dataset, Item};
use hushrec::model::Relation;
use hushrec::rank::{Query, ReasonKind};
use hushrec::train::{Recipe, TrainError};

use crate::support::{add_sessions, after, builder, ids, recommender, result, score, sessions, test};

fn item(id: &str, title: &str) -> Item {
    Card { title: title.into(), ..Card::bare(id) }.into()
}

fn catalogue(items: impl IntoIterator<Item = Item>) -> Dataset {
    let mut builder = builder(3);
    items.into_iter().for_each(|item| builder.list(item));
    builder.finish()
}

#[test]
fn the_tutorials_books_on_data_mining_come_first() {
    let titles = [
        "Building data mining applications for CRM",
        "Accelerating Customer Relationships: Using CRM and Relationship Technologies",
        "Mastering Data Mining: The Art and Science of Customer Relationship Management",
        "Data Mining Your Website",
        "Introduction to marketing",
        "Consumer behaviour",
        "Marketing research, a handbook",
        "Customer knowledge management",
    ];
    let data = catalogue(titles.iter().enumerate().map(|(id, title)| item(&id.to_string(), title)));
    let mut content = recommender("content", &[], &data);
    let list = content.recommend(&after("0")).items;
    assert_eq!(list[0].id, "3");
    let mut related: Vec<&str> = list.iter().filter(|item| item.score > 0.0).map(|item| &*item.id).collect();
    related.sort_unstable();
    assert_eq!(related, ["1", "2", "3"]);
    assert_eq!(result(&mut content, &after("0"), "1").reasons[0].terms, ["CRM"]);
}

#[test]
fn word_pairs_count_beyond_their_words() {
    let data = catalogue([
        item("a", "garden shed"),
        item("b", "shed garden"),
        item("c", "Garden sheds"),
        item("d", "tea"),
    ]);
    assert_eq!(ids(&mut recommender("content", &[], &data), &after("a")), ["c", "b", "d"]);
}

#[test]
fn chinese_japanese_and_korean_need_no_spaces() {
    for titles in [
        ["绿茶的冲泡方法", "帐篷搭建", "如何保存绿茶"],
        ["東京の天気予報", "猫の写真", "大阪の天気"],
        ["녹차를 끓이기", "텐트 치기", "녹차는 좋다"],
    ] {
        let data = catalogue(["a", "b", "c"].into_iter().zip(titles).map(|(id, title)| item(id, title)));
        assert_eq!(ids(&mut recommender("content", &[], &data), &after("a")), ["c", "b"], "{titles:?}");
    }
}

#[test]
fn tags_links_and_vectors_each_relate_items() {
    let mut items = ["a", "linked", "other", "tagged", "vector"].map(|id| item(id, ""));
    items[0].links = vec!["linked".into(), "elsewhere".into()];
    [0, 3].into_iter().for_each(|index| items[index].card.attributes.push(Attribute::text("tags", "Tea")));
    (items[0].vector, items[2].vector, items[4].vector) = (vec![1.0, 0.0], vec![0.0, 1.0], vec![3.0, 4.0]);
    let mut content = recommender("content", &[], &catalogue(items.clone()));
    assert_eq!(result(&mut content, &after("a"), "tagged").reasons[0].terms, ["Tea"]);
    let reasons = result(&mut content, &after("a"), "linked").reasons;
    assert!(reasons.iter().any(|reason| reason.kind == ReasonKind::Related(Relation::Link)));
    assert_eq!(["vector", "other"].map(|id| score(&mut content, &after("a"), id) > 0.0), [true, false]);

    items[4].vector.push(1.0);
    let refusal = Recipe::new("content", &[]).unwrap().fit(&catalogue(items), &mut |_| {}).unwrap_err();
    assert_eq!(refusal, TrainError::VectorLength { id: "vector".into(), found: 3, expected: 2 });
}

#[test]
fn results_stay_in_the_pages_language() {
    let pages =
        [("de1", "de-AT"), ("de2", "DE"), ("en1", "en-GB"), ("en2", "en"), ("none", "")].map(|(id, lang)| {
            let mut page = item(id, &format!("Kindergarten {id}"));
            page.set_language(lang);
            page
        });
    let mut auto = recommender("auto", &[], &catalogue(pages));
    let mut sorted = |query: Query| {
        let mut list = ids(&mut auto, &query);
        list.sort();
        list.join(" ")
    };
    assert_eq!(sorted(Query { item: Some("de1"), ..after("en1") }), "de2 none");
    assert_eq!(sorted(after("de1 en1")), "en2 none");
    assert_eq!(sorted(Query { lang: Some("de-CH"), ..after("") }), "de1 de2 none");
    assert_eq!(sorted(Query { lang: Some("any"), ..after("de1") }), "de2 en1 en2 none");
}

#[test]
fn a_page_with_no_visitors_is_recommended_by_its_words() {
    let mut builder = builder(3);
    let titles = [
        ("tea", "Green tea"),
        ("pot", "Clay pots"),
        ("tent", "Tents"),
        ("map", "Maps"),
        ("new", "Green tea, iced"),
    ];
    titles.into_iter().for_each(|(id, title)| builder.list(item(id, title)));
    add_sessions(&mut builder, &["tea pot", "tent map"].repeat(5));
    builder.add(&Event { session: Some("one"), ..Event::view("tea") });
    let mut top = ids(&mut recommender("auto", &[], &builder.finish()), &Query { count: 2, ..after("tea") });
    top.sort();
    assert_eq!(top, ["new", "pot"]);
}

#[test]
fn content_needs_a_catalogue() {
    let fitted = Recipe::new("content", &[]).unwrap().fit(&sessions(1, &["a b"]), &mut |_| {});
    assert_eq!(fitted.unwrap_err(), TrainError::NoContent);
}
