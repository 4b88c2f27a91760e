//! `build --counts`, on small tables. `npm run test:sql` checks the SQL that makes real ones.

use serde_json::json;

use crate::support::{Workspace, ids};

const ITEMS: &str = "\
scope,item,visitors,events,occurrences,recent_visitors,slow_trend,fast_trend
all,kettle,9,12,11,4,2.5,0.5
all,théière,7,7,7,0,1.5,1.0E-5
all,mug,5,5,5,1,0.5,0.1
all,tray,3,3,3,0,0.5,0.1
all,rare,2,2,2,0,0.5,0.1
rest,kettle,8,11,10,3,2.5,0.5
";
const PAIRS: &str = "\
scope,item,other,visitors,rule_visitors,together,next_step,rule_sum
all,kettle,théière,6,3,6.5,3.5,3.0
all,kettle,mug,4,2,9.5,8.5,8.0
all,mug,tray,3,3,3.0,3.0,3.0
all,théière,rare,6,6,6.0,6.0,6.0
";
const SAMPLE: &str = "\
item,visit,visitor,step,held_out
théière,12,12,2,1
kettle,12,12,1,1
mug,3,12,1,0
";
const TOTALS: &str = "\
counts_version,max_distance,events,visitors,visits,item_rows,pair_rows,sample_rows
1,10,27,11,12,6,4,3
";

fn counted() -> Workspace {
    let workspace = Workspace::new();
    for (name, table) in [("items", ITEMS), ("pairs", PAIRS), ("sample", SAMPLE), ("totals", TOTALS)] {
        workspace.write(&format!("counts/{name}.csv"), table);
    }
    workspace
}

/// The items that the model has an edge to, from `item`.
fn linked(workspace: &Workspace, flags: &str, item: &str) -> Vec<String> {
    workspace.ok(&format!("build --counts counts {flags}"));
    let answer = &workspace.json(&format!("recommend hushrec --history {item} --reasons 3"))[0];
    let results = answer["items"].as_array().unwrap().iter();
    let explained = results.filter(|result| result["reasons"].to_string().contains(item));
    explained.map(|result| result["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn sums_become_lists_and_a_summary() {
    let workspace = counted();
    assert_eq!(linked(&workspace, "", "kettle"), ["mug", "théière"]);
    let summary = &workspace.json("build --counts counts --algorithm popular --json")[0];
    assert_eq!(
        [&summary["items"], &summary["events"], &summary["visitors"], &summary["rows"]],
        [4, 27, 11, 14]
    );
    let answer = &workspace.json("recommend hushrec --history unknown")[0];
    assert_eq!(ids(answer), ["kettle", "théière", "mug", "tray"]);
}

#[test]
fn the_floor_holds_whatever_the_tables_hold() {
    let workspace = counted();
    assert_eq!(linked(&workspace, "--min-visitors 5", "kettle"), ["théière"]);
    let published = workspace.ok("inspect hushrec --items");
    assert!(published.contains("mug") && !published.contains("tray") && !published.contains("rare"));
    let summary = &workspace.json("build --counts counts --min-visitors 5 --json")[0];
    assert_eq!(
        (&summary["dropped"], &summary["rareItems"]),
        (&json!({ "below --min-visitors": 4 }), &json!(2))
    );
}

#[test]
fn a_rule_needs_enough_visitors_in_its_own_direction() {
    let workspace = counted();
    assert_eq!(linked(&workspace, "--algorithm sequential-rules", "kettle"), ["théière"]);
    assert_eq!(
        linked(&workspace, "--algorithm sequential-rules --min-visitors 2", "kettle"),
        ["mug", "théière"]
    );
}

#[test]
fn published_sums_are_coarse() {
    let workspace = counted();
    let model = workspace.model("--counts counts");
    workspace.write("counts/pairs.csv", PAIRS.replace("6,3,6.5", "7,3,6.9"));
    assert!(workspace.model("--counts counts") == model);
}

#[test]
fn a_table_may_come_in_parts_of_any_format() {
    let workspace = counted();
    let model = workspace.model("--counts counts");
    let last = json!({ "held_out": 0, "item": "mug", "visit": 3, "visitor": 12, "step": 1 });
    workspace
        .write("counts/sample.csv", SAMPLE.replace("mug,3,12,1,0\n", ""))
        .write("counts/sample/part-1.json.gz", crate::support::gzip(&last.to_string()))
        .write("counts/sample/_SUCCESS", "")
        .write("counts/sample/.part-1.crc", "crc")
        .write("counts/pairs.csv", PAIRS.replace(',', ";").replace('.', ","));
    assert!(workspace.model("--counts counts") == model);
    workspace.write("site/hushrec.toml", "counts = '../counts'");
    assert!(workspace.model("--config site/hushrec.toml") == model);
}

#[test]
fn a_catalogue_decides_what_is_published() {
    let workspace = counted();
    workspace.write("shop.csv", "id,title\nkettle,Kettle\nthéière,Teapot\ncosy,Cosy\n");
    let summary = &workspace.json("build --counts counts --items shop.csv --json")[0];
    assert_eq!([&summary["items"], &summary["unlistedEvents"]], [3, 8]);
    assert_eq!(ids(&workspace.json("recommend hushrec --history kettle")[0]), ["théière", "cosy"]);
    workspace.write("shop.csv", "id\nother\n");
    workspace.fails("build --counts counts --items shop.csv", 1, "no event matches the catalogue");
}

#[test]
fn a_fault_in_a_table_is_named() {
    let impossible = "which is not a number that the row's visitors can add up to";
    for (name, table, message) in [
        ("items", ITEMS.replace("all,mug", "some,mug"), "items.csv, line 4: `scope` is `some`"),
        ("items", ITEMS.replace("mug,5", "mug,4.5"), "line 4: `visitors` is `4.5`, which is not a count"),
        ("items", ITEMS.replace("mug,5", "mug,-5"), "`visitors` is `-5`"),
        ("items", ITEMS.replace("mug,5", ",5"), "line 4: `item` is empty"),
        ("items", ITEMS.replace("5,5,5", "5,5,0"), impossible),
        ("items", ITEMS.replace("5,5,5", "5,99,21"), impossible),
        ("items", ITEMS.replace("1.5", "NaN"), "`slow_trend` is `NaN`"),
        ("items", ITEMS.replace("events", "views"), "line 1: there is no column `events`"),
        ("pairs", PAIRS.replace("9.5", "24.5"), impossible),
        ("pairs", PAIRS.replace("4,2", "4,5"), "`rule_visitors` is `5`"),
        ("pairs", PAIRS.replace("all,mug,tray,3,3,3.0,3.0,3.0\n", ""), "hushrec_pairs has 3 rows where"),
        ("pairs", PAIRS.replace("tray", "Tray"), "the id `Tray` has no row in hushrec_items"),
        ("sample", SAMPLE.replace("mug", "cup"), "the id `cup` has no row in hushrec_items"),
        ("copy", SAMPLE.into(), "counts: hushrec_sample has 6 rows where hushrec_totals says 3"),
        ("sample", SAMPLE.replace("2,1\n", "2,2\n"), "`held_out` is `2`, which is not 0 or 1"),
        ("totals", String::new(), "counts: no file holds the table hushrec_totals"),
        ("twice", TOTALS.into(), "twice.csv, line 2: this is a second row of hushrec_totals"),
        ("totals", TOTALS.replace("1,10,", "2,10,"), "run the sql/counts.sql that came with it"),
    ] {
        counted().write(&format!("counts/{name}.csv"), table).fails("build --counts counts", 1, message);
    }
    let workspace = counted();
    workspace.write("counts/events.csv", "user,item\nu,a\n");
    workspace.fails("build --counts counts/events.csv", 1, "--counts takes the four tables");
    assert_eq!(
        workspace.json("build --counts counts --json")[0]["passedOver"],
        serde_json::json!(["counts/events.csv"])
    );
}

#[test]
fn what_needs_the_events_is_refused() {
    let workspace = counted();
    for (flags, message) in [
        ("--algorithm ease", "`ease` needs the events themselves"),
        ("--algorithm session-knn", "`session-knn` needs the events themselves"),
        ("--set window=5", "made with a window of 10"),
        ("--epsilon 1", "cannot be used with"),
        ("--drop-fakes", "cannot be used with"),
        ("--events events.csv", "cannot be used with"),
    ] {
        workspace.fails(&format!("build --counts counts {flags}"), 2, message);
    }
    workspace.ok("build --counts counts --set window=10");
}

#[test]
fn paths_in_sums_need_a_declaration_and_lose_what_is_private() {
    let workspace = counted();
    for (name, table) in [("items", ITEMS), ("pairs", PAIRS), ("sample", SAMPLE)] {
        let table = table.replace("kettle", "/kettle/?token=secret").replace("tray", "someone@example.org");
        workspace.write(&format!("counts/{name}.csv"), table);
    }
    workspace.fails("build --counts counts", 2, "--publish-paths");
    workspace.ok("build --counts counts --publish-paths");
    let items = workspace.json("inspect hushrec --items");
    assert_eq!(items.iter().map(|item| &item["id"]).collect::<Vec<_>>(), ["/kettle/", "mug", "théière"]);
    workspace.fails("build --counts counts --publish-paths --format table", 2, "--format has no effect");
}
