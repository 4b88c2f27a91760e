//! Reads a Google Merchant feed in RSS or Atom as rows, one for each `item` or `entry`.

use std::io::{self, BufRead, Read, Take};

use csv::StringRecord;
use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::limits::{FIELDS, Limit, NAME_BYTES, ROW_BYTES, XML_DEPTH};
use super::row::{Columns, EachRow, LIST_MARK, Row};
use super::site::text_of;
use super::{FileKind, ImportError, Input, Problem};

const NAMESPACE: &str = "base.google.com/ns/1.0";
/// The elements whose children are markup in their text.
const TEXTS: [&str; 4] = ["title", "description", "summary", "content"];

/// Whether a text that starts so is such a feed.
pub fn is_feed(head: &str) -> bool {
    FileKind::of_markup(head) == Some(FileKind::Xml) && head.contains(NAMESPACE)
}

/// The encoding that the XML declaration in these first bytes names.
pub fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let declaration = Some(start.trim_ascii_start()).filter(|start| start.starts_with(b"<?xml"))?;
    match Reader::from_reader(declaration).read_event() {
        // A declaration that reads as ASCII is not in UTF-16, whatever it says.
        Ok(Event::Decl(declaration)) => Some(declaration.encoder()?.output_encoding()),
        _ => None,
    }
    .filter(|&encoding| encoding != encoding_rs::UTF_8)
}

/// Calls `each` for every product. Its columns are its child elements, without their prefix. Those
/// nested deeper are named like `shipping.price`.
pub fn read(input: Input, each: EachRow) -> Result<(), ImportError> {
    let mut reader = Reader::from_reader(LineCounter { text: input.text, line: 1 }.take(0));
    let config = reader.config_mut();
    // Feeds that a template writes often have a bare `&` in their links.
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    let mut feed = FeedReader { reader, depth: 0 };
    let mut columns = Columns::new([""], 0);
    loop {
        let product = feed.next_product().map_err(|problem| problem.at(&input.name, Some(feed.line())))?;
        let Some(Product { line, mut fields }) = product else { return Ok(()) };
        // RSS and Atom have an `id`, a `title` and a `link` of their own. Google's win.
        fields.sort_by(|a, b| (&a.name, !a.is_prefixed).cmp(&(&b.name, !b.is_prefixed)));
        let (mut names, mut cells) = (Vec::new(), StringRecord::new());
        for same in fields.chunk_by(|a, b| a.name == b.name) {
            let values = same.iter().filter(|field| field.is_prefixed == same[0].is_prefixed);
            let values: Vec<&str> = values.map(|field| field.text.trim()).collect();
            names.push(same[0].name.clone());
            cells.push_field(&values.join(&LIST_MARK.to_string()));
        }
        if names != columns.names {
            columns = columns.followed_by(&names, line);
        }
        let row = Row { line, columns: &columns, has_decimal_commas: false, cells: &cells };
        each(&row).map_err(|problem| problem.at(&input.name, Some(line)))?;
    }
}

struct Product {
    line: u64,
    fields: Vec<Field>,
}

/// An element of a product, with its text.
struct Field {
    name: String,
    is_prefixed: bool,
    text: String,
}

impl Field {
    fn new(prefix: &str, tag: &BytesStart) -> Result<Self, Limit> {
        let name = [prefix, tag.local_name().as_ref()].concat();
        Limit::Name.check(name.len(), NAME_BYTES)?;
        let attribute = |name| {
            let attribute = tag.try_get_attribute(name).ok()??;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            Some(value.unwrap_or_else(|_| attribute.value.clone()).into_owned())
        };
        // Atom has a link's address in an attribute. A link with another `rel` leads to something else.
        let is_own_link = name == "link" && attribute("rel").is_none_or(|rel| rel == "alternate");
        let text = if is_own_link { attribute("href").unwrap_or_default() } else { String::new() };
        Ok(Self { name, is_prefixed: tag.name().prefix().is_some(), text })
    }
}

struct FeedReader<'a> {
    reader: Reader<Take<LineCounter<'a>>>,
    /// How many elements are open.
    depth: usize,
}

impl FeedReader<'_> {
    fn line(&self) -> u64 {
        self.reader.get_ref().get_ref().line
    }

    fn next_product(&mut self) -> Result<Option<Product>, Problem> {
        // The parser sees the end of the file at the limit, so an endless product cannot fill the memory.
        self.reader.get_mut().set_limit(ROW_BYTES as u64);
        let mut buffer = Vec::new();
        let line = loop {
            match self.next_event(&mut buffer)? {
                Event::Start(tag) if matches!(tag.local_name().as_ref(), "item" | "entry") => {
                    break self.line();
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        };
        let (product_depth, mut fields) = (self.depth, Vec::<Field>::new());
        // The name of the open child element, if the elements in it are columns of their own.
        let mut parent = None;
        while self.depth >= product_depth {
            let event = self.next_event(&mut buffer)?;
            let text = match &event {
                Event::Start(tag) if self.depth == product_depth + 1 => {
                    Limit::Fields.check(fields.len() + 1, FIELDS)?;
                    fields.push(Field::new("", tag)?);
                    parent = fields
                        .last()
                        .map(|field| field.name.clone())
                        .filter(|name| !TEXTS.contains(&name.as_str()));
                    continue;
                }
                // The price of shipping is not the product's, and an author's name is not their address.
                Event::Start(tag) if let Some(parent) = &parent => {
                    Limit::Fields.check(fields.len() + 1, FIELDS)?;
                    fields.push(Field::new(&format!("{parent}."), tag)?);
                    continue;
                }
                Event::Start(_) => " ".into(),
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                // Feeds also use HTML's entities. One that the file itself declares is never expanded.
                Event::GeneralRef(name) => entity(&name.xml10_content()).into(),
                _ => continue,
            };
            if let Some(field) = fields.last_mut().filter(|_| self.depth > product_depth) {
                field.text.push_str(&text);
            }
        }
        fields.retain(|field| !field.text.trim().is_empty());
        Ok(Some(Product { line, fields }))
    }

    fn next_event<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Problem> {
        buffer.clear();
        let event = self.reader.read_event_into(buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(Limit::Row.into());
        }
        let event = event.map_err(problem_of)?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => {
                return Err(Problem::Xml("the file ends before the feed does".into()));
            }
            _ => {}
        }
        Limit::XmlDepth.check(self.depth, XML_DEPTH)?;
        Ok(event)
    }
}

/// The text that `&name;` stands for.
fn entity(name: &str) -> String {
    let reference = format!("&{name};");
    quick_xml::escape::unescape(&reference).map_or_else(
        // `text_of` trims, so an entity that leaves nothing is a kind of space.
        |_| Some(text_of(&reference).trim().to_owned()).filter(|text| !text.is_empty()).unwrap_or(" ".into()),
        String::from,
    )
}

fn problem_of(error: quick_xml::Error) -> Problem {
    match error {
        quick_xml::Error::Io(error) => {
            std::sync::Arc::into_inner(error).map_or(Problem::NotUtf8, Problem::from)
        }
        quick_xml::Error::Encoding(_) => Problem::NotUtf8,
        _ => Problem::Xml(error.to_string()),
    }
}

/// Counts the lines that the parser has consumed.
struct LineCounter<'a> {
    text: Box<dyn BufRead + 'a>,
    line: u64,
}

impl Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl BufRead for LineCounter<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        if len > 0 {
            let consumed = self.text.fill_buf().unwrap_or_default().iter().take(len);
            self.line += consumed.filter(|&&byte| byte == b'\n').count() as u64;
            self.text.consume(len);
        }
    }
}
