//! Mends the site's reading order where a catalogue or a date has taken pages out of it.

use std::collections::HashMap;

use crate::dataset::{Item, first_published};

/// Makes each of the `items` that leads on to one of `left_out` lead to the first published page after that.
pub fn skip_left_out(items: &mut [Item], left_out: &[Item]) {
    if left_out.is_empty() {
        return;
    }
    let all: Vec<&Item> = items.iter().chain(left_out).collect();
    let indices: HashMap<&str, u32> = all.iter().map(|item| item.card.id.as_str()).zip(0..).collect();
    let step = |item: u32| indices.get(all[item as usize].next.as_deref()?).copied();
    let arrivals = first_published((0..all.len()).map(|item| item < items.len()).collect(), step);
    let next = |item: u32| Some(all[arrivals[step(item)? as usize]? as usize].card.id.clone());
    let next: Vec<Option<String>> = (0..items.len() as u32).map(next).collect();
    items.iter_mut().zip(next).for_each(|(item, next)| item.next = next);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Card;

    #[test]
    fn the_order_goes_on_past_pages_that_are_left_out() {
        let item = |(id, next): (&str, &str)| Item { next: Some(next.into()), ..Card::bare(id).into() };
        let mut items = [("a", "x"), ("b", "c"), ("c", "z")].map(item);
        skip_left_out(&mut items, &[("x", "y"), ("y", "b"), ("z", "z")].map(item));
        assert_eq!(items.map(|item| item.next), [Some("b".into()), Some("c".into()), None]);
    }
}
