//! What themes say about their navigation in class names, labels and link texts.

use super::start_tag::StartTag;

/// No word that is looked for is longer.
const MAX_WORD_BYTES: usize = 12;
/// The starts of headings above links that are in no reading order, without spaces.
const BOX_HEADINGS: [&str; 7] = ["recent", "latest", "popular", "related", "seealso", "youmay", "youmight"];
/// What may follow "Next" or "Previous" in the text of a pager's link.
const PAGE_WORDS: [&str; 8] = ["", "page", "post", "article", "chapter", "section", "lesson", "part"];

/// Where a link leads from its page.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Next,
    Previous,
    Up,
}

impl Direction {
    pub const ALL: [Self; 3] = [Self::Next, Self::Previous, Self::Up];

    pub fn of_rel(tag: &StartTag) -> Option<Self> {
        let names: [&[&str]; 3] = [&["next"], &["prev", "previous"], &["up"]];
        Self::ALL.into_iter().find(|&direction| tag.has("rel", names[direction as usize]))
    }

    /// Reads a link's text, such as "Next page »" or "Previous: Installing".
    pub fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let words = [("next", Self::Next), ("previous", Self::Previous), ("prev", Self::Previous)];
        words.into_iter().find_map(|(word, direction)| {
            let (_, rest) =
                text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word))?;
            let noun: String = letters(rest.split(':').next()?).collect();
            PAGE_WORDS.contains(&noun.as_str()).then_some(direction)
        })
    }
}

/// What the words in an element's names say that it is.
#[derive(Default)]
pub struct Hints {
    pub is_next: bool,
    pub is_previous: bool,
    /// The entry of the page itself.
    pub is_current: bool,
    pub is_menu: bool,
    pub is_contents: bool,
    pub is_breadcrumbs: bool,
    /// A box whose links are in no reading order, such as a tag cloud or a language switcher.
    pub is_unordered: bool,
}

impl Hints {
    /// Reads names such as `pagination-nav__link--next` and `recentPosts`.
    pub fn add(&mut self, names: Option<&str>) {
        // A name such as `has-sidebar` describes what is inside the element.
        let is_own = |name: &&str| !["has-", "with-", "no-"].iter().any(|start| name.starts_with(start));
        for name in names.unwrap_or("").split_ascii_whitespace().filter(is_own) {
            let (mut word, mut len, mut after_lower) = ([0; MAX_WORD_BYTES], 0, false);
            for byte in name.bytes().chain([b' ']) {
                if !byte.is_ascii_alphabetic() || byte.is_ascii_uppercase() && after_lower {
                    self.add_word(word.get(..len).unwrap_or_default());
                    len = 0;
                }
                if byte.is_ascii_alphabetic() {
                    word[len.min(MAX_WORD_BYTES - 1)] = byte.to_ascii_lowercase();
                    len += 1;
                }
                after_lower = byte.is_ascii_lowercase();
            }
        }
    }

    fn add_word(&mut self, word: &[u8]) {
        match word {
            b"next" => self.is_next = true,
            b"prev" | b"previous" => self.is_previous = true,
            b"current" | b"active" => self.is_current = true,
            b"sidebar" | b"sidenav" | b"menu" => self.is_menu = true,
            b"toc" | b"toctree" => self.is_contents = true,
            b"breadcrumb" | b"breadcrumbs" | b"crumbs" => self.is_breadcrumbs = true,
            b"footer" | b"recent" | b"latest" | b"popular" | b"related" | b"seealso" | b"tags"
            | b"tagcloud" | b"lang" | b"language" | b"languages" | b"locale" | b"translations"
            | b"versions" | b"switcher" | b"social" | b"comments" => self.is_unordered = true,
            _ => {}
        }
    }

    /// The direction of a pager's link. The wrapper of both links has none.
    pub fn direction(&self) -> Option<Direction> {
        (self.is_next != self.is_previous).then_some(if self.is_next {
            Direction::Next
        } else {
            Direction::Previous
        })
    }
}

/// Whether a heading such as "Recent posts" stands above links that are in no reading order.
pub fn is_box_heading(text: &str) -> bool {
    let start: String = letters(text).take(MAX_WORD_BYTES).collect();
    BOX_HEADINGS.iter().any(|heading| start.starts_with(heading))
}

/// A text's letters and digits, with ASCII in lower case. Themes add arrows and spaces to the same text.
pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}
