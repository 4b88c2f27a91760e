//! Searches a model's items and answers queries, so that the owner can play a visitor.

use std::cell::OnceCell;

use serde_json::json;

use super::items::{ItemView, by_popularity};
use crate::core::{InputError, Value};
use crate::dataset::text;
use crate::import::read_date;
use crate::model::Model;
use crate::rank::{Query, Ranking};
use crate::rerank::Recommender;

pub struct Player {
    description: serde_json::Value,
    /// The most popular first.
    items: Vec<ItemView>,
    /// Each item's title, id and tags in lower case and without accents, made for the first search.
    texts: OnceCell<Vec<[String; 3]>>,
    recommender: Recommender,
}

impl Player {
    pub fn new(model: Model) -> Self {
        let items: Vec<ItemView> =
            by_popularity(&model).into_iter().map(|item| ItemView::of(&model, item)).collect();
        let description = json!({ "algorithm": model.algorithm(), "items": items.len() });
        Self { description, items, texts: OnceCell::new(), recommender: Recommender::new(Some(model)) }
    }

    pub fn description(&self) -> &serde_json::Value {
        &self.description
    }

    /// The items that have all the words, in any case and with or without accents: those of that very name
    /// first, then those whose title starts so, then by popularity.
    pub fn search(&self, words: &str, count: usize) -> Vec<&ItemView> {
        let texts = |item: &ItemView| {
            [normalised(&item.title), normalised(&item.id), normalised(&item.tags.join(" "))]
        };
        let texts = self.texts.get_or_init(|| self.items.iter().map(texts).collect());
        let words = normalised(words.trim());
        let has_all = |texts: &[String; 3]| {
            words.split_whitespace().all(|word| texts.iter().any(|text| text.contains(word)))
        };
        let mut found: Vec<_> = self.items.iter().zip(texts).filter(|(_, texts)| has_all(texts)).collect();
        found
            .sort_by_key(|(_, [title, id, _])| (*title != words && *id != words, !title.starts_with(&words)));
        found.into_iter().take(count).map(|(item, _)| item).collect()
    }

    /// `query` is what `recommend()` takes in a page.
    pub fn recommend(&mut self, query: &Value) -> Result<Ranking, InputError> {
        self.recommender.answer(&Query::default().with(query, read_date)?)
    }
}

fn normalised(text: &str) -> String {
    text::without_accents(&text::normalised(text)).replace('ñ', "n")
}
