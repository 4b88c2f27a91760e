//! Sites in many languages: which page is related to which, and by what words.

use serde_json::{Value, json};

use crate::support::Workspace;

/// Builds a site with a page for each text. Returns the keywords of each page that is related to the first.
fn related(lang: &str, texts: &[&str]) -> Vec<(usize, Vec<String>)> {
    let workspace = Workspace::new();
    for (number, text) in texts.iter().chain(&["xylophone", "quartz"]).enumerate() {
        let page =
            format!("<html lang='{lang}'><meta charset=utf-8><title>{}</title><main><p>{text}", 11 * number);
        workspace.write(&format!("site/p{number}.html"), page);
    }
    workspace.ok("build site");
    let answer = workspace.json("recommend site/hushrec --history /p0.html --reasons 1").remove(0);
    let by_content = |item: &Value| {
        let reason = Some(&item["reasons"][0]).filter(|reason| reason["kind"] == "content")?;
        let number = item["id"].as_str()?.trim_matches(|next: char| !next.is_ascii_digit()).parse().ok()?;
        Some((number, serde_json::from_value(reason["terms"].clone()).unwrap_or_default()))
    };
    answer["items"].as_array().unwrap().iter().filter_map(by_content).collect()
}

/// The first two texts are related by this keyword, and the third is related to neither.
#[track_caller]
fn assert_related(cases: &[(&str, [&str; 3], &str)]) {
    for (lang, texts, keyword) in cases {
        assert_eq!(related(lang, texts), [(1, vec![keyword.to_string()])], "{texts:?}");
    }
}

#[test]
fn scripts_without_spaces_are_cut_into_words() {
    assert_related(&[
        ("zh", ["我们喜欢在山上骑自行车", "自行车的链条需要润滑", "我们在家里做饭"], "自行车"),
        ("ja", ["毎朝紅茶を飲んでいます", "紅茶の歴史について", "海で泳いでいます"], "紅茶"),
        ("th", ["ฉันชอบขี่จักรยาน", "ร้านซ่อมจักรยานของเรา", "แมวของเรา"], "จักรยาน"),
        ("lo", ["ຂ້ອຍມັກກາເຟ", "ກາເຟລາວ", "ແມວນອນ"], "ກາເຟ"),
        ("km", ["ខ្ញុំអានសៀវភៅ", "សៀវភៅនេះល្អ", "ឆ្មាដេក"], "សៀវភៅ"),
        ("ko", ["자전거를 구입했습니다", "자전거는 빠르다", "김치를 준비했습니다"], "자전거"),
    ]);
    assert_eq!(related("zh", &["我喜欢猫", "猫的照片", "我的花园"]), [(1, vec![])]);
}

#[test]
fn spellings_of_one_word_match_and_are_shown_cleanly() {
    assert_related(&[
        ("tr", ["ILICA gezisi", "ılıca suyu", "ilik çorbası"], "ılıca"),
        ("de", ["Woh&shy;nun&shy;gen", "Woh&shy;nungen mieten", "Rech&shy;nun&shy;gen"], "Wohnungen"),
        ("fr", ["Voir l’océan", "Un océan calme", "Voici l’hiver"], "océan"),
        ("ru", ["Зимой ёлка", "Наша елка", "Летом река"], "елка"),
        ("ar", ["قَهْوَة ساخنة", "قهوة عربية", "شاي أخضر"], "قهوة"),
        ("hi", ["नया काम", "काम पूरा", "कम पानी"], "काम"),
    ]);
}

#[test]
fn a_compound_matches_its_parts_and_is_explained_by_a_whole_word() {
    assert_related(&[
        ("de", ["Gewächshaustomaten", "Tomaten gießen", "Birnen pflücken"], "Tomaten"),
        ("sv", ["Min cykelhjälm", "Köpa cykel", "Min katt"], "cykel"),
    ]);
}

#[test]
fn names_with_signs_are_apart() {
    assert_related(&[
        ("en", ["Records in C#", "C# generics", "C++ or C macros"], "C#"),
        ("en", ["Hosting .NET", "ASP.NET routes", "A fishing net"], ".NET"),
    ]);
}

#[test]
fn stop_words_follow_the_text_where_the_page_names_no_language_or_a_wrong_one() {
    let texts = ["Das ist ein Beet mit der Rose", "Eine Rose blüht", "Das ist ein Rad mit der Kette"];
    assert_related(&["de", "", "en"].map(|lang| (lang, texts, "Rose")));
}

#[test]
fn tags_that_differ_only_by_variants_are_one() {
    let workspace = Workspace::new();
    let items = [("a", ["Straße", "STRASSE"]), ("b", ["strasse", "C#"]), ("c", ["C++", "Wald"])];
    workspace.write(
        "items.jsonl",
        items.map(|(id, tags)| format!("{}\n", json!({ "id": id, "tags": tags }))).concat(),
    );
    workspace.ok("build --items items.jsonl --out out");
    assert!(!workspace.ok("inspect out --items").contains("STRASSE"));
    let first = &workspace.json("recommend out --history a --reasons 1")[0]["items"][0];
    assert_eq!((&first["id"], &first["reasons"][0]["terms"]), (&json!("b"), &json!(["strasse"])));
}
