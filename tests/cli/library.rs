//! The build library, as the command, the studio, the device and Rust programs use it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Mutex;

use hushrec::build::config::{Engine, Layout};
use hushrec::build::evaluation::EvalConfig;
use hushrec::build::{Config, Device, ErrorKind, FileSystem, Job, Options, Progress, Warning, build};
use hushrec::core::{Value, Weights};
use hushrec::import::{DateOrder, EVENT_ROLES, Format, ITEM_ROLES};
use hushrec::studio::Workbench;
use hushrec::train::Contextual;
use serde_json::{Value as Json, json};

use crate::support::{Workspace, ring};

fn path(workspace: &Workspace, name: &str) -> String {
    workspace.path(name).display().to_string()
}

fn options(object: Json) -> Options {
    Options::from_json(object).unwrap()
}

fn config(object: Json) -> Config {
    options(object).into_config().unwrap()
}

/// A folder's files, by their paths from it.
fn files(workspace: &Workspace, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let relative = |path: PathBuf| path.strip_prefix(workspace.path(folder)).unwrap().to_owned();
    workspace.files(folder).into_iter().map(|(path, bytes)| (relative(path), bytes)).collect()
}

#[test]
fn the_library_writes_and_says_what_the_command_does() {
    let workspace = Workspace::new();
    workspace.write("events.csv", "user,item,type\nu1,kettle,wave\nu2,mug,wave\n");
    let (events, items) = (vec![path(&workspace, "events.csv")], Some(path(&workspace, "items.csv")));
    let summary =
        build(&Config { events, items, out: Some(path(&workspace, "a")), ..Config::default() }).unwrap();
    let warnings =
        [Warning::NothingLearnt { min_visitors: 3 }, Warning::UnweightedTypes(vec!["wave".into()])];
    assert_eq!(summary.warnings, warnings);

    let command = workspace.run("build --events events.csv --items items.csv --out b --json");
    assert_eq!(files(&workspace, "a"), files(&workspace, "b"));
    assert_eq!(command.stderr, format!("{}\n{}\n", warnings[0], warnings[1]));
    let mut printed: Json = serde_json::from_str(&command.stdout).unwrap();
    let own = serde_json::to_value(&summary).unwrap();
    for differing in ["out", "seconds"] {
        printed[differing] = own[differing].clone();
    }
    assert_eq!(printed, own);
}

#[test]
fn each_step_reports_its_start_and_then_only_advances() {
    let workspace = Workspace::new();
    workspace.write("ring.csv", ring(240));
    let options = json!({ "events": path(&workspace, "ring.csv"), "out": path(&workspace, "out"), "layout": "sharded" });
    let heard = Mutex::new(Vec::new());
    let listen = |progress: Progress| heard.lock().unwrap().push((progress.step.to_string(), progress.done));
    Job::new(&FileSystem::new()).with_progress(&listen).build(&config(options)).unwrap();

    let heard = heard.into_inner().unwrap();
    let steps: Vec<&[(String, f32)]> = heard.chunk_by(|a, b| a.0 == b.0).collect();
    let labels: Vec<&str> = steps.iter().map(|reports| reports[0].0.as_str()).collect();
    assert_eq!(labels, ["Reading ring.csv", "Training auto", "Sharding", "Writing"]);
    for reports in steps {
        assert!(reports[0].1 == 0.0 && reports.is_sorted_by(|a, b| a.1 <= b.1), "{reports:?}");
        assert_eq!(reports.last().unwrap().1, 1.0, "{reports:?}");
    }
}

#[test]
fn flags_the_file_and_json_are_refused_in_the_same_words() {
    let workspace = Workspace::new();
    for (flags, toml, mut options, key) in [
        ("--min-visitors 0", "min-visitors = 0", json!({ "min-visitors": 0 }), "min-visitors"),
        ("--seed many", "seed = 'many'", json!({ "seed": "many" }), "seed"),
        ("--utc-offset 99999", "utc-offset = 99999", json!({ "utc-offset": 99999 }), "utc-offset"),
        ("--layout flat", "layout = 'flat'", json!({ "layout": "flat" }), "layout"),
        ("--budget lots", "budget = 'lots'", json!({ "budget": "lots" }), "budget"),
        ("--column thing=a", "column.thing = 'a'", json!({ "column": { "thing": "a" } }), "column"),
        (r#"--query {"novelty":2}"#, "query.novelty = 2", json!({ "query": { "novelty": 2 } }), "query"),
        ("--delta 0.001", "delta = 0.001", json!({ "delta": 0.001 }), "delta"),
        (
            "--epsilon 1 --drop-fakes",
            "epsilon = 1\ndrop-fakes = true",
            json!({ "epsilon": 1, "drop-fakes": true }),
            "epsilon",
        ),
    ] {
        options["events"] = "events.csv".into();
        let error = match Options::from_json(options) {
            Ok(options) => build(&options.into_config().unwrap()).unwrap_err(),
            Err(error) => error.into(),
        };
        assert_eq!((error.kind(), error.key()), (ErrorKind::Usage, Some(key)), "{error}");
        workspace.write("hushrec.toml", "");
        workspace.fails(&format!("build --events events.csv {flags}"), 2, &format!("error: {error}\n"));
        workspace.write("hushrec.toml", toml);
        workspace.fails("build --events events.csv", 1, &format!("error: hushrec.toml: {error}\n"));
    }
}

#[test]
fn a_configuration_that_is_written_in_rust_is_checked_too() {
    let error =
        build(&Config { events: vec!["e".into()], min_visitors: 0, ..Config::default() }).unwrap_err();
    assert_eq!(error.to_string(), "invalid value '0' for --min-visitors: write 1 or more");
}

#[test]
fn overrides_can_turn_off_what_the_file_turns_on() {
    let workspace = Workspace::new();
    workspace
        .write("conf/site.toml", "items = 'i.csv'\npublish-paths = true\nexclude = 'a'\n[set]\nwindow = 2");
    let overrides =
        Options::from_json(json!({ "publish_paths": false, "exclude": ["b"], "algorithm": "svd" }));
    let file = path(&workspace, "conf/site.toml");
    let config = Config::load(&FileSystem::new(), Some(&file), overrides.unwrap()).unwrap();
    assert_eq!(config.items, Some(path(&workspace, "conf/i.csv")));
    assert_eq!(
        (config.publish_paths, config.exclude, config.set),
        (false, vec!["a".into(), "b".into()], vec![])
    );
}

#[test]
fn the_types_for_node_have_every_key_and_choice() {
    let types = include_str!("../../www/node/options.ts");
    let interface = types.split("interface BuildConfig {").nth(1).unwrap().split("\n}").next().unwrap();
    let fields = interface.lines().filter_map(|line| line.trim().split_once("?: "));
    let fields: BTreeMap<&str, &str> = fields.map(|(key, kind)| (key.trim_matches('"'), kind)).collect();
    assert_eq!(fields.keys().collect::<BTreeSet<_>>(), Config::keys().iter().collect());

    let quoted = |text: &'static str| text.split('"').skip(1).step_by(2).collect::<Vec<_>>();
    assert_eq!(quoted(fields["format"]), Format::NAMED.map(|(name, _)| name));
    assert_eq!(quoted(fields["date-order"]), DateOrder::NAMED.map(|(name, _)| name));
    assert_eq!(quoted(fields["layout"]), Layout::NAMED.map(|(name, _)| name));
    assert_eq!(quoted(fields["engine"]), Engine::NAMED.map(|(name, _)| name));
    let alias = |file: &'static str, name| {
        quoted(file.split(&format!("type {name} =")).nth(1).unwrap().split(';').next().unwrap())
    };
    assert_eq!(alias(types, "EventRole"), EVENT_ROLES);
    assert_eq!(alias(types, "ItemRole"), ITEM_ROLES);
    assert_eq!(
        alias(include_str!("../../www/src/recipes.ts"), "Contextual"),
        Contextual::NAMED.map(|(name, _)| name)
    );
}

#[test]
fn the_studio_publishes_the_folder_of_a_build_in_every_layout() {
    let workspace = Workspace::new();
    let rows = (0..4800).map(|row| format!("s{},i{}\n", row / 4, (row / 4 * 7 + row % 4) % 300));
    workspace.write("wide.csv", format!("session,item\n{}", rows.collect::<String>()));
    let host = FileSystem::new();
    let mut workbench = Workbench::new(Job::new(&host));
    for (layout, has_shards) in [("auto", false), ("single", false), ("sharded", true)] {
        let out = format!("studio-{layout}");
        let options = options(
            json!({ "events": path(&workspace, "wide.csv"), "layout": layout, "out": path(&workspace, &out) }),
        );
        let published = workbench.publish(&options).unwrap();
        let summary =
            &workspace.json(&format!("build --events wide.csv --layout {layout} --out {layout} --json"))[0];
        assert!(files(&workspace, &out) == files(&workspace, layout), "{layout}");
        assert_eq!(published.layout.shards > 0, has_shards);
        assert_eq!(
            json!([published.layout, published.warnings]),
            json!([summary["layout"], summary["warnings"]])
        );
    }
}

#[test]
fn the_studio_has_the_figures_of_eval_whatever_it_measured_before() {
    let workspace = Workspace::new();
    workspace.write("ring.csv", ring(240));
    let host = FileSystem::new();
    let mut workbench = Workbench::new(Job::new(&host));
    for (algorithm, split) in [("item-knn", "time"), ("svd", "time"), ("svd", "user"), ("popular", "user")] {
        let options = options(json!({ "events": path(&workspace, "ring.csv"), "algorithm": algorithm }));
        let report =
            workbench.evaluate(&options, &EvalConfig { split: split.into(), ..EvalConfig::default() });
        let printed =
            workspace.ok(&format!("eval --events ring.csv --algorithm {algorithm} --split {split} --json"));
        let results = report.unwrap().results;
        assert_eq!(printed.matches("\"algorithm\"").count(), results.len());
        for outcome in results {
            assert!(
                printed.contains(&serde_json::to_string(&outcome.metrics).unwrap()),
                "{algorithm} on {split}"
            );
        }
    }
}

#[test]
fn the_device_trains_the_model_of_a_build_and_reads_dates_as_files_do() {
    let times = ["2024-05-21 09:59", "21 May 2024 11:58 +02:00", "2024-05-21T10:00:00Z"];
    let rows: Vec<(&str, &str)> = ["b", "a", "c"].into_iter().zip(times).collect();
    let events: Json =
        rows.iter().map(|(item, time)| json!({ "user": "me", "item": item, "time": time })).collect();
    let mut device = Device::new(Weights::default(), 0).unwrap();
    device.add_events(&Value::from(events)).unwrap();
    let (model, summary) =
        device.train(&json!({ "algorithm": "sequential-rules" }).into(), &mut |_| {}).unwrap();
    assert_eq!((summary.events, summary.visits, summary.items), (3, 1, 3));

    let workspace = Workspace::new();
    let table: String = rows.iter().map(|(item, time)| format!("me,{item},{time}\n")).collect();
    workspace.write("own.csv", format!("user,item,time\n{table}"));
    assert!(
        workspace.model("--events own.csv --algorithm sequential-rules --min-visitors 1") == model.to_bytes()
    );
}
