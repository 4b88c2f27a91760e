//! Parses one page into blocks of text, links, navigation and metadata, in a single pass over its tokens.

use encoding_rs::{Encoding, UTF_8};
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::body::{Block, Body};
use super::meta::{Capture, Meta, truncated};
use super::navigation::{Context, Navigation, NavigationReader};
use super::start_tag::{Region, StartTag};
use super::streamed::Streamed;
use crate::core::language;
use crate::import::limits::{HTML_DEPTH, LINK_BYTES, META_VALUES, PAGE_BYTES, PAGE_LINKS};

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
    is_inert: bool,
    is_ignored: bool,
    /// Inside page chrome: navigation, headers, footers and the like.
    is_chrome: bool,
    /// Inside `<nav>` or `<aside>`, whose headings and dates are not the page's own.
    is_aside: bool,
    is_heading: bool,
    is_link: bool,
    is_code: bool,
    is_formula: bool,
}

impl Inherited {
    /// The state inside an element that starts in this one.
    fn inside(mut self, tag: &StartTag) -> Self {
        if let Some(region) = tag.region().filter(|&region| region > self.region) {
            // Themes wrap the main text in elements with classes such as `sidebar`, so the main text ends any
            // chrome. An `<article>` does not, since a real sidebar may hold articles.
            self.is_chrome &= region == Region::Article;
            self.region = region;
        }
        self.is_hidden |= tag.is_hidden() || tag.is_hidden_by_style(self.region);
        self.is_inert |= tag.is_inert();
        self.is_ignored |= tag.get("data-hushrec-ignore").is_some();
        self.is_chrome |= tag.is_chrome(self.region);
        self.is_heading |= tag.is_heading();
        self.is_code |= tag.is_code();
        self.is_formula |= tag.is_formula();
        self
    }

    fn is_text(self) -> bool {
        !(self.is_chrome || self.is_hidden || self.is_ignored)
    }
}

/// An element whose end tag has not come yet.
struct OpenElement {
    name: String,
    inherited: Inherited,
    /// The metadata that the element's text will supply, each with the text's start in [`Parser::captured`].
    captures: Vec<(Capture, usize)>,
}

struct Parser<'a> {
    markup: Markup,
    streamed: Streamed<'a, Inherited>,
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
    /// The `lang` of each element that may be the main text, where it has one.
    regions: Vec<(Region, Option<String>)>,
    /// The most specific region that has a search field.
    search_region: Option<Region>,
    /// The same for a player, and for an image that is no link.
    player_region: Option<Region>,
    image_region: Option<Region>,
    /// Where a refresh in a `<noscript>` leads.
    scriptless_redirect: Option<String>,
}

/// A byte order mark decides the encoding, and then the page's own declaration. `encoding` is for a page that has
/// neither, and is not UTF-8.
pub fn parse(bytes: &[u8], encoding: Option<&'static Encoding>) -> Markup {
    if bytes.len() > PAGE_BYTES {
        let mut markup = Markup::default();
        markup.meta.is_too_large = true;
        return markup;
    }
    let (html, _, is_malformed) = UTF_8.decode(bytes);
    let mut markup = parse_text(&html);
    let declared = markup.meta.charset.as_ref().and_then(|label| Encoding::for_label(label.as_bytes()));
    match declared.map(Encoding::output_encoding).or(encoding.filter(|_| is_malformed)) {
        Some(encoding) if encoding != UTF_8 => markup = parse_text(&encoding.decode(bytes).0),
        named => markup.meta.lacks_encoding = is_malformed && named.is_none(),
    }
    markup
}

/// The text of a piece of HTML, a line for each block.
pub fn text_of(html: &str) -> String {
    let body = parse_text(html).body;
    body.blocks.iter().map(|block| body.text(block)).collect::<Vec<_>>().join("\n")
}

fn parse_text(html: &str) -> Markup {
    let (mut parser, mut tag) = (Parser::new(html), StartTag::default());
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<()> {
        match event {
            CallbackEvent::OpenStartTag { name } => tag.start(name),
            CallbackEvent::AttributeName { name } => tag.add_attribute(name),
            CallbackEvent::AttributeValue { value } => tag.add_value(value),
            CallbackEvent::CloseStartTag { self_closing } => parser.open(&tag, self_closing),
            CallbackEvent::EndTag { name } => parser.close(&String::from_utf8_lossy(name)),
            CallbackEvent::String { value } => parser.write(&String::from_utf8_lossy(value)),
            CallbackEvent::Comment { value } => parser.streamed.read_comment(value),
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    parser.finish()
}

impl<'a> Parser<'a> {
    fn new(html: &'a str) -> Self {
        Self {
            markup: Markup::default(),
            streamed: Streamed::new(html),
            stack: Vec::new(),
            navigation: NavigationReader::default(),
            open_captures: 0,
            captured: String::new(),
            block: None,
            is_in_code: false,
            regions: Vec::new(),
            search_region: None,
            player_region: None,
            image_region: None,
            scriptless_redirect: None,
        }
    }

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
        if let Some(id) = (tag.name == "template").then(|| tag.get("id")).flatten() {
            self.streamed.add_slot(id, self.inherited());
        }
        let mut inherited = self.streamed.destination(tag).unwrap_or_else(|| self.inherited().inside(tag));
        let is_in_text = self.inherited().is_text();
        let is_text = inherited.is_text() && !self.streamed.is_in_fallback();
        for (is_found, region) in [
            (tag.is_search_field(), &mut self.search_region),
            (tag.is_player(), &mut self.player_region),
            (tag.name == "img" && !inherited.is_link, &mut self.image_region),
        ] {
            if is_found && is_in_text {
                *region = Some(inherited.region).max(*region);
            }
        }
        if let Some(region) = tag.region().filter(|_| is_text && self.regions.len() < META_VALUES) {
            self.regions.push((region, tag.get("lang").map(|lang| truncated(lang).into())));
        }
        let href = tag.get("href").filter(|href| tag.name == "a" && !href.starts_with('#'));
        inherited.is_link |= href.is_some();
        let mut anchor = None;
        if let Some(href) = href.filter(|href| href.len() <= LINK_BYTES)
            && self.markup.anchors.len() < PAGE_LINKS
        {
            let is_in_article = self.stack.last().is_some_and(|open| open.name == "article");
            let block = is_text.then(|| self.markup.body.block_of_link(tag.get("aria-label"), is_in_article));
            anchor = Some(self.markup.anchors.len() as u32);
            self.markup.anchors.push(Anchor { href: href.trim().into(), block });
        }
        let is_content = !(inherited.is_hidden
            || inherited.is_ignored
            || inherited.is_aside
            || self.streamed.is_in_fallback());
        inherited.is_aside |= matches!(&*tag.name, "nav" | "aside");
        let captures = self.markup.meta.read(tag, is_content, self.inherited().is_inert);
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
        if self.stack.last().is_some_and(|open| open.name == "noscript") && !inherited.is_ignored {
            self.read_noscript(text);
        } else if inherited.is_formula && text.trim_start().starts_with(['\\', '$']) {
            return;
        }
        let is_captured = self.stack.last().is_some_and(|open| !open.captures.is_empty());
        // Text with `data-hushrec-ignore` inside a heading is left out of the title.
        let is_left_out = || {
            let capturing = self.stack.iter().rfind(|open| !open.captures.is_empty());
            inherited.is_ignored && capturing.is_some_and(|open| !open.inherited.is_ignored)
        };
        if self.open_captures > 0 && (is_captured || !inherited.is_hidden && !is_left_out()) {
            self.captured.push_str(text);
        }
        if !inherited.is_text() || self.streamed.is_in_fallback() {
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
                self.block.get_or_insert(Block::new(body.len(), region, is_heading));
                if inherited.is_code && !std::mem::replace(&mut self.is_in_code, true) {
                    body.push('`');
                }
                body.push(character);
            } else if self.block.is_some() && !body.ends_with(' ') {
                body.push(' ');
            }
        }
        match &mut self.block {
            Some(block) if inherited.is_link => block.link_bytes += body.len() - start,
            Some(block) if !text.contains(char::is_alphanumeric) => {
                block.separator_bytes += body.len() - start
            }
            _ => {}
        }
    }

    /// The tokeniser gives the content of `<noscript>` as text, as a browser that runs scripts does.
    fn read_noscript(&mut self, html: &str) {
        let is_refresh = |html: String| html.contains("refresh") && !html.contains("<noscript");
        if self.scriptless_redirect.is_none()
            && html.len() <= LINK_BYTES
            && is_refresh(html.to_ascii_lowercase())
        {
            self.scriptless_redirect = parse_text(html).meta.redirect;
        }
    }

    fn end_block(&mut self) {
        let body = &mut self.markup.body;
        if let Some(mut block) = self.block.take() {
            body.text.extend(std::mem::take(&mut self.is_in_code).then_some('`'));
            block.range.end = body.text.trim_end().len();
            body.blocks.push(block);
        }
    }

    /// Chooses the most specific region that has enough text, and drops the blocks outside it.
    fn finish(mut self) -> Markup {
        self.end_block();
        (0..self.stack.len()).for_each(|_| self.pop());
        self.markup.navigation = self.navigation.finish();
        let Markup { meta, body, anchors, .. } = &mut self.markup;
        meta.finish();
        // Such a refresh moves no visitor who can run hushrec. But on a page that only links to its target, it
        // stands in for a script that does.
        let is_only_link =
            |url: &String| body.blocks.len() <= 2 && matches!(&anchors[..], [only] if only.href == *url);
        meta.redirect = meta.redirect.take().or(self.scriptless_redirect.filter(is_only_link));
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
            [self.search_region, self.player_region, self.image_region].map(|found| found >= Some(region));
        // Where there are several articles, each speaks only for itself.
        let articles = self.regions.iter().filter(|known| known.0 == Region::Article).count();
        self.regions.retain(|known| known.0 > Region::Article || articles == 1);
        body.lang = self.regions.into_iter().rev().find_map(|(_, lang)| language(&lang?));

        let mut kept = 0..;
        let new_indices: Vec<Option<u32>> =
            body.blocks.iter().map(|block| (block.region >= region).then(|| kept.next())?).collect();
        anchors.iter_mut().for_each(|anchor| {
            anchor.block = anchor.block.and_then(|index| *new_indices.get(index as usize)?)
        });
        let is_archive =
            |href: &str| href.ends_with(".zip") || href.ends_with(".tgz") || href.contains(".tar.");
        body.archive_links =
            anchors.iter().filter(|link| link.block.is_some() && is_archive(&link.href)).count();
        body.finish(region);
        self.markup
    }
}
