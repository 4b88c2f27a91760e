//! The default algorithm, from no log to one that a ranker is fitted to.

use hushrec::core::{Card, Event};
use hushrec::dataset::Item;
use hushrec::model::{Model, Part, Relation};
use hushrec::rank::{Query, ReasonKind, Seen};
use hushrec::rerank::Recommender;
use hushrec::train::validation::Split;

use crate::eval::ndcg;
use crate::generated::{RANKED, site, tastes, topic_word};
use crate::support::{act, add_sessions, after, assert_near, builder, ids, model, result, test, with};

fn ranked() -> Recommender {
    let model = Model::from_bytes(&RANKED).unwrap();
    assert!(model.blend().ranker.is_some());
    Recommender::new(Some(model))
}

fn relations(model: &Model) -> Vec<Relation> {
    model.blend().layers.iter().map(|layer| layer.relation).collect()
}

#[test]
fn the_ranker_learns_the_chances_of_the_next_page_and_of_going_back() {
    let items = ranked().recommend(&Query { seen: Seen::Include, ..after("t2p0 t2p5 t2p6") }).items;
    assert_eq!([items[0].id.as_str(), &items[1].id], ["t2p7", "t2p0"]);
    // By the generator's rules these are 0.53 and 0.23.
    assert!((items[0].score - 0.53).abs() < 0.15 && (items[1].score - 0.23).abs() < 0.1, "{items:?}");
    assert_eq!(items[1].reasons[0].kind, ReasonKind::Again);
    assert_near(items.iter().map(|item| item.score).sum(), 1.0);
}

#[test]
fn a_ranked_scores_reasons_add_up_and_a_dislike_lowers_it() {
    let (mut recommender, liked) = (ranked(), [Event::view("t1p1"), Event::view("t3p3")]);
    let disliked = with(&[&liked[..], &[act("dislike", "t3p5")]].concat());
    for item in recommender.recommend(&disliked).items {
        assert_near(item.reasons.iter().map(|reason| reason.contribution).sum(), item.score);
    }
    assert!(
        result(&mut recommender, &disliked, "t3p6").score
            < result(&mut recommender, &with(&liked), "t3p6").score
    );
}

#[test]
fn many_old_dislikes_do_not_drown_the_next_step() {
    let disliked: Vec<String> =
        (0..80).step_by(2).map(|item| format!("t{}p{}", item / 10, item % 10)).collect();
    let history: Vec<Event> = disliked
        .iter()
        .map(|id| act("dislike", id))
        .chain(["t3p1", "t3p3", "t3p5", "t3p7", "t3p8"].map(Event::view))
        .collect();
    assert!(result(&mut ranked(), &with(&history), "t3p9").score > 0.2);
}

#[test]
fn going_back_is_expected_within_this_visit_and_not_to_an_earlier_one() {
    let score = |pause: f64| {
        let timed = |id, time| Event { time: Some(time), ..Event::view(id) };
        let query = with(&[timed("t1p1", 0.0), timed("t1p2", 60.0), timed("t1p3", 60.0 + pause)]);
        result(&mut ranked(), &Query { seen: Seen::Include, ..query }, "t1p1").score
    };
    assert!(score(7200.0) < 0.5 * score(60.0), "{} and {}", score(7200.0), score(60.0));
}

#[test]
fn it_is_never_clearly_worse_than_its_best_part_whatever_the_size_of_the_log() {
    for visits in [40, 150, 600] {
        let log = site(visits, topic_word).into_log();
        let scores =
            ndcg(&log, Split::KFold(2), &["auto", "content", "sequential-rules", "association-rules"]);
        assert!(scores[2..].iter().all(|part| scores[1] > 0.95 * part), "{visits} visits: {scores:?}");
    }
}

#[test]
fn a_long_log_overrules_content_that_says_nothing() {
    let data = site(900, |topic, page| topic_word((topic + page * 3) % 8, 0)).finish();
    let mut recommender = Recommender::new(Some(model("auto", &[], &data)));
    for page in ["t0p0", "t3p4", "t7p9"] {
        let top = ids(&mut recommender, &Query { count: 5, ..after(page) });
        assert!(top.iter().all(|id| id[..2] == page[..2]), "{page}: {top:?}");
    }
}

#[test]
fn a_brand_new_item_is_shown_beside_its_like() {
    let mut builder =
        site(600, |topic, page| format!("{} {}", topic_word(topic, 0), ["", "", "", "", "kiln"][page % 5]));
    builder.list(Item { text: "violin kiln".into(), ..Card::bare("fresh").into() });
    let mut recommender = Recommender::new(Some(model("auto", &[], &builder.finish())));
    let query = Query { count: 5, ..after("t3p4") };
    assert_eq!(result(&mut recommender, &query, "fresh").reasons[0].kind, ReasonKind::Related(Relation::New));
    assert!(
        ids(&mut recommender, &Query { count: 2, ..after("fresh") }).iter().all(|id| id.starts_with("t3"))
    );
}

#[test]
fn tastes_get_ease_and_no_graph_of_visits() {
    let model = model("auto", &[], &tastes(120, 80).finish());
    assert_eq!(relations(&model), [Relation::Similar; 3]);
    let top = ids(&mut Recommender::new(Some(model)), &Query { count: 5, ..after("g2i0 g2i1 g2i5") });
    assert!(top.iter().all(|id| id.starts_with("g2")), "{top:?}");
}

#[test]
fn a_cluster_holds_an_item_whose_pairs_are_all_too_rare() {
    let mut builder = builder(3);
    add_sessions(
        &mut builder,
        &crate::generated::walks(60, 1)
            .iter()
            .map(|walk| walk.replace(['2', '3', '4', '5'], "0"))
            .collect::<Vec<_>>(),
    );
    add_sessions(&mut builder, &["top"; 50]);
    add_sessions(&mut builder, &["rare t0p0", "rare t0p1", "rare t0p6"]);
    let model = model("auto", &[], &builder.finish());
    let [rare, other] = ["rare", "t0p0"].map(|id| model.catalogue().find(id).unwrap());
    for layer in &model.blend().layers {
        assert_eq!(layer.part.affinity(rare, other) > 0.0, matches!(layer.part, Part::Clusters(_)));
    }
}
