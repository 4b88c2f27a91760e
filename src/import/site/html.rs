//! Parses one page into blocks of text, links, navigation and metadata, in a single pass over its tokens.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::meta::{Capture, Meta};
use super::navigation::{Context, Navigation, NavigationReader};
use super::start_tag::{Region, StartTag};
use crate::core::fnv1a;
use crate::import::limits::{HTML_DEPTH, LINK_BYTES, PAGE_BYTES, PAGE_LINKS};

/// A paragraph, heading, cell or the like.
pub struct Block {
    /// Where the block's text is in [`Body`].
    range: Range<usize>,
    /// The hash of the text, by which the same block is found on other pages.
    pub hash: u64,
    pub region: Region,
    pub is_heading: bool,
    /// How many bytes of the text are links to other pages.
    pub link_bytes: usize,
}

impl Block {
    /// Whether links make up more than half of the text.
    pub fn is_link(&self) -> bool {
        self.link_bytes * 2 > self.len()
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }
}

/// A page's main text. Code stands between backticks, as in Markdown.
#[derive(Default)]
pub struct Body {
    text: String,
    pub blocks: Vec<Block>,
    /// Whether the page marks its main text with `data-hushrec-body`.
    pub is_marked: bool,
    /// Whether a link with an `aria-label` lies directly in an `<article>`. Themes lay such a link, which has no
    /// text, over a whole teaser.
    pub has_overlay_link: bool,
}

impl Body {
    pub fn text(&self, block: &Block) -> &str {
        &self.text[block.range.clone()]
    }
}

/// An `<a href>`, before its target is resolved.
pub struct Anchor {
    pub href: String,
    /// The index of the block that contains it, if that is part of the main text.
    pub block: Option<u32>,
}

/// All that is read from one page.
#[derive(Default)]
pub struct Markup {
    pub meta: Meta,
    pub body: Body,
    pub anchors: Vec<Anchor>,
    pub navigation: Navigation,
}

/// The state that an element passes on to its descendants.
#[derive(Clone, Copy, Default, PartialEq)]
struct Inherited {
    region: Region,
    is_hidden: bool,
    is_ignored: bool,
    /// Inside page chrome: navigation, headers, footers and the like.
    is_chrome: bool,
    /// Inside `<nav>` or `<aside>`, whose headings and dates are not the page's own.
    is_aside: bool,
    is_heading: bool,
    is_link: bool,
    is_code: bool,
}

/// An element whose end tag has not come yet.
struct OpenElement {
    name: String,
    inherited: Inherited,
    /// The metadata that the element's text will supply, each with the text's start in [`Parser::captured`].
    captures: Vec<(Capture, usize)>,
}

#[derive(Default)]
struct Parser {
    markup: Markup,
    stack: Vec<OpenElement>,
    navigation: NavigationReader,
    /// How many captures the open elements have in all.
    open_captures: usize,
    /// The text that has been collected for captures.
    captured: String,
    /// The block that text is being added to.
    block: Option<Block>,
    /// Whether that block has a backtick that is yet to be closed.
    is_in_code: bool,
}

/// A byte order mark decides the encoding, then the page's own declaration; UTF-8 is the default.
pub fn parse(bytes: &[u8]) -> Markup {
    if bytes.len() > PAGE_BYTES {
        let mut markup = Markup::default();
        markup.meta.is_too_large = true;
        return markup;
    }
    let markup = parse_text(&UTF_8.decode(bytes).0);
    let declared = markup.meta.charset.as_ref().and_then(|label| Encoding::for_label(label.as_bytes()));
    match declared.map(Encoding::output_encoding) {
        Some(encoding) if encoding != UTF_8 => parse_text(&encoding.decode(bytes).0),
        _ => markup,
    }
}

/// The text of a piece of HTML, a line for each block.
pub fn text_of(html: &str) -> String {
    let body = parse_text(html).body;
    body.blocks.iter().map(|block| body.text(block)).collect::<Vec<_>>().join("\n")
}

fn parse_text(html: &str) -> Markup {
    let (mut parser, mut tag) = (Parser::default(), StartTag::default());
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<()> {
        match event {
            CallbackEvent::OpenStartTag { name } => tag.start(name),
            CallbackEvent::AttributeName { name } => tag.add_attribute(name),
            CallbackEvent::AttributeValue { value } => tag.add_value(value),
            CallbackEvent::CloseStartTag { self_closing } => parser.open(&tag, self_closing),
            CallbackEvent::EndTag { name } => parser.close(&String::from_utf8_lossy(name)),
            CallbackEvent::String { value } => parser.write(&String::from_utf8_lossy(value)),
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    parser.finish()
}

impl Parser {
    fn inherited(&self) -> Inherited {
        self.stack.last().map_or_else(Inherited::default, |open| open.inherited)
    }

    fn open(&mut self, tag: &StartTag, self_closing: bool) {
        if self.stack.last().is_some_and(|open| tag.closes(&open.name)) {
            self.pop();
        }
        if !StartTag::is_inline(&tag.name) {
            self.end_block();
        }
        let mut inherited = self.inherited();
        if let Some(region) = tag.region().filter(|&region| region > inherited.region) {
            // Themes wrap the main text in elements with classes such as `sidebar`, so the main text ends any
            // chrome. An `<article>` does not, since a real sidebar may hold articles.
            inherited.is_chrome &= region == Region::Article;
            inherited.region = region;
        }
        inherited.is_hidden |= tag.is_hidden() || tag.is_hidden_by_style(inherited.region);
        inherited.is_ignored |= tag.get("data-hushrec-ignore").is_some();
        inherited.is_chrome |= tag.is_chrome(inherited.region);
        inherited.is_heading |= tag.is_heading();
        inherited.is_code |= tag.is_code();
        let href = tag.get("href").filter(|href| tag.name == "a" && !href.starts_with('#'));
        inherited.is_link |= href.is_some();
        let mut anchor = None;
        if let Some(href) = href.filter(|href| href.len() <= LINK_BYTES)
            && self.markup.anchors.len() < PAGE_LINKS
        {
            let is_text = !(inherited.is_chrome || inherited.is_hidden || inherited.is_ignored);
            let block = is_text.then_some(self.markup.body.blocks.len() as u32);
            let is_labelled = tag.get("aria-label").is_some()
                && self.stack.last().is_some_and(|open| open.name == "article");
            self.markup.body.has_overlay_link |= is_text && is_labelled;
            anchor = Some(self.markup.anchors.len() as u32);
            self.markup.anchors.push(Anchor { href: href.trim().into(), block });
        }
        let is_content = !(inherited.is_hidden || inherited.is_ignored || inherited.is_aside);
        inherited.is_aside |= matches!(&*tag.name, "nav" | "aside");
        let captures = self.markup.meta.read(tag, is_content, self.inherited().is_hidden);
        // Past the depth limit, an element is still tracked if it changes the state, so that a script never
        // becomes text. The state can change only a few times, which bounds the stack.
        let is_tracked = self.stack.len() < HTML_DEPTH || inherited != self.inherited();
        if !self_closing && !tag.is_void() && is_tracked {
            self.open_captures += captures.len();
            let captures = captures.into_iter().map(|capture| (capture, self.captured.len())).collect();
            self.stack.push(OpenElement { name: tag.name.clone(), inherited, captures });
            let Inherited { is_chrome, is_ignored, .. } = inherited;
            let follows_text = !self.markup.body.blocks.is_empty();
            self.navigation.open(tag, Context { is_chrome, is_ignored, follows_text, anchor });
        } else {
            self.navigation.read_void(tag);
        }
    }

    fn close(&mut self, name: &str) {
        if !StartTag::is_inline(name) {
            self.end_block();
        }
        if let Some(depth) = self.stack.iter().rposition(|open| open.name == name) {
            (depth..self.stack.len()).for_each(|_| self.pop());
        }
    }

    fn pop(&mut self) {
        self.navigation.close();
        for (capture, start) in self.stack.pop().into_iter().flat_map(|open| open.captures) {
            self.open_captures -= 1;
            self.markup.meta.add_captured(capture, &self.captured[start..]);
        }
    }

    fn write(&mut self, text: &str) {
        self.navigation.write(text);
        let inherited = self.inherited();
        let is_captured = self.stack.last().is_some_and(|open| !open.captures.is_empty());
        // Text with `data-hushrec-ignore` inside a heading is left out of the title.
        let is_left_out = || {
            let capturing = self.stack.iter().rfind(|open| !open.captures.is_empty());
            inherited.is_ignored && capturing.is_some_and(|open| !open.inherited.is_ignored)
        };
        if self.open_captures > 0 && (is_captured || !inherited.is_hidden && !is_left_out()) {
            self.captured.push_str(text);
        }
        if inherited.is_hidden || inherited.is_ignored || inherited.is_chrome {
            return;
        }
        if self.block.as_ref().is_some_and(|block| block.region != inherited.region) {
            self.end_block();
        }
        let body = &mut self.markup.body.text;
        let start = body.len();
        if !inherited.is_code && std::mem::take(&mut self.is_in_code) {
            body.push('`');
        }
        for character in text.chars().filter(|&character| !(inherited.is_code && character == '`')) {
            if !character.is_whitespace() {
                let (region, is_heading) = (inherited.region, inherited.is_heading);
                self.block.get_or_insert(Block {
                    range: body.len()..body.len(),
                    hash: 0,
                    region,
                    is_heading,
                    link_bytes: 0,
                });
                if inherited.is_code && !std::mem::replace(&mut self.is_in_code, true) {
                    body.push('`');
                }
                body.push(character);
            } else if self.block.is_some() && !body.ends_with(' ') {
                body.push(' ');
            }
        }
        if let Some(block) = self.block.as_mut().filter(|_| inherited.is_link) {
            block.link_bytes += body.len() - start;
        }
    }

    fn end_block(&mut self) {
        let body = &mut self.markup.body;
        if let Some(mut block) = self.block.take() {
            body.text.extend(std::mem::take(&mut self.is_in_code).then_some('`'));
            block.range.end = body.text.trim_end().len();
            // A title and a link with the same text get different hashes.
            block.hash = fnv1a(body.text(&block).bytes()) ^ u64::from(block.is_link());
            body.blocks.push(block);
        }
    }

    /// Chooses the most specific region that has enough text, and drops the blocks outside it.
    fn finish(mut self) -> Markup {
        self.end_block();
        (0..self.stack.len()).for_each(|_| self.pop());
        self.markup.navigation = self.navigation.finish();
        let Markup { body, anchors, .. } = &mut self.markup;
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

        let mut kept = 0..;
        let new_indices: Vec<Option<u32>> =
            body.blocks.iter().map(|block| (block.region >= region).then(|| kept.next())?).collect();
        anchors.iter_mut().for_each(|anchor| {
            anchor.block = anchor.block.and_then(|index| *new_indices.get(index as usize)?)
        });
        body.blocks.retain(|block| block.region >= region);
        body.blocks.shrink_to_fit();
        body.text.shrink_to_fit();
        self.markup
    }
}
