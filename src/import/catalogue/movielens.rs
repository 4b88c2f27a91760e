//! MovieLens's lists of films, which have no header: `u.item` and `movies.dat`.

use super::{CatalogueFile, ColumnUse, check_size};
use crate::core::Card;
use crate::dataset::Item;
use crate::import::tags::add_tags;
use crate::import::{ImportError, Input, Problem};

/// The genres whose flags end a line of `u.item`, after the flag for an unknown genre.
const GENRES: &str = "Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy Film-Noir Horror \
    Musical Mystery Romance Sci-Fi Thriller War Western";
/// The separator and the number of fields in `u.item` and in `movies.dat`.
const LAYOUTS: [(&str, usize); 2] = [("|", 24), ("::", 3)];

/// The separator and the number of fields, if the input is a MovieLens list of films.
pub fn separator(input: &Input) -> Option<(&'static str, usize)> {
    let line = input.first_lines().next().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()))?;
    LAYOUTS.into_iter().find(|&(separator, fields)| line.split(separator).count() == fields)
}

/// Adds the films of one file to `films`.
pub fn read(
    input: Input,
    (separator, expected): (&str, usize),
    films: &mut CatalogueFile,
) -> Result<(), ImportError> {
    films.columns = ["id", "title", "genres"].map(|name| (name.into(), ColumnUse::Published)).into();
    let (file, items) = (input.name.clone(), &mut films.items);
    input.raw_lines(|line, bytes| {
        // The older sets are Latin-1 and the later ones UTF-8, in the same layout.
        let text = str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Into::into);
        let cells: Vec<&str> = text.split(separator).collect();
        if cells.len() != expected {
            return Err(Problem::FieldCount { found: cells.len(), expected }.at(&file, Some(line)));
        } else if cells[0].is_empty() {
            return Err(Problem::Missing("`id`").at(&file, Some(line)));
        }
        let mut item = Item::from(Card { title: cells[1].into(), ..Card::bare(cells[0]) });
        match cells.get(6..) {
            Some(flags) => {
                let genres = GENRES.split(' ').zip(flags).filter(|pair| *pair.1 == "1");
                add_tags(&mut item, genres.map(|pair| pair.0));
            }
            None => add_tags(&mut item, cells[2].split('|')),
        }
        check_size(&item, items.len()).map_err(|limit| Problem::from(limit).at(&file, Some(line)))?;
        items.push(item);
        Ok(())
    })
}
