//! Function words, which say nothing of a text's subject.

/// NLTK's English list lacks many of these, such as "also" and "may".
const ENGLISH: &str = "\
a about above after again against all also am an and any are aren as at be because been before being \
below between both but by can cannot could couldn d did didn do does doesn doing don down during each \
either else even ever every few for from further had has hasn have haven having he her here hers herself \
him himself his how however i if in into is isn it its itself just ll m many may me might more most much \
must my myself neither no nor not now of off often on once one only or other others otherwise our ours \
ourselves out over own per rather re s same shall she should shouldn since so some still such t than that \
the their theirs them themselves then there therefore these they this those though through thus to too \
under until up upon us ve very via was wasn we well were weren what when where whether which while who \
whom whose why will with within without won would wouldn yet you your yours yourself";

/// The published list has syllables that are mostly halves of words with a meaning.
const VIETNAMESE: &str = "\
bạn bị bởi các cho chúng có cũng của đã đang để đến đó được hoặc khi không là lại mà một này nếu như nhưng \
những ở rất sẽ tại thì tôi trên trong từ và vào về vì với";

/// English words that turn up on pages in any language, and mean nothing else there.
const QUOTED_ENGLISH: &str = "from of that the this which with you your";

/// The stop words of a language, in lower case. The published lists are NLTK's, or else those of Stopwords ISO.
pub fn stop_words(language: &str) -> Vec<&'static str> {
    let (published, own) = match language {
        "en" => (None, ENGLISH),
        "vi" => (None, VIETNAMESE),
        _ => (stop_words::lookup(language), unlisted(language)),
    };
    published.unwrap_or_default().iter().copied().chain(own.split_whitespace()).collect()
}

/// The words that are left out on a page in this language.
pub fn ignored(language: &str) -> impl Iterator<Item = &'static str> {
    stop_words(language).into_iter().chain(QUOTED_ENGLISH.split(' '))
}

/// The languages that have stop words.
pub fn languages() -> impl Iterator<Item = &'static str> {
    stop_words::available_languages().iter().copied().filter(|code| code.len() == 2)
}

/// Frequent function words that NLTK's lists lack. Its Chinese one has no traditional characters.
fn unlisted(language: &str) -> &'static str {
    match language {
        "da" => "kan hvordan hvilke mere så uden",
        // "innen" is mostly the ending of "Leser:innen" or "Leser*innen".
        "de" => {
            "beim bereits bzw dabei dafür gibt immer innen jedoch kannst mehr müssen schon sowie wurde wurden"
        }
        "el" => "ένα έναν ένας ενός έχει έχουν ή μας μια μου όταν σας στα στις στους τους",
        "es" => "así aunque cada cómo puede pueden ser si sido solo",
        "fr" => {
            "ainsi alors aussi autre autres avoir ça ceci cela celle celui cet cette chaque comme donc dont elles \
                 entre être leurs lors non où peut peuvent plus puis quand sans si sous tous tout toute toutes très"
        }
        "it" => "altri altro così essere già molto ogni poi può possono quando senza",
        "nl" => "alle daarom elke jouw kun kunt onze tussen waar wanneer we welke wij",
        "pt" => "ainda assim cada onde outra outro pode podem sobre ter todas todos",
        "ru" => "всё которая которого которое которые который которых очень свои также это этих",
        "sv" => "andra även bara finns mer också ska",
        "tr" => "ancak ben bir bunu bunun bütün değil göre kadar olan olarak olduğu önce sen sonra var yok",
        "zh" => {
            "不 中 中的 也 会 可 将 就 很 时 更 最 要 都 里 來 個 們 什麼 他們 你們 因為 將 對 從 我們 於 時 會 沒有 \
                 為 與 裡 這 這些 這個 還 那個"
        }
        _ => "",
    }
}
