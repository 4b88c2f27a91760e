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

/// `word` is in lower case. The languages other than English have NLTK's lists.
pub fn is_stop_word(word: &str, lang: &str) -> bool {
    match lang {
        "en" => word.len() <= 10 && ENGLISH.split(' ').any(|stop_word| stop_word == word),
        "nb" | "nn" => is_stop_word(word, "no"),
        _ => stop_words::lookup(lang).is_some_and(|list| list.contains(&word)),
    }
}
