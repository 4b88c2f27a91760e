//! Fake profiles, and visitors who do too much.

use hushrec::core::Event;
use hushrec::eval::shilling::Scores;
use hushrec::eval::{Protocol, robustness};
use hushrec::model::Model;
use hushrec::train::Recipe;

use crate::contract::cases;
use crate::eval::protocol;
use crate::generated::tastes;
use crate::support::{add_sessions, builder, checkerboard, test};

#[test]
fn fakes_are_told_from_people_and_dropping_them_takes_their_reach() {
    let log = tastes(300, 240).into_log();
    assert!(Scores::of(&log.profiles()).fakes().iter().filter(|&&is_fake| is_fake).count() <= 6);
    let protocol = Protocol { cutoffs: vec![40], ..protocol() };
    let report = robustness(&log, &[Recipe::new("ease", &[]).unwrap()], &protocol, &mut |_| {}).unwrap();
    for attack in &report.attacks[..2] {
        assert!(attack.filler_auc > 0.95 && attack.pca_auc > 0.95 && attack.mixture_auc > 0.95, "{attack:?}");
        assert!(attack.fakes_dropped > 0.6 && attack.real_dropped < 0.02, "{attack:?}");
    }
    let average = &report.attacks[1].shifts[0];
    assert!(average.reach_attacked > average.reach_before + 0.05, "{report:?}");
    assert!(average.reach_filtered < average.reach_attacked, "{report:?}");
}

#[test]
fn repeating_a_visit_a_thousand_times_weighs_no_more_than_five_times() {
    let data = |repeats: usize| {
        let mut builder = builder(3);
        add_sessions(&mut builder, &checkerboard());
        for item in ["a0", "a1"].repeat(repeats) {
            builder.add(&Event { user: Some("bot"), session: Some("endless"), ..Event::view(item) });
        }
        builder.finish()
    };
    for case in cases() {
        let [endless, five, many] = [1000, 5, 25].map(|repeats| case.bytes(&data(repeats)));
        let [blend, of_five] = [&endless, &five].map(|file| Model::from_bytes(file).unwrap().blend().clone());
        // A ranker learns how often visitors return, so it reads more of a visit than the other parts do.
        assert!(endless == if blend.ranker.is_some() { many } else { five }, "{}", case.name);
        assert_eq!(format!("{:?}", blend.layers), format!("{:?}", of_five.layers), "{}", case.name);
    }
}
