//! A reason names what put the item there, in words that a reader knows.

use hushrec::core::Card;
use hushrec::dataset::Item;
use hushrec::model::{Model, Relation};
use hushrec::rank::{Query, ReasonKind, Wanted};
use hushrec::rerank::Recommender;

use crate::contract::{cases, rated_checkerboard, varied};
use crate::generated::{site, topic_word};
use crate::support::{act, after, builder, rate, recommender, result, test, with};

#[test]
fn with_no_log_no_reason_speaks_of_visitors() {
    let mut auto = recommender("auto", &[], &site(0, topic_word).finish());
    for relation in [None, Some(Wanted::Next), Some(Wanted::Together), Some(Wanted::Related)] {
        let items = auto.recommend(&Query { relation, fill: Some(true), ..after("t1p1 t2p2") }).items;
        assert_eq!(items.len(), 78);
        for reason in items.iter().flat_map(|item| &item.reasons) {
            assert!(
                matches!(reason.kind, ReasonKind::Related(Relation::Content) | ReasonKind::Fallback),
                "{reason:?}"
            );
        }
    }
}

#[test]
fn a_networks_personal_score_is_not_called_popular() {
    let data = site(600, topic_word).finish();
    for algorithm in ["dae", "vae", "rbm", "gru4rec"] {
        let items =
            recommender(algorithm, &[], &data).recommend(&Query { count: 20, ..after("t1p1 t1p2") }).items;
        let personal: Vec<_> = items.iter().filter(|item| item.id.starts_with("t1")).collect();
        assert!(personal.len() >= 3, "{algorithm}");
        for item in personal {
            assert!(item.reasons[0].item.is_some(), "{algorithm}: {item:?}");
        }
    }
}

#[test]
fn a_dislike_is_never_a_reason_to_open_something() {
    let data = rated_checkerboard(1, varied);
    let query = with(&[rate("a0", 5.0), rate("a1", 1.0), rate("c2", 1.0), act("dislike", "b0")]);
    for case in cases() {
        let model = Model::from_bytes(&case.bytes(&data)).ok();
        for item in Recommender::new(model).recommend(&query).items {
            for reason in item.reasons.iter().filter(|reason| reason.contribution > 0.0) {
                assert!(matches!(reason.item.as_deref(), None | Some("a0")), "{}: {item:?}", case.name);
            }
        }
    }
}

#[test]
fn terms_are_words_that_both_pages_spell() {
    let terms = |lang: &str, texts: [&str; 2]| {
        let mut builder = builder(3);
        for (id, text) in ["a", "b", "c", "d"].into_iter().zip(texts.into_iter().chain(["canoe", "comet"])) {
            let mut item = Item { text: text.into(), ..Card::bare(id).into() };
            item.set_language(lang);
            builder.list(item);
        }
        let mut terms = result(&mut recommender("auto", &[], &builder.finish()), &after("a"), "b")
            .reasons
            .remove(0)
            .terms;
        terms.sort();
        terms
    };
    assert_eq!(
        terms("en", ["Boiling in NASA, and the berries.", "The berries, boiled at NASA."]),
        ["NASA", "berries"]
    );
    assert_eq!(
        terms("en", ["Use `impl`, os.path, readFile or kettles", "`impl` os.path readFile, kettles"]),
        ["kettles"]
    );
    assert_eq!(terms("en", ["Handle, handling, handled.", "Handled, handle, handling."]).len(), 1);
    assert_eq!(terms("de", ["Das ist ein Garten", "Ein Garten ist das"]), ["Garten"]);
    assert_eq!(terms("ja", ["東京のタワーです", "タワーは東京です"]), ["タワー", "東京"]);
}
