//! `--layout`, and the commands on a sharded folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use hushrec::core::{Card, Event, Weights};
use hushrec::math::Random;
use hushrec::model::ModelError;
use hushrec::model::sharded::{Common, Row, SetSketch, Shard};
use hushrec::rank::{Query, Seen};
use hushrec::rerank::ShardedRecommender;
use serde_json::{Value, json};

use crate::support::{Workspace, ids};

const SHOP: &str = "build --events shop.csv --items shop.jsonl --attribute code --attribute even";
const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/model-v1/sharded");

/// A generated shop. Three sessions start at each product and take two steps along the shelf.
/// Each card has `bulk` random letters, which no compression removes.
fn shop(products: usize, bulk: usize) -> Workspace {
    let (workspace, mut random) = (Workspace::new(), Random::new(1));
    let card = |item: usize| {
        let code: String = (0..bulk).map(|_| char::from(b'a' + random.below(26) as u8)).collect();
        let (id, url) = (format!("sku-{item}"), format!("/p/{item}/"));
        format!(
            "{}\n",
            json!({ "id": id, "url": url, "code": code, "price": item % 17, "even": item.is_multiple_of(2) })
        )
    };
    let step = |row: usize| format!("s{},sku-{}\n", row / 3, (row / 9 + row % 3) % products);
    let events: String = (0..9 * products).map(step).collect();
    workspace.write("shop.jsonl", (0..products).map(card).collect::<String>());
    workspace.write("shop.csv", format!("session,item\n{events}"));
    workspace
}

fn layout(workspace: &Workspace, line: &str) -> Value {
    workspace.json(&format!("{line} --json")).remove(0)["layout"].take()
}

fn answer(workspace: &Workspace, dir: &str, query: Value) -> Value {
    workspace
        .write("query.jsonl", query.to_string())
        .json(&format!("recommend {dir} --batch query.jsonl"))
        .remove(0)
}

/// The common file and the shards of a folder, as a page reads them.
fn opened(dir: &std::path::Path) -> (Common, Vec<Shard>) {
    let manifest: Value = serde_json::from_slice(&fs::read(dir.join("manifest.json")).unwrap()).unwrap();
    let stem = manifest["model"].as_str().unwrap().trim_end_matches(".bin");
    let read = |ending: String| fs::read(dir.join(format!("{stem}{ending}.bin"))).unwrap();
    let common = Common::from_bytes(&read(String::new())).unwrap();
    let shards =
        (0..common.shards()).map(|shard| Shard::from_bytes(&read(format!("-{shard}")), &common).unwrap());
    let shards = shards.collect();
    (common, shards)
}

fn row_of((common, shards): &(Common, Vec<Shard>), id: &str) -> Vec<u8> {
    shards[usize::from(common.shard_of(id))].row(id).unwrap().to_vec()
}

fn listed(common: &Common, row: Row, count: usize) -> Vec<String> {
    let (id, mut recommender) =
        (row.id().to_owned(), ShardedRecommender::new(common.clone(), Weights::default()));
    recommender.set_rows(vec![row]);
    let query = Query { history: vec![Event::view(&id)], count, seen: Seen::Include, ..Query::default() };
    recommender.recommend(&query).items.into_iter().map(|item| item.id).collect()
}

/// The ids that a page lists from the rows of its visitor's history.
fn from_rows(build: &(Common, Vec<Shard>), history: &[&str], count: usize) -> Vec<String> {
    let mut recommender = ShardedRecommender::new(build.0.clone(), Weights::default());
    recommender.set_rows(history.iter().map(|id| Row::from_bytes(&row_of(build, id)).unwrap()).collect());
    let query =
        Query { history: history.iter().copied().map(Event::view).collect(), count, ..Query::default() };
    recommender.recommend(&query).items.into_iter().map(|item| item.id).collect()
}

#[test]
fn rows_give_the_lists_of_one_file_however_long_the_attributes_are() {
    let workspace = shop(300, 20_000);
    for algorithm in ["auto", "item-knn", "sequential-rules", "ease"] {
        workspace.ok(&format!("{SHOP} --algorithm {algorithm} --layout single --out one"));
        let choice =
            layout(&workspace, &format!("{SHOP} --algorithm {algorithm} --layout sharded --out many"));
        assert!(
            choice["pageBytes"].as_u64() < Some(30_000) && choice["agreement"].as_f64() > Some(0.9),
            "{choice}"
        );
        let build = opened(&workspace.path("many"));
        for (history, count) in [(&["sku-200"][..], 2), (&["sku-50", "/p/200/", "sku-201"], 1)] {
            let one = answer(&workspace, "one", json!({ "history": history, "count": count }));
            let many = from_rows(&build, history, count);
            assert_eq!(
                BTreeSet::from_iter(ids(&one)),
                many.iter().map(String::as_str).collect(),
                "{algorithm}"
            );
        }
    }
}

#[test]
fn the_command_answers_every_option_alike_in_both_layouts() {
    let workspace = shop(300, 10);
    let [one, many] = ["single", "sharded"].map(|layout| {
        workspace.ok(&format!("{SHOP} --layout {layout} --out {layout} --related {layout}.json"));
        let options = include_str!("../fixtures/query-options.jsonl");
        let lists = workspace
            .write("all.jsonl", options)
            .json(&format!("recommend {layout} --batch all.jsonl --reasons 3"));
        assert_eq!(lists.len(), options.lines().count());
        let related = fs::read(workspace.path(&format!("{layout}.json"))).unwrap();
        (lists, related, workspace.ok(&format!("inspect {layout} --items")))
    });
    assert!(one.0.iter().all(|list| !ids(list).is_empty()));
    assert_eq!(one, many);
    let report = workspace.json("diff single sharded --json").remove(0);
    assert_eq!([&report["movedLists"], &report["changed"]], [&json!(0), &json!(["layout"])]);
}

#[test]
fn every_spelling_of_a_page_finds_its_row() {
    let workspace = shop(300, 10);
    workspace.ok(&format!("{SHOP} --algorithm sequential-rules --layout sharded"));
    let build = opened(&workspace.path("hushrec"));
    for spelling in
        ["sku-200", "/p/200/", "/p/200", "/p/200/index.html", "https://example.org/p/%3200/?a=b#c"]
    {
        assert_eq!(row_of(&build, spelling), row_of(&build, "sku-200"), "{spelling}");
        assert_eq!(from_rows(&build, &[spelling], 1), ["sku-201"], "{spelling}");
    }

    // A page finds its row by its query, also where the ids are plain.
    let rows: String = (0..60)
        .map(|item| format!("{item},Pot {item},https://example.org/?p={item},{}\n", item / 2))
        .collect();
    workspace
        .write("links.csv", format!("id,title,url,tags\n{rows}"))
        .ok("build --items links.csv --layout sharded");
    assert_eq!(from_rows(&opened(&workspace.path("hushrec")), &["/?p=40"], 1), ["41"]);

    // Ids that differ only in their query must not all land in one shard.
    for file in ["shop.csv", "shop.jsonl"] {
        let text = fs::read_to_string(workspace.path(file)).unwrap();
        workspace.write(file, text.replace("sku-", "/show?id="));
    }
    workspace.ok(&format!("{SHOP} --algorithm sequential-rules --layout sharded"));
    let build = opened(&workspace.path("hushrec"));
    assert_eq!(from_rows(&build, &["/show?id=200"], 1), ["/show?id=201"]);
    assert!(build.1.iter().all(|shard| shard.rows().len() < 200));
}

#[test]
fn auto_keeps_one_file_up_to_two_megabytes_and_says_what_shards_cost() {
    let line = format!("{SHOP} --algorithm sequential-rules");
    let small = layout(&shop(3000, 1000), &line);
    assert!(small["shards"] == 0 && small["bytes"].as_u64() > Some(1_800_000), "{small}");

    let workspace = shop(4000, 1000);
    let choice = layout(&workspace, &line);
    let reason = choice["reason"].as_str().unwrap();
    assert!(reason.contains("100% of the top ten") && reason.contains("fetches the whole model"), "{reason}");
    let files = workspace.files("hushrec/model");
    let largest = |is_shard: bool| {
        let names =
            files.iter().map(|(path, bytes)| (path.file_name().unwrap().to_string_lossy(), bytes.len()));
        let chosen = names.filter(|(name, _)| !name.contains("whole") && name.contains('-') == is_shard);
        chosen.map(|file| file.1).max().unwrap()
    };
    assert_eq!(choice["pageBytes"], largest(false) + largest(true));
    let facts: Value = serde_json::from_str(&workspace.ok("inspect hushrec")).unwrap();
    assert!(["shards", "bytes", "pageBytes"].iter().all(|field| facts[field] == choice[field]), "{facts}");

    let filtered = layout(&workspace, &format!(r#"{line} --query {{"filter":{{"even":true}}}}"#));
    assert!(
        filtered["shards"] == 0 && filtered["reason"].as_str().unwrap().contains("options for every list")
    );
}

#[test]
fn a_catalogue_of_any_size_has_at_most_two_thousand_shards() {
    let (workspace, mut random) = (Workspace::new(), Random::new(3));
    let card = |item: usize| {
        let title: String = (0..4000).map(|_| char::from(b'a' + random.below(26) as u8)).collect();
        format!("p{item},{title}\n")
    };
    workspace.write("long.csv", format!("id,title\n{}", (0..11_500).map(card).collect::<String>()));
    let choice = layout(&workspace, "build --items long.csv --algorithm popular");
    assert_eq!(choice["shards"], 2000);
    // No host is sure to take the whole model, so the other commands join the rows.
    assert!(choice["reason"].as_str().unwrap().contains("too large to publish"), "{choice}");
    assert_eq!(workspace.files("hushrec/model").len(), 2001);
    assert_eq!(ids(&answer(&workspace, "hushrec", json!({ "allow": ["p11499"] }))), ["p11499"]);
}

#[test]
fn auto_keeps_one_file_where_shards_lose_much_or_cannot_be() {
    let (workspace, mut random) = (shop(1000, 3600), Random::new(2));
    let taste = |row: usize| format!("u{},sku-{}\n", row / 150, random.below(1000));
    workspace.write("shop.csv", format!("user,item\n{}", (0..30_000).map(taste).collect::<String>()));
    let choice = layout(&workspace, &format!("{SHOP} --algorithm item-knn"));
    assert!(
        choice["reason"].as_str().unwrap().starts_with("Kept one file, as shards would keep only"),
        "{choice}"
    );
    assert_eq!(workspace.files("hushrec/model").len(), 1);
    let forced = workspace.run(&format!("{SHOP} --algorithm item-knn --layout sharded"));
    assert!(forced.code == 0 && forced.stderr.contains("warning: shards keep only"), "{}", forced.stderr);

    let line = format!("{SHOP} --algorithm user-knn --publish-histories");
    assert!(workspace.ok(&line).contains("Kept one file, as `user-knn` cannot be sharded"));
    workspace.fails(&format!("{line} --layout sharded"), 2, "`user-knn` cannot be sharded");
}

#[test]
fn a_rebuild_leaves_no_stale_shard_and_threads_change_nothing() {
    let workspace = shop(300, 10);
    let names = || BTreeSet::from_iter(workspace.files("hushrec/model").into_keys());
    workspace.ok(&format!("{SHOP} --layout sharded --threads 1"));
    let first = names();
    workspace.ok(&format!("{SHOP} --layout sharded --threads 3"));
    assert_eq!(names(), first);

    let choice = layout(&workspace, &format!("{SHOP} --layout sharded --algorithm item-knn"));
    assert!(names().is_disjoint(&first));
    assert_eq!(names().len() as u64, 2 + choice["shards"].as_u64().unwrap());
    workspace.ok(&format!("{SHOP} --layout single"));
    assert_eq!(names().len(), 1);
}

#[test]
fn a_kept_row_outlasts_a_rebuild_without_its_removed_items() {
    let workspace = shop(300, 10);
    let line = format!("{SHOP} --layout sharded --algorithm sequential-rules");
    workspace.ok(&line);
    let old = opened(&workspace.path("hushrec"));
    let items = fs::read_to_string(workspace.path("shop.jsonl")).unwrap();
    let rest: String = items.split_inclusive('\n').filter(|line| !line.contains("\"sku-201\"")).collect();
    let rebuilt = |items: String| {
        workspace.write("shop.jsonl", items).ok(&line);
        opened(&workspace.path("hushrec")).0
    };
    let carried = |id: &str, new: &Common| {
        let bytes = Row::migrated(&row_of(&old, id), old.0.sketch(), new.sketch()).unwrap();
        bytes.map(|bytes| Row::from_bytes(&bytes).unwrap())
    };

    let new = rebuilt(rest.clone());
    let list = listed(&new, carried("sku-200", &new).unwrap(), 1000);
    assert!(list[0] == "sku-202" && !list.contains(&"sku-201".into()), "{list:?}");
    assert!(carried("sku-201", &new).is_none());

    let ended = items.replace(r#""id":"sku-201""#, r#""available_until":"2001-01-01","id":"sku-201""#);
    let new = rebuilt(ended);
    assert!(!listed(&new, carried("sku-200", &new).unwrap(), 1000).contains(&"sku-201".into()));

    // Past what the set sketch can tell, nothing doubtful is shown, not even the row's own item.
    let new =
        rebuilt(rest + &(0..9000).map(|item| format!("{{\"id\":\"new-{item}\"}}\n")).collect::<String>());
    for id in ["sku-200", "sku-201"] {
        assert!(!listed(&new, carried(id, &new).unwrap(), 1000).contains(&"sku-201".into()));
    }
}

#[test]
fn damaged_shards_are_refused_and_damaged_rows_never_panic() {
    let workspace = shop(300, 10);
    workspace.ok(&format!("{SHOP} --layout sharded"));
    let files = workspace.files("hushrec/model");
    let shard = opened(&workspace.path("hushrec")).0.shard_of("sku-7");
    let (path, bytes) =
        files.iter().find(|(path, _)| path.to_string_lossy().ends_with(&format!("-{shard}.bin"))).unwrap();
    fs::write(path, &bytes[..bytes.len() - 1]).unwrap();
    let common = Common::from_bytes(
        &files[&PathBuf::from(path.to_string_lossy().replace(&format!("-{shard}.bin"), ".bin"))],
    )
    .unwrap();
    assert_eq!(Shard::from_bytes(&fs::read(path).unwrap(), &common).err(), Some(ModelError::Damaged));
    fs::remove_file(path).unwrap();
    workspace.fails("inspect hushrec", 1, &format!("-{shard}.bin: cannot be read"));

    // A kept row has no checksum.
    let build = opened(FROZEN.as_ref());
    let (row, mut read) = (row_of(&build, "/notes/7/"), 0);
    for (position, change) in (0..row.len()).zip([1, 0x80, 0xff].into_iter().cycle()) {
        assert!(Row::from_bytes(&row[..position]).is_err());
        let mut damaged = row.clone();
        damaged[position] ^= change;
        if let Ok(row) = Row::from_bytes(&damaged) {
            read += usize::from(!listed(&build.0, row, 5).is_empty());
        }
    }
    assert!(read > 0);
}

#[test]
fn the_frozen_folder_gives_the_same_results() {
    let workspace = Workspace::new();
    let query = json!({ "history": ["/notes/30/", "/notes/7/index.html"], "count": 3, "reasons": 1 });
    workspace.write("query.jsonl", query.to_string());
    let output = workspace.command("recommend --batch query.jsonl").arg(FROZEN).output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(ids(&answer), ["/notes/8/", "/notes/9/", "/notes/31/"]);
    assert!((answer["items"][0]["score"].as_f64().unwrap() - 0.9996).abs() < 1e-3, "{answer}");

    let (common, shards) = opened(FROZEN.as_ref());
    let cards: Vec<Card> = (0..80).map(|note| Card::bare(&format!("/notes/{note}/"))).collect();
    assert!(*common.sketch() == SetSketch::of(&cards) && shards.len() > 1);
    assert!(cards.iter().all(|card| shards[usize::from(common.shard_of(&card.id))].row(&card.id).is_some()));
}
