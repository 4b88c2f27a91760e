//! Takes the particles off Korean words.

/// Particles, and the forms of 하다, 되다 and 이다 that make a verb of a noun.
const ENDINGS: &str = "\
는 를 에 에는 에도 에서 에서는 에서도 에서의 에게 에게는 한테 으로 으로는 으로서 으로써 으로부터 로부터 부터 까지 처럼 \
보다 마다 이나 이란 이라는 라는 과의 와의 들이 들을 들은 들의 입니다 이다 하다 한다 했다 하는 하고 하여 해서 하면 하며 하기 \
하지 하려면 하거나 합니다 했습니다 하세요 하십시오 해요 해야 되다 된다 되는 되어 되고 되면 되지 됩니다 되었습니다";
/// These are particles only after a consonant, so 마을 stays whole.
const AFTER_CONSONANT: [char; 2] = ['은', '을'];
/// Many nouns end in these too, such as 고양이.
const DOUBTFUL_AFTER_CONSONANT: [char; 2] = ['이', '과'];
const DOUBTFUL_AFTER_VOWEL: [char; 2] = ['가', '와'];
const DOUBTFUL: [char; 9] = ['의', '도', '만', '로', '들', '한', '할', '된', '될'];

/// A word without the ending that it surely has.
pub fn bare(word: &str) -> &str {
    let listed =
        ENDINGS.split(' ').filter_map(|ending| word.strip_suffix(ending)).min_by_key(|rest| rest.len());
    listed
        .or_else(|| word.strip_suffix(AFTER_CONSONANT).filter(|rest| ends_in_consonant(rest)))
        .unwrap_or(word)
}

/// What all forms of a word share, which need not be a word. It is empty for a lone particle.
pub fn stem(word: &str) -> &str {
    let mut stem = bare(word);
    while let Some(rest) = without_doubtful(stem) {
        stem = rest;
    }
    stem
}

fn without_doubtful(word: &str) -> Option<&str> {
    (word.strip_suffix(DOUBTFUL_AFTER_CONSONANT).filter(|rest| ends_in_consonant(rest)))
        .or_else(|| word.strip_suffix(DOUBTFUL_AFTER_VOWEL).filter(|rest| !ends_in_consonant(rest)))
        .or_else(|| word.strip_suffix(DOUBTFUL).filter(|rest| rest.chars().count() != 1))
}

/// Unicode lists each open syllable, and then its 27 forms with a final consonant.
fn ends_in_consonant(word: &str) -> bool {
    word.ends_with(|last| ('가'..='힣').contains(&last) && !(last as u32 - '가' as u32).is_multiple_of(28))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_noun_have_one_stem() {
        for forms in
            ["책 책을 책이 책은 책에서", "고양이 고양이가 고양이는 고양이의", "설치 설치합니다 설치된"]
        {
            let stems: Vec<&str> = forms.split(' ').map(stem).collect();
            assert!(stems.iter().all(|stem| *stem == stems[0]), "{stems:?}");
        }
    }

    #[test]
    fn a_noun_that_ends_like_a_particle_is_shown_whole() {
        assert_eq!(["고양이", "마을", "서울에서"].map(bare), ["고양이", "마을", "서울"]);
        assert_eq!(["국가", "사과", "회의"].map(stem), ["국가", "사과", "회의"]);
    }
}
