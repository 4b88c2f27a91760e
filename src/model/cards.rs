//! The bytes of a catalogue, a column at a time.

use super::ModelError::{self, Damaged};
use super::codec::{Reader, Writer, require};
use crate::data::{Attribute, Card, Catalogue};

pub fn write(out: &mut Writer, catalogue: &Catalogue) {
    let cards = catalogue.cards();
    out.flag(catalogue.is_complete);
    out.whole(cards.len());
    let mut previous = "";
    for card in cards {
        write_after(out, previous, &card.id);
        previous = &card.id;
    }
    cards.iter().for_each(|card| out.text(&card.title));
    cards.iter().for_each(|card| write_after(out, &card.id, &card.url));
    for card in cards {
        out.whole(card.attributes.len());
        for attribute in &card.attributes {
            out.text(&attribute.name);
            out.text(&attribute.text);
            out.flag(attribute.number.is_some());
            out.bytes.extend(attribute.number.into_iter().flat_map(f64::to_le_bytes));
        }
    }
}

pub fn read(input: &mut Reader) -> Result<Catalogue, ModelError> {
    let is_complete = input.flag()?;
    let mut cards: Vec<Card> = Vec::new();
    for _ in 0..input.count()? {
        let previous = cards.last().map(|card| card.id.as_str());
        let id = read_after(input, previous.unwrap_or(""))?;
        require(previous < Some(&id))?;
        cards.push(Card { id, ..Card::default() });
    }
    for card in &mut cards {
        card.title = input.text()?.into();
    }
    for card in &mut cards {
        card.url = read_after(input, &card.id)?;
    }
    for card in &mut cards {
        for _ in 0..input.count()? {
            let (name, text) = (input.text()?.into(), input.text()?.into());
            let number = if input.flag()? { Some(f64::from_le_bytes(input.array()?)) } else { None };
            card.attributes.push(Attribute { name, text, number });
        }
    }
    Ok(Catalogue { cards, is_complete })
}

/// Writes how many bytes `text` shares with the start of `known`, then the rest of it.
fn write_after(out: &mut Writer, known: &str, text: &str) {
    let same = known.bytes().zip(text.bytes()).take(u8::MAX.into()).take_while(|(a, b)| a == b).count();
    let shared = text.floor_char_boundary(same);
    out.byte(shared as u8);
    out.text(&text[shared..]);
}

fn read_after(input: &mut Reader, known: &str) -> Result<String, ModelError> {
    let shared = known.get(..usize::from(input.byte()?)).ok_or(Damaged)?;
    Ok(String::from(shared) + input.text()?)
}
