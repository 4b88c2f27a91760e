//! Takes the results' scores apart again.

use serde::Serialize;

use super::history::History;
use super::sources::{Source, Sources};
use crate::math::{Accumulator, Entry, keep_largest};
use crate::model::{Relation, Scratch};

/// A share of a result's score.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Reason {
    pub kind: ReasonKind,
    /// The item of the history that it comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The words and tags that the two share, where the kind is content.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
    /// `"published"` or `"device"`.
    pub model: &'static str,
    pub contribution: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReasonKind {
    Popular,
    /// Nothing speaks for the item: it fills the list.
    Fallback,
    #[serde(untagged)]
    Related(Relation),
}

/// One share, before the strings of the few that are shown are copied.
#[derive(Clone, Copy)]
struct Share<'a> {
    source: &'a Source,
    kind: ReasonKind,
    item: Option<u32>,
    amount: f32,
}

/// The `count` largest shares of each result's score. `scales` are the sources' weights in it.
pub fn explain<'a>(
    results: &[Entry],
    count: usize,
    history: &History,
    sources: &'a Sources,
    scales: &[f32],
    scratch: &mut Scratch,
) -> Vec<Vec<Reason>> {
    let mut shares: Vec<Vec<Share>> = vec![Vec::new(); results.len()];
    if count > 0 {
        for (source, &scale) in sources.list().iter().zip(scales) {
            add_shares(source, scale, results, history, scratch, &mut shares);
        }
    }
    let largest = |(shares, &(slot, _)): (&mut Vec<Share<'a>>, &Entry)| {
        if !shares.iter().any(|share| share.amount > 0.0) {
            shares.extend(filler(sources, slot));
        }
        let mut order = (0..).zip(shares.iter()).map(|(position, share)| (position, share.amount)).collect();
        keep_largest(&mut order, count);
        order.iter().map(|&(position, _)| reason(shares[position as usize], slot, sources)).collect()
    };
    shares.iter_mut().zip(results).map(largest).collect()
}

fn add_shares<'a>(
    source: &'a Source,
    scale: f32,
    results: &[Entry],
    history: &History,
    scratch: &mut Scratch,
    shares: &mut [Vec<Share<'a>>],
) {
    let model = &source.model;
    let (mut positions, mut items) = (Vec::new(), Vec::new());
    for (position, &(slot, _)) in results.iter().enumerate() {
        if let Some(item) = source.item(slot) {
            positions.push(position);
            items.push(item);
        }
    }
    let mut add = |result: usize, kind, item, amount: f32| {
        if amount != 0.0 && (scale * amount).is_finite() {
            shares[positions[result]].push(Share { source, kind, item, amount: scale * amount });
        }
    };
    let mut sums = Accumulator::<f32>::default();
    for layer in &model.blend.layers {
        let mut credits: Vec<Vec<Entry>> = vec![Vec::new(); items.len()];
        let signals = history.signals(source, layer.decay);
        layer.explain(&signals, &items, scratch, &mut |result, item, amount| {
            credits[result].push((item, amount))
        });
        for (result, credits) in credits.iter().enumerate() {
            sums.reset(model.catalogue.len());
            credits.iter().for_each(|&(item, amount)| *sums.entry(item) += amount);
            for (item, amount) in sums.iter() {
                add(result, ReasonKind::Related(layer.relation), Some(item), amount);
            }
        }
    }
    for (result, &item) in items.iter().enumerate() {
        add(result, ReasonKind::Popular, None, model.blend.popularity_weight * model.popularity(item));
    }
}

/// Why an item that earned no score is in the list.
fn filler(sources: &Sources, slot: u32) -> Option<Share<'_>> {
    let (source, item) = sources.list().iter().find_map(|source| Some((source, source.item(slot)?)))?;
    let kind = if source.model.popularity(item) > 0.0 { ReasonKind::Popular } else { ReasonKind::Fallback };
    Some(Share { source, kind, item: None, amount: 0.0 })
}

fn reason(share: Share, result: u32, sources: &Sources) -> Reason {
    let card = share.item.map(|item| sources.card(share.source.slot(item)));
    let pair = share
        .item
        .zip(share.source.item(result))
        .filter(|_| share.kind == ReasonKind::Related(Relation::Content));
    Reason {
        terms: pair.map_or(Vec::new(), |(from, to)| share.source.model.blend.keywords.shared(from, to)),
        kind: share.kind,
        item: card.map(|card| card.id.clone()),
        title: card.map(|card| card.label().into()),
        model: if share.source.is_device { "device" } else { "published" },
        contribution: share.amount,
    }
}
