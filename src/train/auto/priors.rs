//! What the ranker knows of an item besides its popularity.

use std::collections::HashSet;

use super::parts::Kind;
use crate::data::{Dataset, Order};
use crate::model::Prior;
use crate::train::{coarse, popular};

/// The shares of the log over which the slow and the fast trend fade.
const SPANS: [f32; 2] = [0.15, 0.025];
/// Landing on an item says less about what is chosen next than moving on to it does.
const LANDING: f32 = 0.3;

/// Their number depends on the `kinds` that the whole data allows, so that one ranker fits every fold.
pub fn all(data: &Dataset, kinds: &[Kind]) -> Vec<Prior> {
    let mut counts = Vec::new();
    if kinds.contains(&Kind::Together) {
        counts.extend(SPANS.map(|span| trend(data, span)));
    }
    if kinds.contains(&Kind::Links) {
        counts.extend(links(data));
    }
    let logarithm = |count: f32| libm::logf(1.0 + coarse::count(count));
    counts.into_iter().map(|counts| Prior(counts.into_iter().map(logarithm).collect())).collect()
}

/// Each item's visitors, of whom one `span` of the log back counts about a third. All of them are in
/// the sum, so the floor on items holds for it.
fn trend(data: &Dataset, span: f32) -> Vec<f32> {
    let (mut trend, mut counted) = (vec![0.0; data.catalogue.len()], HashSet::new());
    for (age, visit) in data.visits.iter().rev().enumerate() {
        let faded = libm::expf(-(age as f32) / (span * data.visits.len() as f32));
        let weight = if visit.order == Order::Set { span } else { faded };
        for (position, step) in visit.steps.iter().enumerate() {
            let is_landing = position == 0 && visit.order == Order::Sequence;
            if counted.insert((visit.visitor, step.0)) {
                trend[step.0 as usize] += if is_landing { weight * LANDING } else { weight };
            }
        }
    }
    trend
}

/// The links to each item, the visitors that they would bring by chance, and the links from it.
fn links(data: &Dataset) -> [Vec<f32>; 3] {
    let visitors = popular::visitors_by_item(&data.visits, data);
    let (mut inbound, mut offered) = (vec![0.0; visitors.len()], vec![0.0; visitors.len()]);
    for (content, visitors) in data.contents.iter().zip(visitors) {
        for &to in &content.links {
            inbound[to as usize] += 1.0;
            offered[to as usize] += visitors / content.links.len() as f32;
        }
    }
    [inbound, offered, data.contents.iter().map(|content| content.links.len() as f32).collect()]
}
