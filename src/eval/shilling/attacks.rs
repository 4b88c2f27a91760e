//! Generates the profiles of shilling attacks. A push attack gives the highest rating to the target and to a few
//! selected items, and a nuke attack the lowest. Both rate filler items that are drawn uniformly.
//!
//! The random and average attacks are from Lam and Riedl, "Shilling Recommender Systems for Fun and Profit"
//! (WWW 2004). The bandwagon and segment attacks follow Mobasher, Burke, Bhaumik and Williams, "Toward
//! Trustworthy Recommender Systems" (ACM TOIT, 2007), except that bandwagon fillers are rated as in the average
//! attack, and a segment is the target's own audience. The two nuke attacks are from that paper too. Popular fillers
//! are the "average over popular" attack of Hurley, Cheng and Zhang, "Statistical Attack Detection" (RecSys 2009).

use serde::Serialize;

use crate::core::Scale;
use crate::math::training::sparse::{self, MatrixExt, RowExt, SparseMatrix};
use crate::math::{Accumulator, Entry, Random, keep_largest};

/// The filler size: this share of the items, within the bounds below.
const FILLER_SHARE: f32 = 0.05;
const FILLERS: (usize, usize) = (20, 200);
/// How many selected items a bandwagon or segment profile has.
const SELECTED: usize = 5;
/// Popular fillers come from one in this many items.
const POPULAR_ONE_IN: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attack {
    /// Fillers are rated around the overall mean.
    Random,
    /// Fillers are rated around their own means.
    Average,
    /// As the average attack, with the most popular items selected.
    Bandwagon,
    /// The favourites of the target's audience are selected, and fillers get the lowest rating.
    Segment,
    /// As the average attack, with fillers from the most popular items alone.
    PopularFiller,
    /// A nuke attack whose fillers get the highest rating.
    LoveHate,
    /// A nuke attack as the average one, with the least popular items selected.
    ReverseBandwagon,
}

impl Attack {
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Average,
        Self::Bandwagon,
        Self::Segment,
        Self::PopularFiller,
        Self::LoveHate,
        Self::ReverseBandwagon,
    ];

    /// Whether it aims to take its target out of the lists, which needs ratings.
    pub fn is_nuke(self) -> bool {
        matches!(self, Self::LoveHate | Self::ReverseBandwagon)
    }
}

pub struct AttackGenerator<'a> {
    profiles: &'a SparseMatrix,
    by_item: SparseMatrix,
    scale: Scale,
    mean: f32,
    deviation: f32,
    /// The items that have visitors, most popular first.
    pub by_popularity: Vec<u32>,
}

impl<'a> AttackGenerator<'a> {
    pub fn new(profiles: &'a SparseMatrix, scale: Scale) -> Self {
        let (by_item, overall) = (profiles.transposed(), sparse::mean(profiles.data()));
        let deviation = sparse::mean(profiles.map(|rating| (rating - overall).powi(2)).data()).sqrt();
        let mut visited: Vec<Entry> =
            (0..).zip(profiles.column_counts()).filter(|entry| entry.1 > 0.0).collect();
        keep_largest(&mut visited, usize::MAX);
        Self {
            profiles,
            by_item,
            scale,
            mean: overall,
            deviation,
            by_popularity: visited.iter().map(|entry| entry.0).collect(),
        }
    }

    pub fn profiles(
        &self,
        attack: Attack,
        target: u32,
        count: usize,
        random: &mut Random,
    ) -> Vec<Vec<Entry>> {
        let mut selected = match attack {
            Attack::Random | Attack::Average | Attack::PopularFiller | Attack::LoveHate => Vec::new(),
            Attack::ReverseBandwagon => self.by_popularity.iter().rev().copied().take(SELECTED).collect(),
            Attack::Bandwagon => self.by_popularity.iter().copied().take(SELECTED).collect(),
            Attack::Segment => self.favourites(target),
        };
        selected.retain(|&item| item != target);
        selected.push(target);
        let mut others: Vec<u32> =
            self.by_popularity.iter().copied().filter(|item| !selected.contains(item)).collect();
        let fillers =
            ((others.len() as f32 * FILLER_SHARE) as usize).clamp(FILLERS.0, FILLERS.1).min(others.len() / 2);
        if attack == Attack::PopularFiller {
            others.truncate((others.len() / POPULAR_ONE_IN).max(2 * fillers));
        }
        let extreme = if attack.is_nuke() { self.scale.low() } else { self.scale.high() };
        let profile = |_| {
            random.shuffle(&mut others);
            let mut profile: Vec<Entry> = others[..fillers]
                .iter()
                .map(|&item| (item, self.filler_rating(attack, item, random)))
                .collect();
            profile.extend(selected.iter().map(|&item| (item, extreme)));
            random.shuffle(&mut profile);
            profile
        };
        (0..count).map(profile).collect()
    }

    fn filler_rating(&self, attack: Attack, item: u32, random: &mut Random) -> f32 {
        let centre = match attack {
            Attack::Segment => return self.scale.low(),
            Attack::LoveHate => return self.scale.high(),
            Attack::Random => self.mean,
            _ => sparse::mean(self.by_item.row(item).data()),
        };
        // The sum of twelve uniform numbers is near enough to normal.
        let normal = (0..12).map(|_| random.unit()).sum::<f64>() - 6.0;
        self.scale.limit((centre + self.deviation * normal as f32).round())
    }

    /// The items that the target's visitors have most often.
    fn favourites(&self, target: u32) -> Vec<u32> {
        let mut counts = Accumulator::<f32>::default();
        counts.reset(self.profiles.cols());
        for &visitor in self.by_item.row(target).indices() {
            self.profiles.row(visitor).entries().for_each(|(item, rating)| *counts.entry(item) += rating);
        }
        let mut best = counts.iter().filter(|entry| entry.0 != target).collect();
        keep_largest(&mut best, SELECTED);
        best.iter().map(|entry| entry.0).collect()
    }
}
