//! The pipeline of a query: history, eligibility, scored candidates, re-rankers, reasons.

use super::list::List;
use super::pool::Pool;
use super::scoring::Scorer;
use super::{confidence, explanation, greedy, novelty, rules, sequence, serendipity};
use crate::rank::eligibility::Eligibility;
use crate::rank::history::EventHistory;
use crate::rank::{Options, Query, Ranking, page_rules};

/// Answers a query. MMR also keeps the results unlike the items that were `shown` earlier.
///
/// Most queries take one pass of the loop. There is another when `atMost`, `bury` or repeated titles leave too few of the
/// candidates, and one for each place of a sequence, whose results join the history.
pub fn recommend<'a>(
    query: &'a Query<'a>,
    options: &'a Options<'a>,
    shown: &[u32],
    mut scorer: Scorer<'a>,
) -> Ranking {
    let models = scorer.models();
    let history = EventHistory::of(query, models);
    let mut list = List::new(query, options, models, scorer.pinned(query, &options.rules.pins, &history));

    while list.needs_candidates() {
        let so_far = sequence::continued(&history, &list);
        let has_room = |item| list.has_room_for(item);
        let eligibility = Eligibility::new(query, &so_far, models).restricted_to(&has_room);
        let (count, reasons) = (list.candidates_wanted(), list.reasons_wanted());
        if !options.reranks() {
            let results = scorer.score(query, &so_far, &eligibility, count, reasons);
            list.finish_with(results);
            break;
        }
        let candidates = scorer.score_with_repeats(query, &so_far, &eligibility, count, reasons);
        let obvious = if options.serendipity > 0.0 {
            scorer.unpersonalised(list.places_per_pass())
        } else {
            Vec::new()
        };

        let mut pool = Pool::new(candidates, |item| rules::boost(&options.rules, models.card(item)));
        confidence::drop_unsure(&mut pool, options.min_confidence, models, scorer.workspace);
        novelty::reward(&mut pool, options.novelty, models);
        serendipity::reward(&mut pool, options.serendipity, &so_far, &obvious, &mut scorer.similarity);
        rules::reward_trade_off(&mut pool, options.rules.trade_off, models);
        greedy::fill(&mut list, pool, &history, shown, &mut scorer.similarity);
    }

    let mut ranking = explanation::ranking(query, &history, models, list.results(), scorer.workspace);
    ranking.items.iter_mut().for_each(|item| item.placed = options.reranks());
    page_rules::place_pins(&mut ranking, query, &history, models);
    ranking
}
