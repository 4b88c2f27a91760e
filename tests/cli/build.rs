use hushrec::math::Random;
use hushrec::train::ALGORITHMS;
use serde_json::json;

use crate::support::Workspace;

#[test]
fn writes_the_folder_and_a_summary() {
    let workspace = Workspace::new();
    let summary = &workspace.json("build --events events.csv --json")[0];
    assert_eq!(
        [&summary["events"], &summary["visitors"], &summary["items"], &summary["rareItems"]],
        [8, 3, 2, 2]
    );
    assert!(summary["seconds"]["read"].is_number() && summary["seconds"]["fit"].is_number());
    assert!(
        workspace.path("hushrec/hushrec.js").is_file() && workspace.path("hushrec/manifest.json").is_file()
    );
    assert_eq!(workspace.files("hushrec/model").len(), 1);
}

#[test]
fn inspect_shows_what_is_published() {
    let workspace = Workspace::new();
    workspace.ok("build --events events.csv --items items.csv");
    let items = workspace.json("inspect hushrec --items");
    assert_eq!(items[2], json!({ "id": "théière", "url": "/teapot/", "title": "Teapot, \"large\"" }));
    assert_eq!(items[3], json!({ "id": "tray", "url": null, "title": "Tray" }));
    let summary: serde_json::Value = serde_json::from_str(&workspace.ok("inspect hushrec")).unwrap();
    assert_eq!(summary["attributes"], json!(["on sale", "price", "tags"]));
    assert_eq!(summary["holdsHistories"], false);
}

#[test]
fn histories_are_published_only_when_declared_public() {
    let workspace = Workspace::new();
    for algorithm in ["user-knn", "session-knn"] {
        let build = format!("build --events events.csv --algorithm {algorithm} --out {algorithm}");
        workspace.fails(&build, 2, "--publish-histories");
        assert!(!workspace.path(algorithm).exists());
        workspace.ok(&format!("{build} --publish-histories"));
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let mut random = Random::new(3);
    let mut row =
        |row: usize| format!("u{},i{},{row},{}\n", random.below(300), random.below(200), 1 + random.below(5));
    let workspace = Workspace::new();
    workspace
        .write("many.csv", format!("user,item,time,rating\n{}", (0..6000).map(&mut row).collect::<String>()));
    let item = |item: usize| format!("i{item},w{} w{} w{}\n", item % 7, item % 11 + 7, item % 13 + 20);
    workspace.write("many-items.csv", format!("id,text\n{}", (0..200).map(item).collect::<String>()));
    for algorithm in ALGORITHMS {
        let flags = format!(
            "--events many.csv --items many-items.csv --algorithm {} --publish-histories --seed 5",
            algorithm.name
        );
        let model = |threads| workspace.model(&format!("{flags} --threads {threads}"));
        assert!(model(1) == model(4), "{}", algorithm.name);
    }
}

#[test]
fn a_failed_build_leaves_the_last_good_output() {
    let workspace = Workspace::new();
    workspace.ok("build --events events.csv");
    let before = workspace.files("hushrec");
    workspace.write("bad.csv", "user,item\nu1,a\nu2\n").fails("build --events bad.csv", 1, "bad.csv, line 3");
    assert!(workspace.files("hushrec") == before);
}

#[test]
fn a_rebuild_removes_its_old_model_and_nothing_else() {
    let workspace = Workspace::new();
    workspace.ok("build --events events.csv");
    workspace.write("hushrec/model/notes.txt", "mine");
    workspace.ok("build --events events.csv --algorithm popular");
    assert_eq!(workspace.files("hushrec/model").len(), 2);
    assert!(workspace.path("hushrec/model/notes.txt").exists());
    assert!(workspace.ok("inspect hushrec").contains("popular"));
}

#[test]
fn a_sites_own_manifest_is_not_overwritten() {
    let workspace = Workspace::new();
    workspace.write("public/manifest.json", r#"{"name":"My app"}"#);
    workspace.fails("build --events events.csv --out public", 1, "a folder of its own");
    assert_eq!(workspace.files("public").len(), 1);
}

#[test]
fn says_when_the_floor_leaves_nothing() {
    let outcome = Workspace::new().run("build --events events.csv --min-visitors 4");
    assert!(outcome.code == 0 && outcome.stderr.contains("lower --min-visitors"), "{}", outcome.stderr);
}

#[test]
fn the_summary_counts_one_in_the_singular() {
    let workspace = Workspace::new();
    workspace.write("one.csv", "user,item,rating\nu1,a,4\n").write("item.csv", "id\na\n");
    let summary = workspace.ok("build --events one.csv --items item.csv");
    for words in
        ["1 row (table): 1 event, 1 visitor, 1 visit\n", "1 is a rating", "1 item has fewer", ", 1 item, "]
    {
        assert!(summary.contains(words), "`{words}` is not in: {summary}");
    }
}
