//! Compares names and values with lists of known words, whatever their case and punctuation.
//!
//! Throughout the readers, a *word list* is a string of [`match_key`]s with spaces between them.

/// A name in lower case without spaces and punctuation, so that `Item ID` matches `item_id`.
pub fn match_key(name: &str) -> String {
    let name = bare_name(name);
    // Every key of every line of a JSON log comes through here, and ASCII is several times as fast.
    if name.is_ascii() {
        let mut key = String::with_capacity(name.len());
        key.extend(
            name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| char::from(byte.to_ascii_lowercase())),
        );
        return key;
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A column's name without a RecBole type, as in `item_id:token`, or the prefix of a product feed, as in `g:id`.
pub fn bare_name(name: &str) -> &str {
    match name.rsplit_once(':') {
        Some(("g", bare)) => bare,
        Some((bare, kind)) if has_word_in_any_case("token float token_seq float_seq", kind) => bare,
        _ => name,
    }
}

/// Whether a word list has this word.
pub fn has_word(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// The words of a name, in lower case: `removeFromCart` and `Remove from cart` have the same.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        let starts_word = character.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' ').into_iter().chain([character]));
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Like [`has_word`], but ignores ASCII case.
pub fn has_word_in_any_case(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}
