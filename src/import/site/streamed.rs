//! Follows React's streamed markup to the page that a reader gets.
//!
//! React sends a part that was not ready as `<!--$?--><template id="B:0"></template>Loading…<!--/$-->`. The part
//! itself comes later, as `<div hidden id="S:0">`, and the script `$RC("B:0","S:0")` moves it into place.

use std::collections::HashMap;

use super::start_tag::StartTag;
use crate::import::limits::META_VALUES;

/// `State` is what a place in the page passes on to its content.
pub struct Streamed<'a, State> {
    html: &'a str,
    /// The id of each segment with that of its slot. It is read once the page shows a sign of streaming.
    slots: Option<HashMap<&'a str, &'a str>>,
    states: HashMap<String, State>,
    /// How many Suspense boundaries are open, counted from the outermost one that shows a fallback.
    fallback_depth: usize,
}

impl<'a, State: Copy> Streamed<'a, State> {
    pub fn new(html: &'a str) -> Self {
        Self { html, slots: None, states: HashMap::new(), fallback_depth: 0 }
    }

    pub fn read_comment(&mut self, comment: &[u8]) {
        match comment {
            b"$?" if !self.slots().is_empty() => self.fallback_depth += 1,
            b"$" | b"$!" | b"$~" if self.fallback_depth > 0 => self.fallback_depth += 1,
            b"/$" => self.fallback_depth = self.fallback_depth.saturating_sub(1),
            _ => {}
        }
    }

    /// Whether the text at this point is a placeholder, which a later segment replaces.
    pub fn is_in_fallback(&self) -> bool {
        self.fallback_depth > 0
    }

    /// Notes a `<template>`, which may be a slot.
    pub fn add_slot(&mut self, id: &str, state: State) {
        if id.contains(':') && !self.slots().is_empty() && self.states.len() < META_VALUES {
            self.states.insert(id.into(), state);
        }
    }

    /// The state of the slot that an element's content is moved to, if the element is a segment.
    pub fn destination(&self, tag: &StartTag) -> Option<State> {
        self.states.get(*self.slots.as_ref()?.get(tag.get("id")?)?).copied()
    }

    fn slots(&mut self) -> &HashMap<&'a str, &'a str> {
        let call = |text: &'a str| {
            let mut parts = text.split(['"', '\'']);
            let (name, first, second) = (parts.next()?, parts.next()?, parts.nth(1)?);
            match name {
                "C(" | "R(" => Some((second, first)),
                "S(" => Some((first, second)),
                _ => None,
            }
        };
        self.slots
            .get_or_insert_with(|| self.html.split("$R").skip(1).filter_map(call).take(META_VALUES).collect())
    }
}
