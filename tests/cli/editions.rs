//! Sites with several languages, regions or versions.

use serde_json::{Value, json};

use crate::support::{Workspace, ids};

/// Two pages on tea, and two on bicycles.
const TOPICS: [(&str, &str, &str); 4] = [
    ("leaves", "Choosing leaves", "Green tea leaves want cool water and a short steep in the pot."),
    ("pots", "Clay pots", "A clay pot keeps the water warm while green tea leaves steep."),
    ("chains", "Oiling a chain", "Wipe the bicycle chain, oil each link and turn the pedals."),
    ("gears", "Setting gears", "Turn the pedals and watch the bicycle chain climb each gear."),
];
const GERMAN: [(&str, &str, &str); 4] = [
    ("blaetter", "Blätter wählen", "Grüner Tee will kühles Wasser und zieht kurz in der Kanne."),
    ("kannen", "Kannen aus Ton", "Eine Kanne aus Ton hält das Wasser warm, während grüner Tee zieht."),
    ("ketten", "Die Kette ölen", "Wische die Kette vom Fahrrad ab und drehe die Pedale."),
    ("gaenge", "Gänge einstellen", "Drehe die Pedale und sieh, wie die Kette am Fahrrad klettert."),
];

fn page(lang: &str, head: &str, title: &str, text: &str) -> String {
    format!("<html lang={lang}><title>{title}</title>{head}<main><h1>{title}</h1><p>{text}</p></main>")
}

impl Workspace {
    /// Writes the four topics to a folder. `head` gets each one's name.
    fn edition(&self, folder: &str, lang: &str, head: impl Fn(&str) -> String) -> &Self {
        for (name, title, text) in TOPICS {
            self.write(&format!("public{folder}/{name}/index.html"), page(lang, &head(name), title, text));
        }
        self
    }

    fn results(&self, query: Value) -> Vec<String> {
        ids(&self.ask(&query)).into_iter().map(String::from).collect()
    }

    /// The editions on one axis, each as its name and its number of items, with a star for the default.
    fn editions(&self, axis: &str) -> Vec<String> {
        let summary = &self.json("build public --json")[0];
        let describe = |edition: &Value| {
            let star = if edition["isDefault"] == true { "*" } else { "" };
            format!("{} {}{star}", edition["name"].as_str().unwrap(), edition["items"])
        };
        summary["editions"][axis].as_array().unwrap().iter().map(describe).collect()
    }
}

fn no_head(_: &str) -> String {
    String::new()
}

fn canonical(path: &str) -> String {
    format!("<link rel=canonical href='{path}'>")
}

fn two_versions() -> Workspace {
    let site = Workspace::new();
    site.edition("/docs", "en", no_head).edition("/docs/1.0", "en", no_head);
    site.write("public/news.html", page("en", "", "News", "Our green tea leaves now come with a clay pot."));
    site
}

#[test]
fn a_list_stays_in_the_version_of_the_page_in_view() {
    let site = two_versions();
    assert_eq!(site.editions("versions"), ["current 4*", "1.0 4"]);
    assert!(
        site.ok("build public")
            .contains("Found 2 versions, and keeps each list in one: current (4, default)")
    );
    for layout in ["single", "sharded"] {
        site.ok(&format!("build public --layout {layout}"));
        for folder in ["/docs/", "/docs/1.0/"] {
            let mut list = site.results(json!({ "item": format!("{folder}leaves/") }));
            list.sort();
            let expected = ["chains/", "gears/", "pots/"].map(|name| format!("{folder}{name}"));
            assert_eq!(list, [&expected[..], &["/news.html".into()]].concat(), "{layout}");
        }
    }
    // A page with no version leads to the default one, and a page that is no item shows its version in its path.
    let is_old = |id: &String| id.contains("1.0");
    assert!(!site.results(json!({ "item": "/news.html" })).iter().any(is_old));
    assert!(!site.results(json!({})).iter().any(is_old));
    assert_eq!(site.results(json!({ "item": "/docs/1.0/" })).into_iter().filter(is_old).count(), 4);
    assert_eq!(site.results(json!({ "edition": "/docs/1.0/pots/" })).into_iter().filter(is_old).count(), 4);
    assert!(!site.results(json!({ "item": "/docs/", "history": ["/docs/1.0/pots/"] })).iter().any(is_old));
}

#[test]
fn a_view_counts_for_the_twin_in_the_other_version() {
    let site = two_versions();
    site.ok("build public");
    let ranking = site.ask(&json!({ "edition": "/docs/", "history": ["/docs/1.0/chains/"] }));
    assert_eq!(ids(&ranking)[0], "/docs/gears/");
    assert!(!ids(&ranking).contains(&"/docs/chains/"));
    assert!(
        !site.results(json!({ "item": "/docs/pots/", "lang": "any" })).contains(&"/docs/1.0/pots/".into())
    );
}

#[test]
fn the_visits_of_an_old_version_serve_the_new_one() {
    let site = two_versions();
    let visit = |user| format!("u{user},/docs/1.0/leaves/,1700000000\nu{user},/docs/1.0/gears/,1700000060\n");
    site.write("events.csv", format!("user,item,time\n{}", (0..8).map(visit).collect::<String>()));
    site.ok("build public --events events.csv");
    let first = &site.ask(&json!({ "item": "/docs/leaves/", "relation": "next", "reasons": 1 }))["items"][0];
    assert_eq!((&first["id"], &first["reasons"][0]["kind"]), (&json!("/docs/gears/"), &json!("next")));
    let mut popular = site.results(json!({ "count": 2 }));
    popular.sort();
    assert_eq!(popular, ["/docs/gears/", "/docs/leaves/"]);
}

#[test]
fn the_text_of_a_page_in_many_versions_is_no_boilerplate() {
    let site = Workspace::new();
    (0..25).for_each(|minor| _ = site.edition(&format!("/v1.{minor}"), "en", no_head));
    assert_eq!(site.editions("versions")[0], "v1.24 4*");
    let related = site.results(json!({ "item": "/v1.3/chains/", "relation": "content", "count": 1 }));
    assert_eq!(related, ["/v1.3/gears/"]);
}

#[test]
fn versions_may_spell_their_language_differently() {
    let site = Workspace::new();
    site.edition("/v1", "''", no_head).edition("/v2", "en-US", no_head).edition("/v3", "en", no_head);
    assert_eq!((site.editions("versions").len(), site.editions("regions").len()), (3, 0));
}

#[test]
fn originals_that_name_no_language_stay_out_of_translations() {
    let site = Workspace::new();
    site.edition("", "''", no_head);
    for ((name, ..), (_, title, text)) in TOPICS.into_iter().zip(GERMAN) {
        site.write(&format!("public/de/{name}/index.html"), page("''", "", title, text));
    }
    assert_eq!(site.editions("languages"), ["de 4", "en 4"]);
}

#[test]
fn a_filter_on_the_marked_version_chooses_it() {
    let site = Workspace::new();
    for (folder, version) in [("/stone", 1), ("/iron", 2)] {
        site.edition(folder, "en", |_| format!("<meta data-hushrec-meta=version:{version}>"));
    }
    assert_eq!(site.editions("versions"), ["2 4*", "1 4"]);
    assert_eq!(site.results(json!({ "item": "/stone/pots/" }))[0], "/stone/leaves/");
    assert_eq!(
        site.results(json!({ "item": "/iron/pots/", "filter": { "version": 1 } }))[0],
        "/stone/leaves/"
    );
}

#[test]
fn folders_that_only_look_like_versions_are_none() {
    let site = Workspace::new();
    for (number, (name, title, text)) in (1..).zip(TOPICS) {
        let marked = format!("<meta data-hushrec-meta=version:{number}>");
        site.write(&format!("public/releases/1.{number}/index.html"), page("en", &marked, title, text));
        site.write(&format!("public/shop/{name}-v{number}/care.html"), page("en", "", "Care", text));
        for part in ["Notes", "Slides", "Exercises"] {
            site.write(
                &format!("public/{number}/{part}.html"),
                page("en", "", part, &format!("{part}: {text}")),
            );
        }
    }
    site.edition("/guides", "en", no_head)
        .edition("/old", "en", |name| canonical(&format!("/guides/{name}/")));
    assert!(site.editions("versions").is_empty());
    assert_eq!(site.results(json!({ "item": "/old/pots/", "allow": ["/old/leaves/"] })), ["/guides/leaves/"]);
}

#[test]
fn versions_with_code_names_are_told_by_their_text() {
    let site = Workspace::new();
    site.edition("/heron", "en", no_head).edition("/ibis", "en", no_head);
    site.write(
        "public/ibis/pots/index.html",
        page("en", "", TOPICS[1].1, "Glass shows the colour of green tea."),
    );
    assert_eq!(site.editions("versions").len(), 2);
    assert!(site.results(json!({ "item": "/heron/pots/" })).iter().all(|id| id.starts_with("/heron/")));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_version_is_followed_only_inside_the_site() {
    let site = Workspace::new();
    let latest = |name: &str| canonical(&format!("/latest/{name}/"));
    site.edition("/1.0", "en", latest).edition("/2.0", "en", latest);
    site.write("private/secret.html", page("en", "", "Secret", "Not for the public."));
    for (link, target) in [
        ("latest", "2.0"),
        ("outside", "../private"),
        ("1.0/up", ".."),
        ("2.0/here", "."),
        ("loop", "loop"),
        ("dangling", "3.0"),
    ] {
        std::os::unix::fs::symlink(target, site.path(&format!("public/{link}"))).unwrap();
    }
    assert_eq!(site.editions("versions"), ["latest 4*", "1.0 4", "2.0 4"]);
    assert_eq!(site.published("id").len(), 12);
    assert_eq!(site.results(json!({ "item": "/latest/leaves/" }))[0], "/latest/pots/");
}

#[test]
fn a_canonical_link_that_leads_back_loses_no_page() {
    let site = Workspace::new();
    site.edition("/2.0", "en", |name| canonical(&format!("/latest/{name}/")));
    for (name, ..) in TOPICS {
        let to = format!("../../2.0/{name}/");
        let script =
            format!("<noscript><meta http-equiv=refresh content='1; url={to}'></noscript><script></script>");
        site.write(
            &format!("public/latest/{name}/index.html"),
            format!("{script}Moved to <a href={to}>{to}</a>"),
        );
    }
    site.write("public/a.html", page("en", &canonical("/b.html"), "One", "Of two."));
    site.write("public/b.html", page("en", &canonical("/a.html"), "Two", "Of two."));
    site.ok("build public");
    assert_eq!(
        site.published("id"),
        ["/2.0/chains/", "/2.0/gears/", "/2.0/leaves/", "/2.0/pots/", "/a.html"]
    );
    assert_eq!(site.results(json!({ "item": "/latest/leaves/" }))[0], "/2.0/pots/");
}

#[test]
fn regions_are_told_by_their_tags_or_their_folders() {
    for (us, gb, gb_folder) in
        [("en-US", "en-GB", "/uk"), ("en", "en", "/en_GB"), ("en-US", "en-GB", "/britain")]
    {
        let site = Workspace::new();
        site.edition("", us, no_head).edition(gb_folder, gb, |name| canonical(&format!("/{name}/")));
        assert_eq!(site.editions("regions"), [format!("{} 4*", us.to_lowercase()), "en-gb 4".into()]);
        for query in
            [json!({ "item": format!("{gb_folder}/pots/") }), json!({ "item": "/pots/", "lang": "en-GB" })]
        {
            let list = site.results(query);
            assert_eq!((list.len(), &list[0]), (3, &format!("{gb_folder}/leaves/")));
        }
        assert!(!site.results(json!({ "item": "/pots/" })).iter().any(|id| id.starts_with(gb_folder)));
    }
    // Two generators on one site spell its language differently.
    let site = Workspace::new();
    site.edition("/docs", "en", no_head).write("public/news.html", page("en-US", "", "News", "Green tea."));
    assert!(site.editions("regions").is_empty());
}

#[test]
fn translations_are_twins_by_hreflang_or_by_their_paths() {
    let links = |topic: usize| {
        let (english, german) = (TOPICS[topic].0, GERMAN[topic].0);
        format!(
            "<link rel=alternate hreflang=en href=/{english}/><link rel=alternate hreflang=de href=/{german}/>"
        )
    };
    type PathAndHead<'a> = &'a dyn Fn(usize) -> (String, String);
    let layouts: [(&str, PathAndHead); 3] = [
        ("de", &|topic| (format!("/{}/", GERMAN[topic].0), links(topic))),
        // The template says English on every page.
        ("en", &|topic| (format!("/{}.de/", TOPICS[topic].0), String::new())),
        ("en", &|topic| (format!("/de/{}/", TOPICS[topic].0), String::new())),
    ];
    for (lang, layout) in layouts {
        let site = Workspace::new();
        for (topic, ((name, title, text), german)) in TOPICS.into_iter().zip(GERMAN).enumerate() {
            let (path, head) = layout(topic);
            site.write(&format!("public/{name}/index.html"), page("en", &head, title, text));
            site.write(&format!("public{path}index.html"), page(lang, &head, german.1, german.2));
        }
        assert_eq!(site.editions("languages"), ["de 4", "en 4"]);
        let list = site.results(json!({ "item": layout(0).0, "history": ["/chains/"] }));
        assert_eq!(list, [layout(1).0, layout(3).0]);
    }
}

#[test]
fn an_untranslated_page_counts_as_its_original() {
    for marks_language in [true, false] {
        let site = Workspace::new();
        site.edition("", "en", no_head);
        for (topic, ((name, title, text), german)) in TOPICS.into_iter().zip(GERMAN).enumerate() {
            let notice = format!("{text}</p><p>Noch nicht übersetzt ({topic}).");
            let fallback = page("de", "", title, if marks_language { &notice } else { text });
            let fallback =
                if marks_language { fallback.replace("<main>", "<main lang=en>") } else { fallback };
            let html = if topic < 2 { page("de", "", german.1, german.2) } else { fallback };
            site.write(&format!("public/de/{name}/index.html"), html);
        }
        let skipped = &site.json("build public --json")[0]["skipped"];
        assert_eq!(*skipped, json!({ "untranslated": ["de/chains/index.html", "de/gears/index.html"] }));
        assert_eq!(site.results(json!({ "item": "/de/pots/" })), ["/de/leaves/"]);
        assert_eq!(site.results(json!({ "item": "/de/chains/" }))[0], "/gears/");
    }
}

#[test]
fn the_original_is_the_page_whose_language_the_text_is_in() {
    // Each folder lacks one translation, and one of the two stand-ins admits its language.
    let site = Workspace::new();
    for (topic, ((name, title, text), german)) in TOPICS.into_iter().zip(GERMAN).enumerate() {
        let english =
            if topic == 1 { page("en", "", german.1, german.2) } else { page("en", "", title, text) };
        site.write(&format!("public/en/{name}.html"), &english);
        site.write(
            &format!("public/de/{name}.html"),
            if topic == 2 { english } else { page("de", "", german.1, german.2) },
        );
    }
    let skipped = &site.json("build public --json")[0]["skipped"];
    assert_eq!(*skipped, json!({ "untranslated": ["de/chains.html", "en/pots.html"] }));
}

#[test]
fn a_folder_of_two_letters_is_a_country_a_language_or_neither() {
    let site = Workspace::new();
    site.edition("/us/en", "en", no_head).edition("/uk/en", "en", no_head);
    assert_eq!(site.editions("regions"), ["en-gb 4*", "en-us 4"]);

    let site = Workspace::new();
    for ((_, title, text), folder) in TOPICS.into_iter().zip(["it", "hr", "cs", "pl"]) {
        site.write(&format!("public/{folder}/contact.html"), page("en", "", title, text));
    }
    assert!(site.editions("languages").is_empty());
    assert_eq!(site.results(json!({ "item": "/it/contact.html" })).len(), 3);
}

#[test]
fn versions_may_have_any_number_and_lie_in_a_folder_of_their_own() {
    for (old, new) in
        [("/docs/9", "/docs/10"), ("/kit-1.2", "/kit-1.3"), ("/archive/v1", ""), ("/legacy", "/current")]
    {
        let site = Workspace::new();
        site.edition(old, "en", no_head).edition(new, "en", no_head);
        assert_eq!(site.editions("versions").len(), 2, "{old}");
        assert_eq!(site.results(json!({ "item": format!("{old}/pots/") }))[0], format!("{old}/leaves/"));
        assert!(!site.results(json!({})).iter().any(|id| id.starts_with(old)), "{old}");
    }
}

#[test]
fn versions_and_languages_combine() {
    let site = Workspace::new();
    for version in ["", "/next", "/1.x"] {
        site.edition(&format!("/docs{version}"), "en", no_head);
        for ((name, ..), (_, title, text)) in TOPICS.into_iter().zip(GERMAN) {
            site.write(&format!("public/de/docs{version}/{name}.html"), page("de", "", title, text));
        }
    }
    assert_eq!(site.editions("versions"), ["current 8*", "1.x 8", "next 8"]);
    let list = site.results(json!({ "item": "/de/docs/1.x/pots", "history": ["/docs/next/gears/"] }));
    assert_eq!(list, ["/de/docs/1.x/leaves.html", "/de/docs/1.x/chains.html"]);
    assert_eq!(
        site.results(json!({ "item": "/docs/1.x/pots/", "lang": "de" }))[0],
        "/de/docs/1.x/leaves.html"
    );
}
