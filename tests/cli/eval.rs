use crate::support::{Workspace, ring};

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ring.csv", ring(240));
    workspace
}

#[test]
fn eval_sets_the_algorithms_beside_popular() {
    let workspace = workspace();
    let table = workspace.ok("eval --events ring.csv --algorithm auto,svd --set factors=3 --at 1");
    let row = |label: &str| {
        table
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
    };
    assert_eq!(row("  "), ["popular", "auto", "svd"]);
    assert_eq!(row("hit@1")[2..4], ["1.0000", "±0.0000"]);

    for split in ["time", "user", "leave-last-out", "k-fold --folds 2"] {
        let report = &workspace
            .json(&format!("eval --events ring.csv --algorithm sequential-rules --json --split {split}"))[0];
        assert_eq!(report["results"][1]["metrics"]["mrr@10"]["value"], 1.0, "{split}");
        assert!(report["results"][0]["metrics"]["mrr@10"]["high"].as_f64().unwrap() < 0.5, "{split}");
    }
}

#[test]
fn given_cases_are_scored_from_the_bytes_that_build_writes() {
    let workspace = workspace();
    workspace.write("cases.jsonl", "{\"history\":[\"page1\"],\"truth\":[\"page3\"]}\r\n");
    let report = &workspace.json("eval --events ring.csv --cases cases.jsonl --json")[0];
    assert_eq!(report["results"][1]["bytes"], workspace.model("--events ring.csv").len());
    let list = &workspace.json("recommend model-out --history page1")[0];
    let rank = crate::support::ids(list).iter().position(|&id| id == "page3").unwrap() + 1;
    assert_eq!(report["results"][1]["metrics"]["mrr@10"]["value"], 1.0 / rank as f64);

    workspace.write("bad.jsonl", "\n{\"history\":[\"page1\"]}");
    workspace.fails(
        "eval --events ring.csv --cases bad.jsonl",
        1,
        "bad.jsonl, line 2: `truth` must be a list",
    );
    workspace.fails("eval --events ring.csv --set factors=3", 2, "`auto` has no setting `factors`");
}

#[test]
fn what_tuning_prints_is_a_settings_file() {
    let workspace = workspace();
    let printed = workspace.ok("eval --events ring.csv --algorithm svd --set factors=1 --tune");
    workspace.write("hushrec.toml", &printed[printed.find("# For hushrec.toml").unwrap()..]);
    assert!(printed.contains("\nfactors = ") && workspace.ok("build --events ring.csv").contains("svd"));
}

#[test]
fn a_budget_is_kept_or_refused() {
    let workspace = workspace();
    let whole = workspace.model("--events ring.csv --algorithm ease").len();
    assert!(
        workspace
            .model(&format!("--events ring.csv --algorithm ease --budget {}kB", (whole - 9) as f64 / 1000.0))
            .len()
            < whole
    );
    workspace.fails("build --events ring.csv --budget 20B", 2, "the model needs at least");
    workspace.fails("build --events ring.csv --budget lots", 2, "write a size such as 200kB");
}

#[test]
fn the_robustness_run_names_every_kind_of_profile() {
    let table = workspace().ok("eval --events ring.csv --algorithm item-knn --robustness");
    assert!(table.contains("random   average   bandwagon   segment"), "{table}");
    assert!(
        table.starts_with("12 generated profiles") && table.contains("item-knn: reach with --drop-fakes")
    );
}

#[test]
fn the_spellings_of_a_page_are_one_answer() {
    let workspace = Workspace::new();
    workspace.write("ring.csv", ring(240).replace(",page", ",/page"));
    let cases = [
        r#"{"history":["/page1/"],"truth":["/page1/index.html"]}"#,
        r#"{"history":["/unknown"],"truth":["/unknown/"]}"#,
        r#"{"history":["/page1"],"truth":["/page1/","/page2","https://example.org/page2/"]}"#,
    ];
    workspace.write("cases.jsonl", cases.join("\n"));
    let report =
        &workspace.json("eval --events ring.csv --cases cases.jsonl --algorithm sequential-rules --json")[0];
    assert_eq!(report["cases"], 1);
    assert_eq!(report["results"][1]["metrics"]["recall@10"]["value"], 1.0);
    let notes = workspace.run("eval --events ring.csv --cases cases.jsonl --algorithm popular").stderr;
    assert!(notes.contains("2 ids of the cases match no item, such as `/unknown`"), "{notes}");

    workspace.write("array.json", format!("[\n{}\n]", cases.join(",\n")));
    workspace.fails("eval --events ring.csv --cases array.json", 1, "line 1: write one JSON object a line");
}

#[test]
fn a_report_takes_the_place_of_nothing_but_a_report() {
    let workspace = workspace();
    let page = || std::fs::read_to_string(workspace.path("out/report.html")).unwrap();
    let table = workspace.ok("eval --events ./ring.csv --algorithm svd --report out/report.html");
    assert!(page().contains(table.trim_end()) && page().contains(r#""inputs":["ring.csv"]"#));
    workspace.ok("eval --events ring.csv --algorithm item-knn --report out/report.html");
    assert!(page().contains(r#""algorithm":"item-knn""#) && workspace.files("out").len() == 1);

    workspace.write("out/report.html", "<!doctype html><title>Mine</title>");
    // The events are missing, so this shows that the check comes before the work.
    workspace.fails("eval --events none.csv --report out/report.html", 1, "was not written by hushrec");
    assert!(page().ends_with("Mine</title>"));
    workspace.fails("eval --events ring.csv --robustness --report a.html", 2, "cannot be used with");
}
