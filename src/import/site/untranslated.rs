//! Finds the pages that stand in a language's folder, but only repeat the original for want of a translation.

use std::collections::{HashMap, HashSet};

use super::body::Block;
use super::editions::Placement;
use super::page::Page;
use super::selection::PageStatus;
use crate::core::Axis;

pub const UNTRANSLATED: &str = "untranslated";
/// A page that keeps this many tenths of the original's prose is untranslated. Themes translate a few labels.
const MIN_TENTHS: usize = 8;
const SENTENCE_BYTES: usize = 80;

/// Makes each untranslated page an alias of its original.
pub fn leave_out(pages: &[Page], placements: &[Placement], statuses: &mut [PageStatus]) {
    let key = |placement: &'_ Placement, lang: &Option<String>| {
        let version = placement.variants.iter().find(|variant| variant.axis == Axis::Version);
        Some((placement.twins?, version.map(|version| version.name.clone()), lang.clone()?))
    };
    // The pages that are in the language of their place, a default region's last so that it is kept.
    let mut native: Vec<(&Page, &Placement)> =
        pages.iter().zip(placements).filter(|(_, placement)| placement.lang == placement.site_lang).collect();
    native
        .sort_by_key(|(_, placement)| placement.variants.iter().filter(|variant| variant.is_default).count());
    let originals: HashMap<_, &Page> = native
        .into_iter()
        .filter_map(|(page, placement)| Some((key(placement, &placement.lang)?, page)))
        .collect();

    for (page, placement) in pages.iter().zip(placements) {
        let twin_in = |lang| originals.get(&key(placement, lang)?).filter(|twin| twin.index != page.index);
        let original = match () {
            _ if statuses[page.index as usize] != PageStatus::Published => None,
            _ if placement.lang != placement.site_lang => twin_in(&placement.lang),
            _ if placement.lang == placement.source_lang => None,
            _ => twin_in(&placement.source_lang).filter(|original| repeats(page, original)),
        };
        if let Some(original) = original {
            statuses[page.index as usize] = PageStatus::Alias(UNTRANSLATED, original.index);
        }
    }
}

fn repeats(page: &Page, original: &Page) -> bool {
    // A translated title and introduction may stand above a long list of names.
    let theirs: HashSet<u64> = original.body.blocks.iter().map(|block| block.hash).collect();
    let mut new = page.body.own_blocks().filter(|block| !theirs.contains(&block.hash));
    if page.meta.heading() != original.meta.heading()
        && new.any(|block| !block.is_heading && block.len() > SENTENCE_BYTES)
    {
        return false;
    }
    let blocks: HashSet<u64> = page.body.blocks.iter().map(|block| block.hash).collect();
    // A translation keeps the samples of code too.
    let is_code = |block: &&Block| {
        let text = original.body.text(block);
        text.starts_with('`') && text.ends_with('`')
    };
    let prose: Vec<&Block> = original.body.own_blocks().filter(|block| !is_code(block)).collect();
    let kept =
        prose.iter().filter(|block| blocks.contains(&block.hash)).map(|block| block.len()).sum::<usize>();
    kept > 0 && kept * 10 >= prose.into_iter().map(Block::len).sum::<usize>() * MIN_TENTHS
}
