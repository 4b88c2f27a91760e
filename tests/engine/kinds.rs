//! Each relation that a query can ask for means what it says.

use hushrec::core::{Card, Value};
use hushrec::dataset::{DatasetBuilder, Item};
use hushrec::model::Relation;
use hushrec::rank::{Query, ReasonKind, Wanted};
use hushrec::rerank::Recommender;

use crate::generated::{department_of, shop, site, topic_word, type_of};
use crate::support::{add_sessions, after, builder, ids, recommender, test};

fn asking(wanted: Wanted, item: &str) -> Query<'_> {
    Query { item: Some(item), relation: Some(wanted), ..after("") }
}

/// Three chapters of three pages. The third page of each chapter has the same subject, and so on.
fn book() -> DatasetBuilder {
    let mut builder = builder(3);
    for number in 0..9 {
        let links = if number == 0 { vec!["p5".into()] } else { Vec::new() };
        let (next, sections) = (Some(format!("p{}", number + 1)), vec![format!("chapter {}", number / 3)]);
        let text = format!("{} {}", topic_word(number % 3, 0), topic_word(3 + number % 5, 0));
        builder.list(Item { text, links, next, sections, ..Card::bare(&format!("p{number}")).into() });
    }
    builder
}

#[test]
fn with_no_log_next_is_the_next_page_and_then_the_links() {
    let items = recommender("auto", &[], &book().finish()).recommend(&asking(Wanted::Next, "p0")).items;
    let first: Vec<_> = items[..2].iter().map(|item| (item.id.as_str(), item.reasons[0].kind)).collect();
    assert_eq!(
        first,
        [("p1", ReasonKind::Related(Relation::Sequel)), ("p5", ReasonKind::Related(Relation::Link))]
    );
    assert_eq!(items.len(), 8);
}

#[test]
fn visitors_overrule_the_author_once_there_are_enough() {
    let first_after = |visits: usize| {
        let mut builder = book();
        add_sessions(&mut builder, &vec!["p0 p7"; visits]);
        ids(&mut recommender("auto", &[], &builder.finish()), &asking(Wanted::Next, "p0")).remove(0)
    };
    assert_eq!([3, 100].map(first_after), ["p1", "p7"]);
}

#[test]
fn related_knows_sections() {
    let list = ids(&mut recommender("auto", &[], &book().finish()), &asking(Wanted::Related, "p7"));
    assert!(list[..3].iter().any(|id| id == "p6" || id == "p8"), "{list:?}");
}

#[test]
fn together_shows_complements_even_beside_what_was_never_sold() {
    let mut auto = recommender("auto", &[], &shop(1000).finish());
    for id in ["board-0", "board-24", "bow-22", "kettle-19"] {
        let list = ids(&mut auto, &asking(Wanted::Together, id));
        let is_complement =
            |other: &String| department_of(other) == department_of(id) && type_of(other) != type_of(id);
        assert!(list.len() >= 3 && list.iter().all(is_complement), "{id}: {list:?}");
    }
    let mut reason = |id| auto.recommend(&asking(Wanted::Together, id)).items[0].reasons[0].kind;
    assert_eq!(
        ["board-0", "board-24"].map(&mut reason),
        [Relation::Together, Relation::Pooled].map(ReasonKind::Related)
    );
}

#[test]
fn with_no_orders_nothing_goes_together_unless_the_list_is_to_be_filled() {
    let (mut auto, query) = (recommender("auto", &[], &shop(0).finish()), asking(Wanted::Together, "tent-3"));
    assert_eq!(ids(&mut auto, &query), [""; 0]);
    let filled = ids(&mut auto, &Query { fill: Some(true), count: 4, ..query });
    assert!(filled.len() == 4 && filled.iter().all(|id| type_of(id) == "tent"), "{filled:?}");
}

#[test]
fn related_is_short_unless_it_is_to_be_filled() {
    for visits in [0, 30, 600] {
        let mut auto = recommender("auto", &[], &site(visits, topic_word).finish());
        let list = ids(&mut auto, &asking(Wanted::Related, "t2p2"));
        assert!(list.len() == 9 && list.iter().all(|id| id.starts_with("t2")), "{visits} visits: {list:?}");
        assert_eq!(ids(&mut auto, &Query { fill: Some(true), ..asking(Wanted::Related, "t2p2") }).len(), 79);
    }
}

#[test]
fn a_pin_is_shown_in_a_list_that_is_not_filled() {
    let pin = Value::Map(vec![("pin".into(), Value::Text("t7p7".into()))]);
    let query = asking(Wanted::Related, "t2p2").with(&pin, |_| None).unwrap();
    let list = ids(&mut recommender("auto", &[], &site(0, topic_word).finish()), &query);
    assert_eq!((list[0].as_str(), list.len()), ("t7p7", 10));
}

#[test]
fn no_list_has_a_title_twice_or_that_of_the_item_in_view() {
    let mut builder = builder(3);
    for (number, title) in
        ["Mitt", "Mitt", "Glove", "glove", "Glove", "Liner", "Cuff", "", ""].into_iter().enumerate()
    {
        builder.list(Item {
            text: "warm".into(),
            ..Card { title: title.into(), ..Card::bare(&number.to_string()) }.into()
        });
    }
    let mut auto = recommender("auto", &[], &builder.finish());
    let titles = |auto: &mut Recommender, query: &Query| {
        let mut titles: Vec<String> =
            auto.recommend(query).items.iter().map(|item| item.title.to_lowercase()).collect();
        titles.sort();
        titles
    };
    let query = Query { item: Some("0"), count: 5, ..after("") };
    let option = |name: &str, value| Value::Map(vec![(name.into(), value)]);
    let options = [
        option("pin", Value::Text("3".into())),
        option("diversity", Value::Number(0.5)),
        option("sequence", Value::Flag(true)),
    ];
    for query in
        options.iter().map(|option| query.clone().with(option, |_| None).unwrap()).chain([query.clone()])
    {
        assert_eq!(titles(&mut auto, &query), ["7", "8", "cuff", "glove", "liner"]);
    }
    assert_eq!(
        titles(&mut auto, &Query { allow: Some(vec!["1", "2", "4"]), ..query }),
        ["glove", "glove", "mitt"]
    );
}
