//! Gives one spelling to the letters that Indic scripts write in two ways.

const VIRAMA: char = '\u{94d}';
const ANUSVARA: char = '\u{902}';
const CANDRABINDU: char = '\u{901}';
/// Each nasal of Devanagari, and the consonants before which a dot may stand for it, as in हिन्दी and हिंदी.
const NASALS: [(char, &str); 5] =
    [('ङ', "कखगघ"), ('ञ', "चछजझ"), ('ण', "टठडढ"), ('न', "टडतथदध"), ('म', "पफबभ")];

/// Malayalam's chillus and Bengali's khanda ta are also typed as a consonant, a virama and a joiner.
pub fn usual_spelling(text: impl Iterator<Item = char>) -> String {
    let mut spelt = String::new();
    for next in text {
        if let Some(before) = spelt.strip_suffix(VIRAMA)
            && let Some((nasal, _)) = NASALS.iter().find(|nasal| nasal.1.contains(next))
            && let Some(before) = before.strip_suffix(*nasal)
        {
            spelt.truncate(before.len());
            spelt.push(ANUSVARA);
        }
        match next {
            CANDRABINDU => spelt.push(ANUSVARA),
            'ൺ' => spelt.push_str("ണ്"),
            'ൻ' => spelt.push_str("ന്"),
            'ർ' => spelt.push_str("ര്"),
            'ൽ' => spelt.push_str("ല്"),
            'ൾ' => spelt.push_str("ള്"),
            'ൿ' => spelt.push_str("ക്"),
            'ৎ' => spelt.push_str("ত্"),
            _ => spelt.push(next),
        }
    }
    spelt
}
