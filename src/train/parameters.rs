//! Declares an algorithm's parameters once, as a struct from which its [`Setting`]s follow.

use std::fmt::Debug;

use super::{Kind, Setting};
use crate::dataset::{Dataset, Order};

/// Declares a struct of parameters. A field's name is its key, and its doc comment is its help.
///
/// | Field | Meaning |
/// |---|---|
/// | `window: usize { max: 1000, default: 5 }` | A whole number from 1. An `f32` starts at 0. |
/// | `factors: Option<usize> { max: 512 }` | Unset by default, so the trainer chooses from the data. |
/// | `factors: Option<usize> { max: 512, usually: 64 }` | The same, where the help can show the usual choice. |
/// | `loss: Loss` | An enum made by [`choice!`], or a `bool`, whose options are `off` and `on`. |
///
/// A parameter that does not always have an effect ends with `where ("ratings", |parameters, data| …)`: what
/// it needs, in words and as a test of the other parameters and the [`DataShape`]. Setting it in vain is an
/// error.
macro_rules! parameters {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $help:expr])+
            $field:ident: $type:ty
            $({ max: $max:expr $(, default: $default:expr)? $(, usually: $usual:expr)? })?
            $(where ($need:expr, $is_met:expr))?,
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {$(
            $(#[doc = $help])+
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: parameters!(@first $($($default,)?)? Default::default(),),)+ }
            }
        }

        impl $crate::train::parameters::Parameters for $name {
            const SETTINGS: &'static [$crate::train::Setting] = &[$($crate::train::Setting {
                key: stringify!($field),
                about: concat!($($help),+).trim_ascii_start(),
                kind: <$type as $crate::train::parameters::Parameter>::KIND $(.with_range(
                    $max as f64,
                    parameters!(@first $(Some($default as f64),)? $(Some($usual as f64),)? None,),
                ))?,
            },)+];

            fn set(&mut self, key: &str, text: &str) -> Option<()> {
                match key {
                    $(stringify!($field) => self.$field = $crate::train::parameters::Parameter::parse(text)?,)+
                    _ => return None,
                }
                Some(())
            }

            fn values(&self) -> Vec<String> {
                vec![$($crate::train::parameters::Parameter::text(&self.$field)),+]
            }

            const NEEDS: &'static [$crate::train::parameters::Need<Self>] = &[$($(
                $crate::train::parameters::Need { key: stringify!($field), what: $need, is_met: $is_met },
            )?)+];
        }
    };
    (@first $first:expr, $($rest:expr,)*) => { $first };
}

/// Declares an enum that can be a parameter, with the text of each option. The first is the default.
macro_rules! choice {
    ($(#[$attribute:meta])* pub enum $name:ident { $($(#[$about:meta])* $option:ident = $text:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($(#[$about])* $option,)+ }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$option),+][0]
            }
        }

        impl $crate::train::parameters::Parameter for $name {
            const KIND: $crate::train::Kind = $crate::train::Kind::Choice { options: &[$($text),+] };

            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$option),)+
                    _ => None,
                }
            }

            fn text(&self) -> String {
                match self { $(Self::$option => $text,)+ }.into()
            }
        }
    };
}

/// The help of the parameters that several algorithms have, for `#[doc = help!(decay)]`.
macro_rules! help {
    (decay) => {
        "What is left of an item's weight after each later item of the history"
    };
    (fade) => {
        "The days after which an event counts half in training. Unset, none fades"
    };
    (factors) => {
        "The length of an item's vector. Unset, a small catalogue gets fewer"
    };
    (epochs) => {
        "Epochs: passes over the events. Unset, a small log gets more"
    };
    (rate) => {
        "The learning rate"
    };
    (network_rate) => {
        "The learning rate of the item vectors; the inner layers take a quarter of it"
    };
    (regularisation) => {
        "How strongly weights are held near zero; below 0.001 it counts as 0.001"
    };
    (window) => {
        "How many steps apart two items of a visit may be"
    };
    (similarity) => {
        "How similarity is measured"
    };
    (shrinkage) => {
        "A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0"
    };
    (ranking_loss) => {
        "What training optimises: the whole order with `bpr`, and the top of the list with the others"
    };
    (ranking_regularisation) => {
        "How strongly vectors are held near zero. Unset, `climf` gets 0.385"
    };
    (batch_negatives) => {
        "Negative samples that a mini-batch shares; a smaller catalogue is scored whole"
    };
    (history_dropout) => {
        "The share of a history that is hidden from the network in training"
    };
    (predictors) => {
        "The nearest items that may predict an item"
    };
    (sparsity) => {
        "The L1 penalty, which sets weak weights to zero"
    };
    (popularity) => {
        "What being the most popular adds in a list, in standard deviations of the ratings; 0 ranks by \
         predicted rating. Unset, events without ratings get 0.06"
    };
}

pub(super) use {choice, help, parameters};

/// What [`parameters!`] implements.
pub trait Parameters: Debug + Clone + Default + Send + Sync + 'static {
    const SETTINGS: &'static [Setting];
    const NEEDS: &'static [Need<Self>];

    /// Returns `None` if there is no such field, or if the text is not of its type.
    fn set(&mut self, key: &str, text: &str) -> Option<()>;
    /// The fields as text, in the order of the settings.
    fn values(&self) -> Vec<String>;
}

/// The condition under which a parameter has an effect.
pub struct Need<P> {
    pub key: &'static str,
    pub what: &'static str,
    pub is_met: fn(&P, DataShape) -> bool,
}

/// The facts about a dataset that decide whether a parameter has an effect.
#[derive(Debug, Clone, Copy, Default)]
pub struct DataShape {
    /// It has the events themselves, and not only their counts or a catalogue.
    pub has_events: bool,
    pub has_ratings: bool,
    /// Some events belong to a visit or a basket, and not to a user's undated set.
    pub has_visits: bool,
    /// Some visit or basket has two items.
    pub has_pairs: bool,
    pub has_order: bool,
    pub has_times: bool,
    pub has_attributes: bool,
}

impl DataShape {
    pub fn of(data: &Dataset) -> Self {
        Self {
            has_events: data.counts.is_none() && !data.visits.is_empty(),
            has_ratings: data.has_ratings(),
            has_visits: data.counts.is_some() || data.visits.iter().any(|visit| visit.order != Order::Set),
            has_pairs: data.has_pairs(Order::Sequence) || data.has_pairs(Order::Basket),
            has_order: data.has_order(),
            has_times: data.latest_time().is_some(),
            has_attributes: data.catalogue.cards().iter().any(|card| !card.attributes.is_empty()),
        }
    }

    /// The shape of the same catalogue with unrated sets for events, which is what a hybrid derives.
    pub fn of_sets(self) -> Self {
        Self { has_events: true, has_attributes: self.has_attributes, ..Self::default() }
    }
}

/// A type that a field of [`parameters!`] can have.
pub trait Parameter: Sized {
    /// The kind of setting, before the field gives it a range.
    const KIND: Kind;

    fn parse(text: &str) -> Option<Self>;
    fn text(&self) -> String;
}

macro_rules! number_parameter {
    ($type:ty, $kind:expr) => {
        impl Parameter for $type {
            const KIND: Kind = $kind;

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn text(&self) -> String {
                self.to_string()
            }
        }
    };
}

number_parameter!(usize, Kind::Whole { max: u32::MAX, default: None });
number_parameter!(f32, Kind::Number { max: f32::MAX as f64, default: None });

impl Parameter for bool {
    const KIND: Kind = Kind::Choice { options: &["off", "on"] };

    fn parse(text: &str) -> Option<Self> {
        [false, true].into_iter().find(|value| value.text() == text)
    }

    fn text(&self) -> String {
        if *self { "on" } else { "off" }.into()
    }
}

impl<T: Parameter> Parameter for Option<T> {
    const KIND: Kind = T::KIND;

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}
