//! Catalogues, which may be feeds, zip archives or workbooks. The first byte chooses the flags, and the rest is
//! the file.

#![no_main]

use hushrec::dataset::DatasetBuilder;
use hushrec::import::{CatalogueReader, Contents, DateOrder, ImportError, Input, Preview, ReadOptions};
use hushrec::model::Model;
use hushrec::train::Recipe;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let columns: &[(&str, &str)] = match flags & 3 {
        1 => &[("id", "1"), ("title", "2"), ("tags", "3")],
        2 => &[("id", "sku")],
        _ => &[],
    };
    let options = ReadOptions {
        columns: columns.iter().map(|&(role, name)| (role.into(), name.into())).collect(),
        date_order: (flags & 4 != 0).then_some(DateOrder::Dmy),
        ..ReadOptions::default()
    };
    // Random bytes seldom start as a feed does.
    let start: &[u8] = if flags & 8 != 0 { b"<rss xmlns:g='http://base.google.com/ns/1.0'>" } else { b"" };
    let (file, requested) = ([start, file].concat(), ["code".into()]);
    let mut reader = CatalogueReader::new(&options, &requested);
    let mut add = |input: Result<Input, ImportError>| {
        input.and_then(|input| {
            assert!(Preview::of(&input).lines.len() <= 4);
            reader.read(input)
        })
    };
    let read = Contents::open("file", &file[..], None).and_then(|contents| match contents {
        Contents::Text(input) => add(Ok(input)),
        Contents::Archive(archive) => archive.each(&mut add),
    });
    let items = match read.and_then(|()| reader.finish("file")) {
        Ok(listed) => listed.items,
        Err(error) => return assert!(error.to_string().starts_with("file")),
    };
    let mut builder = DatasetBuilder::default();
    for item in items {
        assert!(!item.card.id.is_empty());
        builder.list(item);
    }
    // Whatever the reader accepts must make a model that opens.
    let data = builder.finish();
    let model = Recipe::new("popular", &[]).unwrap().fit(&data, &mut |_| {}).unwrap();
    assert_eq!(Model::from_bytes(&model.to_bytes()).unwrap().catalogue().len(), data.catalogue.len());
});
