//! The query's `relation`: which of a model's layers make the list.

use crate::core::{InputError, Value};
use crate::model::{Layer, Relation};

/// The kind of tie between the history and a result that a query asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wanted {
    /// What visitors open next, and where the author leads.
    Next,
    /// What is in the same basket or visit. Likeness of content never is, since that finds rivals.
    Together,
    Content,
    /// Any tie. Likeness of content counts as much as all that a log says.
    Related,
}

impl Wanted {
    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        match value.text("relation") {
            Ok("next") => Ok(Self::Next),
            Ok("together") => Ok(Self::Together),
            Ok("content") => Ok(Self::Content),
            Ok("related") => Ok(Self::Related),
            _ => Err(InputError::expected("relation", r#""next", "together", "content" or "related""#)),
        }
    }

    /// For each layer, whether it decides the list. `None` means that the model ranks as it usually does.
    pub(super) fn deciding(self, layers: &[Layer]) -> Option<Vec<bool>> {
        let is_meant = |layer: &Layer| match layer.relation {
            Relation::Next | Relation::Sequel | Relation::Link => self == Self::Next,
            Relation::Together | Relation::Pooled => self == Self::Together,
            Relation::Content => self == Self::Content,
            Relation::Similar | Relation::Neighbours | Relation::New => false,
        };
        let has_any = layers.iter().any(is_meant);
        let decides =
            |layer: &Layer| if has_any { is_meant(layer) } else { !layer.relation.is_from_catalogue() };
        (has_any || self == Self::Together).then(|| layers.iter().map(decides).collect())
    }
}
