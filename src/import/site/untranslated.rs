//! Finds the pages that stand in a language's folder, but only repeat the original for want of a translation.

use std::collections::{HashMap, HashSet};

use super::body::Block;
use super::editions::Placement;
use super::page::Page;
use super::selection::PageStatus;
use crate::core::Axis;
use crate::dataset::text::{language_of, reads_as};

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
        let twin_in = |lang: Option<&str>| {
            originals.get(&key(placement, &lang.map(String::from))?).filter(|twin| twin.index != page.index)
        };
        let (lang, source, text) =
            (placement.lang.as_deref(), placement.source_lang.as_deref(), &page.body.text);
        let is_in = |lang: Option<&str>| lang.and_then(|lang| reads_as(lang, text)) == Some(true);
        let original = match () {
            _ if statuses[page.index as usize] != PageStatus::Published || placement.twins.is_none() => None,
            _ if placement.lang != placement.site_lang => twin_in(lang),
            // Of two pages with one text, the original is the one whose language the text is in.
            _ => {
                let by_text =
                    twin_in(lang.map(|lang| language_of(lang, text)).filter(|&found| Some(found) != lang));
                let by_site = twin_in(source).filter(|_| lang != source && (is_in(source) || !is_in(lang)));
                by_text.into_iter().chain(by_site).find(|original| repeats(page, original))
            }
        };
        if let Some(original) = original {
            statuses[page.index as usize] = PageStatus::Alias(UNTRANSLATED, original.index);
        }
    }
}

fn repeats(page: &Page, original: &Page) -> bool {
    let blocks: HashSet<u64> = page.body.blocks.iter().map(|block| block.hash).collect();
    // A translation keeps the samples of code too.
    let is_code = |block: &&Block| {
        let text = original.body.text(block);
        text.starts_with('`') && text.ends_with('`')
    };
    let prose: Vec<&Block> = original.body.own_blocks().filter(|block| !is_code(block)).collect();
    let (kept, replaced): (Vec<&Block>, Vec<&Block>) =
        prose.iter().partition(|block| blocks.contains(&block.hash));
    // A translated title and introduction may stand above a long list of names.
    let is_introduced = page.meta.heading() != original.meta.heading()
        && replaced.iter().any(|block| !block.is_heading && block.len() > SENTENCE_BYTES);
    let bytes = |blocks: &[&Block]| blocks.iter().map(|block| block.len()).sum::<usize>();
    !is_introduced && !kept.is_empty() && bytes(&kept) * 10 >= bytes(&prose) * MIN_TENTHS
}
