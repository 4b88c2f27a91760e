//! Chooses the part of a page that is its main text, and notes what it has besides text.

use super::body::{Block, Body};
use super::html::Anchor;
use super::inherited::Inherited;
use super::start_tag::{Region, StartTag};
use crate::core::language;
use crate::import::limits::META_VALUES;

#[derive(Default)]
pub struct MainText {
    /// Each element that may be the main text, with the language that it names.
    candidates: Vec<(Region, Option<String>)>,
    /// The most specific region that has a search field, a player, and an image that is no link.
    features: [Option<Region>; 3],
}

impl MainText {
    /// Reads a start tag, with the states around the element and inside it.
    pub fn read(&mut self, tag: &StartTag, outer: Inherited, inner: Inherited) {
        let found = [tag.is_search_field(), tag.is_player(), tag.name == "img" && !outer.is_link];
        for (region, _) in
            self.features.iter_mut().zip(found).filter(|(_, is_found)| *is_found && outer.is_text())
        {
            *region = Some(outer.region).max(*region);
        }
        if let Some(region) = tag.region().filter(|_| inner.is_text() && self.candidates.len() < META_VALUES)
        {
            self.candidates.push((region, tag.get("lang").and_then(language)));
        }
    }

    /// Chooses the most specific region that has enough text, and drops the blocks outside it.
    pub fn cut(mut self, body: &mut Body, anchors: &mut [Anchor]) {
        let bytes_in = |region: Region| {
            body.blocks.iter().filter(|block| block.region >= region).map(Block::len).sum::<usize>()
        };
        // An `<article>` that holds little of the text is a teaser or a comment.
        let is_main = |&region: &Region| {
            bytes_in(region) > if region == Region::Article { bytes_in(Region::Page) / 3 } else { 0 }
        };
        let region =
            [Region::Marked, Region::Main, Region::Article].into_iter().find(is_main).unwrap_or(Region::Page);
        body.is_marked = region == Region::Marked;
        [body.has_search_field, body.has_player, body.has_image] =
            self.features.map(|found| found >= Some(region));
        // Where there are several articles, each speaks only for itself.
        let articles = self.candidates.iter().filter(|known| known.0 == Region::Article).count();
        self.candidates.retain(|known| known.0 > Region::Article || articles == 1);
        body.lang = self.candidates.into_iter().rev().find_map(|(_, lang)| lang);

        let mut kept = 0..;
        let new_indices: Vec<Option<u32>> =
            body.blocks.iter().map(|block| (block.region >= region).then(|| kept.next())?).collect();
        for anchor in anchors {
            anchor.block = anchor.block.and_then(|index| *new_indices.get(index as usize)?);
            let is_archive = anchor.href.ends_with(".zip") || anchor.href.contains(".tar.");
            body.archive_links += usize::from(anchor.block.is_some() && is_archive);
        }
        body.finish(region);
    }
}
