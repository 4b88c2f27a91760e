//! A cap on the model's bytes.

use hushrec::model::Model;
use hushrec::rank::{Query, Wanted};
use hushrec::rerank::Recommender;
use hushrec::train::{Recipe, TrainError};

use crate::generated::{shop, site, tastes, topic_word, type_of};
use crate::support::{after, bytes, ids, test};

#[test]
fn a_smaller_model_keeps_what_matters_most() {
    let (walks, tastes) = (site(600, topic_word).finish(), tastes(200, 600).finish());
    for (algorithm, data, history) in
        [("auto", &walks, "t1p1"), ("ease", &tastes, "g1i0"), ("svd", &tastes, "g1i0")]
    {
        let whole = bytes(algorithm, &[], data);
        let fit =
            |budget| Recipe::new(algorithm, &[]).unwrap().with_budget(Some(budget)).fit(data, &mut |_| {});
        assert!(fit(whole.len()).unwrap().to_bytes() == whole);
        let Err(TrainError::OverBudget { least }) = fit(10) else { panic!("{algorithm} fits in 10 bytes") };

        let budget = (least + 3 * whole.len()) / 4;
        let thinned = fit(budget).unwrap().to_bytes();
        assert!((least + 1..=budget).contains(&thinned.len()), "{algorithm}: {} of {budget}", thinned.len());
        let mut recommender = Recommender::new(Some(Model::from_bytes(&thinned).unwrap()));
        let top = ids(&mut recommender, &Query { count: 2, ..after(history) });
        assert!(top.iter().all(|id| id[..2] == history[..2]), "{algorithm}: {top:?}");
    }
}

#[test]
fn no_budget_takes_the_only_list_of_an_item_that_was_never_sold() {
    let data = shop(1000).finish();
    let fit = |budget| Recipe::new("auto", &[]).unwrap().with_budget(Some(budget)).fit(&data, &mut |_| {});
    let Err(TrainError::OverBudget { least }) = fit(10) else { panic!("it fits in 10 bytes") };
    for (budget, wanted) in [(least, 1), (least.midpoint(bytes("auto", &[], &data).len()), 5)] {
        let mut recommender = Recommender::new(fit(budget).ok());
        for id in ["board-24", "teapot-21"] {
            let list = ids(&mut recommender, &Query { relation: Some(Wanted::Content), ..after(id) });
            assert!(
                list.len() >= wanted && type_of(&list[0]) == type_of(id),
                "{budget} bytes, {id}: {list:?}"
            );
        }
    }
}
