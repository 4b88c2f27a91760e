//! Explains results, by attributing each score to the items and traits of the history.
//!
//! A sum of layers is attributed exactly, term by term. A ranker is no sum, so its probability is divided in
//! proportion to the terms that made the item a candidate.

use super::ReasonKind;
use super::models::{JoinedModel, Models};
use super::scores::{Breakdown, Ranked, Workspace};
use crate::core::FULL_ENGINE;
use crate::math::{Entry, keep_largest, sort_by_index};
use crate::model::candidates::{CANDIDATE_COUNT, REVISIT_WEIGHT};
use crate::model::{FoldIn, History, Keywords, Layer, LayerInput, Part, Relation};

/// A term of a result's score. It becomes a [`super::Reason`], with strings, only if it is shown.
#[derive(Debug, Clone, Copy)]
pub struct Contribution<'a> {
    pub kind: ReasonKind,
    /// The item of the history that it comes from.
    pub item: Option<u32>,
    pub terms: Terms<'a>,
    pub model: &'static str,
    pub amount: f32,
}

/// Where a reason's `terms` are found.
#[derive(Debug, Clone, Copy)]
pub enum Terms<'a> {
    One(&'a str),
    List(&'a [String]),
    /// The keywords that two items share, by their local indices.
    Shared(&'a Keywords, u32, u32),
}

impl Terms<'_> {
    pub const NONE: Self = Self::List(&[]);

    pub fn to_strings(self) -> Vec<String> {
        match self {
            Self::One(term) => vec![term.into()],
            Self::List(terms) => terms.iter().map(|term| term.as_str().into()).collect(),
            Self::Shared(keywords, from, to) => keywords.shared(from, to),
        }
    }
}

impl Contribution<'_> {
    /// A contribution that names no item of the history and has no keywords.
    pub fn new(kind: ReasonKind, model: &'static str, amount: f32) -> Self {
        Self { kind, item: None, terms: Terms::NONE, model, amount }
    }
}

/// The `count` largest contributions to the score of each of `items`, largest first.
pub fn explain<'a>(
    models: &'a Models,
    breakdowns: &[Breakdown<'a>],
    items: &[u32],
    count: usize,
    workspace: &mut Workspace,
) -> Vec<Vec<Contribution<'a>>> {
    let mut all = vec![Vec::new(); items.len()];
    if count == 0 {
        return all;
    }
    for (model, breakdown) in models.list().iter().zip(breakdowns) {
        add_model(model, breakdown, items, workspace, &mut all);
    }
    for (terms, &item) in all.iter_mut().zip(items) {
        if !terms.iter().any(|contribution| contribution.amount > 0.0) {
            let (model, local) = models.owner(item);
            terms.push(impersonal(model, local, 0.0));
        }
        let mut order = (0..).zip(terms.iter()).map(|(position, term)| (position, term.amount)).collect();
        keep_largest(&mut order, count);
        *terms = order.iter().map(|&(position, _)| terms[position as usize]).collect();
    }
    all
}

/// Adds one model's contributions to those of each item.
fn add_model<'a>(
    joined: &'a JoinedModel,
    breakdown: &Breakdown<'a>,
    items: &[u32],
    workspace: &mut Workspace,
    all: &mut [Vec<Contribution<'a>>],
) {
    let (model, ranked) = (&joined.model, &breakdown.ranked);
    let (mut positions, mut locals) = (Vec::new(), Vec::new());
    for (position, &item) in items.iter().enumerate() {
        if let Some(local) = joined.local(item) {
            positions.push(position);
            locals.push(local);
        }
    }
    let (layers, ranker_layers) = (&model.blend.layers, &model.blend.layers[..ranked.layers]);
    let mut like_inputs = Vec::new();
    for layer in ranker_layers {
        like_inputs.push(layer.input(ranked.likes.normalised_signals(layer.decay), &mut workspace.scratch));
    }
    let (mut direct, mut via_ranker) = (vec![Vec::new(); locals.len()], vec![Vec::new(); locals.len()]);
    add_layers(joined, ranker_layers, &like_inputs, &locals, &mut via_ranker);
    add_layers(joined, layers, &breakdown.inputs, &locals, &mut direct);

    for (index, &local) in locals.iter().enumerate() {
        let (direct, via_ranker) = (&mut direct[index], &mut via_ranker[index]);
        let baselines =
            layers.iter().zip(&breakdown.inputs).map(|(layer, input)| layer.baseline(input, local));
        let mut baseline: f32 = baselines.sum();
        if FULL_ENGINE && model.blend.ratings.is_some() {
            name_only_likes(joined, &ranked.likes, direct);
        }
        if FULL_ENGINE && layers.iter().any(is_network) {
            baseline = share_baseline(baseline, direct);
        }
        if let Some(penalty) = breakdown.penalties.iter().find(|penalty| penalty.item == local) {
            let relation = closest_relation(layers, penalty.dislike, local);
            let lowered = from_item(joined, penalty.dislike, local, relation, -penalty.amount);
            merge(direct, &[lowered]);
        }
        let mut add_trait = |text: &'a str, amount| {
            let contribution = Contribution::new(ReasonKind::Trait, joined.name(), amount);
            direct.push(Contribution { terms: Terms::One(text), ..contribution })
        };
        if let Some(traits) = model.blend.traits() {
            for &stated in &breakdown.traits {
                add_trait(&traits.names[stated as usize], traits.affinity(stated, local));
            }
        }
        for interest in &breakdown.interests {
            add_trait(interest.text, interest.gain(model, local));
        }
        let popular = baseline + breakdown.popularity_weight * model.popularity(local);
        direct.push(Contribution::new(ReasonKind::Popular, joined.name(), popular));
        match ranked.probabilities.iter().position(|entry| entry.0 == local) {
            Some(rank) => divide_probability(joined, ranked, rank, via_ranker),
            None => via_ranker.clear(),
        }
        merge(direct, via_ranker);
        for &contribution in direct.iter() {
            let amount = breakdown.scale * contribution.amount;
            if amount != 0.0 && amount.is_finite() {
                all[positions[index]].push(Contribution { amount, ..contribution });
            }
        }
    }
}

/// Adds what each item of the history gives each result, as one contribution for each relation.
fn add_layers<'a>(
    model: &'a JoinedModel,
    layers: &[Layer],
    inputs: &[LayerInput],
    results: &[u32],
    all: &mut [Vec<Contribution<'a>>],
) {
    let mut inputs = inputs.iter();
    for alike in layers.chunk_by(|a, b| a.relation == b.relation) {
        let mut amounts: Vec<Vec<Entry>> = vec![Vec::new(); results.len()];
        for (layer, input) in alike.iter().zip(&mut inputs) {
            layer.explain(input, results, &mut |result, from, amount| {
                if amount != 0.0 {
                    amounts[result].push((from, amount));
                }
            });
        }
        for ((amounts, terms), &result) in amounts.iter_mut().zip(&mut *all).zip(results) {
            sort_by_index(amounts);
            for same in amounts.chunk_by(|a, b| a.0 == b.0) {
                let (from, amount) = (same[0].0, same.iter().map(|entry| entry.1).sum());
                // What an item gives itself is one reason, whichever layers it comes through.
                match terms
                    .iter_mut()
                    .take_while(|_| from == result)
                    .find(|term| term.kind == ReasonKind::Again)
                {
                    Some(again) => again.amount += amount,
                    None => terms.push(from_item(model, from, result, alike[0].relation, amount)),
                }
            }
        }
    }
}

fn from_item(
    model: &JoinedModel,
    from: u32,
    result: u32,
    relation: Relation,
    amount: f32,
) -> Contribution<'_> {
    let (kind, terms) = match relation {
        _ if from == result => (ReasonKind::Again, Terms::NONE),
        Relation::Content | Relation::New => {
            (ReasonKind::Related(relation), Terms::Shared(&model.model.blend.keywords, from, result))
        }
        _ => (ReasonKind::Related(relation), Terms::NONE),
    };
    Contribution { kind, item: Some(model.item(from)), terms, model: model.name(), amount }
}

/// A model of ratings can find that a low rating speaks for another item. That is no reason to give a reader.
fn name_only_likes(model: &JoinedModel, likes: &History, terms: &mut Vec<Contribution>) {
    let is_liked = |item| likes.interactions.iter().any(|like| model.item(like.item) == item);
    let from_dislikes = terms.extract_if(.., |term| term.amount > 0.0 && !term.item.is_none_or(is_liked));
    let amount = from_dislikes.map(|term| term.amount).sum();
    terms.push(Contribution::new(ReasonKind::Taste, model.name(), amount));
}

/// Adds `others` to `terms`, so that no kind of reason comes twice for one item.
fn merge<'a>(terms: &mut Vec<Contribution<'a>>, others: &[Contribution<'a>]) {
    let known = terms.len();
    for other in others {
        match terms[..known].iter_mut().find(|term| term.kind == other.kind && term.item == other.item) {
            Some(term) => term.amount += other.amount,
            None => terms.push(*other),
        }
    }
}

/// Whether a layer's baseline is a network's bias. That is most of every score, but little of their differences.
fn is_network(layer: &Layer) -> bool {
    matches!(&layer.part, Part::FoldIn(part) if matches!(part.fold_in, FoldIn::Dense(_) | FoldIn::Gru(_)))
}

/// Shares a network's bias among the items that speak for a result, if the history has raised it at all. Returns
/// what is left of the bias.
fn share_baseline(baseline: f32, terms: &mut [Contribution]) -> f32 {
    if baseline <= 0.0 || terms.iter().map(|term| term.amount).sum::<f32>() <= 0.0 {
        return baseline;
    }
    let total: f32 = terms.iter().map(|term| term.amount.max(0.0)).sum();
    terms.iter_mut().for_each(|term| term.amount += term.amount.max(0.0) / total * baseline);
    0.0
}

/// The relation of the layer that ties two items most.
fn closest_relation(layers: &[Layer], from: u32, to: u32) -> Relation {
    let mut closest = (Relation::Similar, f32::MIN);
    for layer in layers {
        let affinity = layer.weight * layer.part.affinity(from, to);
        if affinity > closest.1 {
            closest = (layer.relation, affinity);
        }
    }
    closest.0
}

/// Scales the positive terms of the candidate at `rank` so that they add up to its probability.
fn divide_probability<'a>(
    model: &'a JoinedModel,
    ranked: &Ranked,
    rank: usize,
    terms: &mut Vec<Contribution<'a>>,
) {
    let ((local, probability), likes) = (ranked.probabilities[rank], &ranked.likes.interactions);
    let again: f32 = terms.iter().filter(|term| term.kind == ReasonKind::Again).map(|term| term.amount).sum();
    terms.retain(|term| term.amount > 0.0 && term.kind != ReasonKind::Again);
    if let Some(position) = likes.iter().position(|like| like.item == local) {
        let amount = again.max(0.0) + REVISIT_WEIGHT / (position + 1) as f32;
        terms.push(from_item(model, local, local, Relation::Similar, amount));
    }
    let lacking = ranked.threshold - ranked.candidates[rank].1;
    if lacking > 0.0 && rank < CANDIDATE_COUNT {
        terms.push(impersonal(model, local, lacking));
    }
    if terms.is_empty() {
        terms.push(match ranked.candidates[rank].1 > 0.0 {
            // With no term of its own, the candidate came from the second hop, which no one item stands for.
            true => Contribution::new(ReasonKind::Taste, model.name(), 1.0),
            false => impersonal(model, local, 1.0),
        });
    }
    let total: f32 = terms.iter().map(|term| term.amount).sum();
    terms.iter_mut().for_each(|term| term.amount *= probability / total);
}

/// The reason for an item that nothing in the history speaks for.
fn impersonal(model: &JoinedModel, local: u32, amount: f32) -> Contribution<'static> {
    let kind = if model.model.popularity(local) > 0.0 { ReasonKind::Popular } else { ReasonKind::Fallback };
    Contribution::new(kind, model.name(), amount)
}
