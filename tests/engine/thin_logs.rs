//! Adding a log never makes the lists worse, and one line of it changes next to nothing.

use hushrec::core::Event;
use hushrec::dataset::Dataset;
use hushrec::math::Random;
use hushrec::rank::Query;
use hushrec::rerank::Recommender;

use crate::generated::{department_of, orders, shop, site, tastes, topic_word, walks};
use crate::support::{add_sessions, after, builder, ids, model, recommender, test};

const VISITS: [usize; 4] = [0, 30, 300, 3000];

fn lists(data: &Dataset, count: usize) -> Vec<(String, Vec<String>)> {
    let mut recommender = recommender("auto", &[], data);
    let list =
        |id: &String| (id.clone(), ids(&mut recommender, &Query { item: Some(id), count, ..after("") }));
    data.catalogue.cards().iter().map(|card| &card.id).map(list).collect()
}

/// The mean reciprocal rank of each visit's second item, given its first.
fn accuracy(recommender: &mut Recommender, visits: &[Vec<String>]) -> f32 {
    let pairs = || visits.iter().filter(|visit| visit.len() > 1 && visit[0] != visit[1]);
    let rank =
        |visit: &Vec<String>| ids(recommender, &after(&visit[0])).iter().position(|id| *id == visit[1]);
    pairs().filter_map(rank).map(|rank| 1.0 / (rank + 1) as f32).sum::<f32>() / pairs().count() as f32
}

#[track_caller]
fn assert_rises(accuracies: [f32; 4]) {
    assert!(accuracies.is_sorted_by(|fewer, more| *more > 0.97 * fewer), "{accuracies:?}");
    assert!(accuracies[3] > 1.5 * accuracies[0], "{accuracies:?}");
}

#[test]
fn best_sellers_stay_in_their_department_however_many_orders_there_are() {
    for orders in [0, 30, 100, 300, 3000] {
        for (id, list) in lists(&shop(orders).finish(), 4) {
            let stays =
                list.len() == 4 && list.iter().all(|other| department_of(other) == department_of(&id));
            assert!(stays, "{orders} orders, {id}: {list:?}");
        }
    }
}

#[test]
fn more_orders_never_lower_the_accuracy() {
    let later = orders(400, 2);
    assert_rises(VISITS.map(|count| accuracy(&mut recommender("auto", &[], &shop(count).finish()), &later)));
}

#[test]
fn more_visits_never_lower_the_accuracy() {
    let later: Vec<Vec<String>> =
        walks(3000, 2).iter().map(|walk| walk.split(' ').map(String::from).collect()).collect();
    let of_site = |count| accuracy(&mut recommender("auto", &[], &site(count, topic_word).finish()), &later);
    assert_rises(VISITS.map(of_site));
}

#[test]
fn a_few_aimless_visits_leave_the_lists_as_the_content_has_them() {
    for count in [30, 300] {
        let (mut builder, mut random) = (site(0, topic_word), Random::new(3));
        // Half of the visits start at one page, and go on to any other.
        let mut page = |is_first: bool| {
            let number = if is_first && random.chance(0.5) { 0 } else { random.below(80) };
            format!("t{}p{}", number / 10, number % 10)
        };
        add_sessions(
            &mut builder,
            &(0..count).map(|_| [page(true), page(false)].join(" ")).collect::<Vec<_>>(),
        );
        let lists = lists(&builder.finish(), 5);
        let own =
            lists.iter().flat_map(|(id, list)| list.iter().filter(|other| other[..2] == id[..2])).count();
        assert!(own >= 90 * 5 * lists.len() / 100, "{count} visits: {own} of {}", 5 * lists.len());
    }
}

#[test]
fn one_line_less_keeps_the_parts_and_the_lists() {
    let without = |line: usize| {
        let mut builder = builder(3);
        for (session, walk) in walks(1500, 1).iter().enumerate() {
            for item in walk.split(' ').skip(usize::from(session == line)) {
                builder.add(&Event { session: Some(&session.to_string()), ..Event::view(item) });
            }
        }
        builder.finish()
    };
    let (whole, parts) = (without(usize::MAX), |data| model("auto", &[], data).blend().layers.len());
    let before = lists(&whole, 5);
    for data in &[3, 1499].map(without) {
        let pairs = before.iter().zip(lists(data, 5));
        let kept: usize = pairs.map(|(a, b)| a.1.iter().filter(|id| b.1.contains(id)).count()).sum();
        assert!(
            kept >= 97 * 5 * before.len() / 100 && parts(data) == parts(&whole),
            "{kept} of {}",
            5 * before.len()
        );
    }
}

#[test]
fn one_undated_pair_adds_no_part_to_a_log_of_visits() {
    let mut builder = site(300, topic_word);
    ["t1p1", "t2p2"]
        .into_iter()
        .for_each(|item| builder.add(&Event { user: Some("one"), ..Event::view(item) }));
    let [with_it, without] = [builder, site(300, topic_word)].map(|log| model("auto", &[], &log.finish()));
    assert_eq!(with_it.blend().layers.len(), without.blend().layers.len());
}

#[test]
fn one_item_of_a_taste_leads_to_the_favourites_of_that_taste() {
    let mut recommender = recommender("auto", &[], &tastes(300, 400).finish());
    for rare in ["g0i40", "g1i55", "g2i61", "g3i47"] {
        let top = ids(&mut recommender, &Query { count: 3, ..after(rare) });
        assert!(top.iter().all(|id| id[..2] == rare[..2]), "{rare}: {top:?}");
        assert!(top.contains(&format!("{}i0", &rare[..2])), "{rare}: {top:?}");
    }
}
