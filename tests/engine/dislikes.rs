//! A dislike is local, and the page in view leads.

use hushrec::core::{Attribute, Card, Event};
use hushrec::dataset::Item;
use hushrec::rank::Query;
use hushrec::rerank::Recommender;

use crate::generated::{PAGES, TOPICS, site, topic_word};
use crate::support::{act, after, builder, ids, recommender, score, test, with};

/// No log, a thin one and one that a ranker is fitted to, and then each other kind of part.
fn recommenders() -> Vec<(String, Recommender)> {
    let sizes = [0, 30, 600].map(|visits| ("auto", visits));
    let others = ["item-knn", "svd", "als", "session-knn", "vae"].map(|algorithm| (algorithm, 600));
    let fit = |(algorithm, visits)| {
        (
            format!("{algorithm}, {visits} visits"),
            recommender(algorithm, &[], &site(visits, topic_word).finish()),
        )
    };
    sizes.into_iter().chain(others).map(fit).collect()
}

fn in_topic(recommender: &mut Recommender, query: Query, topic: &str, count: usize) -> usize {
    ids(recommender, &Query { count, ..query }).iter().filter(|id| id.starts_with(topic)).count()
}

fn disliking<'a>(views: &'a str, dislikes: &'a str) -> Query<'a> {
    let dislikes = dislikes.split_whitespace().map(|id| act("dislike", id));
    with(&after(views).history.into_iter().chain(dislikes).collect::<Vec<_>>())
}

#[test]
fn one_dislike_leaves_the_topic_that_is_being_read() {
    for (name, mut recommender) in recommenders() {
        for views in ["t1p1", "t1p0 t1p1 t1p2", "t5p5 t1p0 t1p1"] {
            let denied = in_topic(&mut recommender, Query { deny: vec!["t1p6"], ..after(views) }, "t1", 5);
            let disliked = in_topic(&mut recommender, disliking(views, "t1p6"), "t1", 5);
            assert!(denied >= 2 && disliked + 1 >= denied, "{name}, {views}: {denied} and {disliked}");
        }
    }
}

#[test]
fn repeated_dislikes_lower_their_topic() {
    for (name, mut recommender) in recommenders() {
        let query = disliking("t5p5 t1p1", "t1p3 t1p5 t1p7 t1p9");
        let others = in_topic(&mut recommender, query, "t5", 5);
        assert!(others >= 4, "{name}: {others}");
    }
    let mut auto = recommender("auto", &[], &site(0, topic_word).finish());
    assert_eq!(in_topic(&mut auto, disliking("t1p1", "t1p3 t1p5 t1p7 t1p9"), "t1", 5), 0);
}

#[test]
fn a_dislike_lowers_a_near_twin() {
    let words = |topic, page| {
        format!("{} {}", topic_word(topic, 0), if topic == 1 && page < 2 { "glazed kiln" } else { "" })
    };
    let mut auto = recommender("auto", &[], &site(0, words).finish());
    let mut kept =
        |id| score(&mut auto, &disliking("t1p5", "t1p0"), id) / score(&mut auto, &after("t1p5"), id);
    assert!(kept("t1p1") < 0.7);
    assert_eq!(kept("t1p8"), 1.0);
}

#[test]
fn dislikes_do_not_drown_a_stated_interest() {
    let mut builder = builder(3);
    for (topic, page) in (0..TOPICS * PAGES).map(|item| (item / PAGES, item % PAGES)) {
        let (text, id) = (topic_word(topic, 0), format!("t{topic}p{page}"));
        let card = Card { attributes: vec![Attribute::text("tags", &text)], ..Card::bare(&id) };
        builder.list(Item { text, ..card.into() });
    }
    let mut auto = recommender("auto", &[], &builder.finish());
    for dislikes in ["t1p0 t2p0 t3p0 t4p0 t5p0", "t0p0 t0p1 t0p2 t0p3 t0p4"] {
        let mut query = disliking("", dislikes);
        query.history.insert(0, Event { kind: "trait", ..Event::view("tags=tea") });
        assert_eq!(in_topic(&mut auto, query, "t0", 5), 5, "{dislikes}");
    }
}

#[test]
fn the_page_in_view_leads_after_views_of_another_topic() {
    for (name, mut recommender) in recommenders() {
        for earlier in ["t5p1 t5p2", "t5p1 t5p2 t5p3 t5p4 t5p5 t5p6"] {
            let query = Query { item: Some("t1p1"), ..after(earlier) };
            assert!(in_topic(&mut recommender, query, "t1", 3) >= 2, "{name}, {earlier}");
        }
    }
}
