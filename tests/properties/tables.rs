//! A table reads back as it was written, however it was saved.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use hushrec::core::Event;
use hushrec::import::{Input, ReadOptions, read_items};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value as Json;

use crate::support::{builder, config, jumble, read_events, taught};

const ID: &str = "[a-cé茶0-9\"'\\\\]([a-c ,;|\t\"#{\\[é🍵]{0,6}[a-c0-9\",])?";
const TEXT: &str = "[a-c\"]([a-c ,;|\t\n\"é🍵]{0,20}[a-c\"])?";
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "user,item,time\n", "user;item;rating\n", "id,title,tags,added\n", "Handle,Title,Tags\n", "u,a,1\n", "u", ",",
    ";", "\t", "\"", "\n", "\r", "::", "01/02/2024", "13/02/2024", "4,5", "{", "}", "[", "]", "\"item\":\"a\"",
    "\"id\":1", "{\"user\":1,\"item\":2}", "{\"id\":[1]}", "\u{feff}", "\u{1e}", "é",
];

#[rustfmt::skip]
const FEED_WORDS: &[&str] = &[
    "<item>", "</item>", "<entry>", "<item><g:id>a</g:id><link>/a?b&amp;c</link>", "<g:id>", "</g:id>", "<link href='/a'/>",
    "<g:price>1,5 EUR</g:price>", "<g:item_group_id>g</g:item_group_id>", "<title>é - 1</title>", "<g:shipping><a/>",
    "<g:sale_price>1</g:sale_price><g:sale_price_effective_date>2024-05-21/</g:sale_price_effective_date>", "</rss>",
    "<![CDATA[", "]]>", "&", "&nbsp;", "&#0;", "<!--", "-->", "\n", "a",
];

#[derive(Debug, Clone, Copy)]
enum Layout {
    Delimited { delimiter: char, quotes_all: bool, has_title: bool },
    JsonLines,
    JsonArray { is_pretty: bool },
}

#[derive(Debug, Clone)]
struct Saving {
    layout: Layout,
    /// How far the columns are rotated.
    turn: usize,
    line_end: &'static str,
    ends_last_line: bool,
    encoding: &'static str,
    is_gzipped: bool,
}

fn savings() -> impl Strategy<Value = Saving> {
    let layout = prop_oneof![
        4 => (select(&[',', ';', '\t', '|']), any::<bool>(), any::<bool>())
            .prop_map(|(delimiter, quotes_all, has_title)| Layout::Delimited { delimiter, quotes_all, has_title }),
        1 => Just(Layout::JsonLines),
        1 => any::<bool>().prop_map(|is_pretty| Layout::JsonArray { is_pretty }),
    ];
    let encoding = select(&["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be"]);
    (layout, 0..4usize, select(&["\n", "\r\n", "\r"]), any::<bool>(), encoding, any::<bool>()).prop_map(
        |(layout, turn, line_end, ends_last_line, encoding, is_gzipped)| Saving {
            layout,
            turn,
            line_end,
            ends_last_line,
            encoding,
            is_gzipped,
        },
    )
}

impl Saving {
    fn text(&self, header: &[&str], rows: &[Vec<String>]) -> String {
        let object = |row: &Vec<String>| {
            Json::from_iter(header.iter().copied().zip(row.clone()).filter(|(_, cell)| !cell.is_empty()))
        };
        match self.layout {
            Layout::JsonLines => {
                rows.iter().map(|row| object(row).to_string()).collect::<Vec<_>>().join("\n")
            }
            Layout::JsonArray { is_pretty: true } => {
                format!("{:#}", Json::from_iter(rows.iter().map(object)))
            }
            Layout::JsonArray { .. } => Json::from_iter(rows.iter().map(object)).to_string(),
            Layout::Delimited { delimiter, quotes_all, has_title } => {
                let cell = |text: &String| {
                    let is_quoted = quotes_all || text.contains([delimiter, '"', '\n']);
                    if is_quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.clone() }
                };
                let line = |row: &Vec<String>| {
                    let mut cells: Vec<String> = row.iter().map(cell).collect();
                    cells.rotate_left(self.turn % row.len());
                    cells.join(&delimiter.to_string())
                };
                let header = header.iter().map(|&name| name.into()).collect();
                let title = has_title.then(|| "Export, May\n".into());
                title
                    .into_iter()
                    .chain([&header].into_iter().chain(rows).map(line))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
        }
    }

    fn save(&self, header: &[&str], rows: &[Vec<String>]) -> Vec<u8> {
        let text = self.text(header, rows) + if self.ends_last_line { "\n" } else { "" };
        let marked = format!("\u{feff}{}", text.replace('\n', self.line_end));
        let bytes: Vec<u8> = match self.encoding {
            "utf-8" => marked[3..].into(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into(),
        };
        if !self.is_gzipped {
            return bytes;
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&bytes).unwrap();
        encoder.finish().unwrap()
    }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, self.1).read(buffer)
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn events_survive_any_saving(
        events in vec((ID, ID, prop::option::of(1_000_000_000..2_000_000_000u32), select(&["view", "like", "buy"])), 1..12),
        saving in savings(),
    ) {
        let (mut expected, mut rows) = (builder(), Vec::new());
        for (user, item, time, kind) in &events {
            expected.add(&Event { user: Some(user), time: time.map(f64::from), kind, ..Event::view(item) });
            rows.push(vec![user.clone(), item.clone(), time.map_or(String::new(), |t| t.to_string()), (*kind).into()]);
        }
        let (_, read, report) = read_events(&saving.save(&["user", "item", "time", "type"], &rows), ReadOptions::default())?;
        prop_assert_eq!((read, report.rows), (taught(expected), events.len()));
    }

    #[test]
    fn items_survive_any_saving_and_any_pipe(items in btree_map(ID, TEXT, 1..8), saving in savings(), pace in 1..9u64) {
        let rows: Vec<Vec<String>> = items.iter().map(|(id, text)| vec![id.clone(), text.clone()]).collect();
        let file = saving.save(&["id", "text"], &rows);
        let read = read_items(Input::new("file", Trickle(&file, pace), None)?, &ReadOptions::default(), &[])?.items;
        let read: Vec<Vec<String>> = read.into_iter().map(|item| vec![item.card.id, item.text.trim().into()]).collect();
        prop_assert_eq!(read, rows);
    }

    #[test]
    fn an_error_names_the_line_of_its_row(notes in vec(TEXT, 0..6), saving in savings()) {
        let row = |item: &str, note: &str| vec!["u".into(), item.into(), note.into()];
        let rows: Vec<_> = notes.iter().map(|note| row("a", note)).chain([row("", "MARK")]).collect();
        let text = saving.text(&["user", "item", "note"], &rows);
        // An object starts where its brace stands.
        let before = &text[..text.find("MARK").unwrap()];
        let line = before[..before.rfind('{').unwrap_or(before.len())].matches('\n').count() as u64 + 1;
        let error = read_events(&saving.save(&["user", "item", "note"], &rows), ReadOptions::default()).unwrap_err();
        prop_assert_eq!(error.line, Some(line), "{}", error);
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_feed_gives_items_or_a_place_in_the_file(body in jumble(FEED_WORDS)) {
        let file = [&b"<rss xmlns:g='http://base.google.com/ns/1.0'>"[..], &body, b"</rss>"].concat();
        let lines = file.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64 + 1;
        match Input::new("file", &file[..], None).and_then(|input| read_items(input, &ReadOptions::default(), &[])) {
            Ok(listed) => prop_assert!(listed.items.iter().all(|item| !item.card.id.is_empty())),
            Err(error) => prop_assert!(error.line.is_none_or(|line| (1..=lines).contains(&line)), "{}", error),
        }
    }

    #[test]
    fn any_bytes_give_items_or_a_place_in_the_file(file in jumble(WORDS)) {
        let items = Input::new("file", &file[..], None).and_then(|input| read_items(input, &ReadOptions::default(), &[]));
        let items = items.map(|listed| listed.items.into_iter().map(|item| item.card.id).collect());
        let lines = file.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64 + 1;
        for read in [items, read_events(&file, ReadOptions::default()).map(|read| read.0)] {
            match read {
                Ok(ids) => prop_assert!(ids.iter().all(|id| !id.is_empty())),
                Err(error) => prop_assert!(error.line.is_none_or(|line| (1..=lines).contains(&line)), "{}", error),
            }
        }
    }
}
