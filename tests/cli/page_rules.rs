//! The key `lists`: pins and hides for single pages.

use serde_json::{Value, json};

use crate::support::{Workspace, ids, ring};

const SETTINGS: &str = "events = 'ring.csv'\n[lists.page0]\npin = ['page6', 'page7']\nhide = 'page1'\n";

fn built(flags: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ring.csv", ring(240)).write("hushrec.toml", SETTINGS).ok(&format!("build {flags}"));
    workspace
}

fn answer(workspace: &Workspace, query: Value) -> Value {
    workspace.write("query.jsonl", query.to_string()).json("recommend hushrec --batch query.jsonl").remove(0)
}

#[test]
fn pins_come_first_and_hidden_items_never_on_that_page_alone() {
    let workspace = built("");
    for options in [json!({}), json!({ "diversity": 0.5 }), json!({ "relation": "related" })] {
        let mut query = json!({ "item": "page0", "count": 20, "reasons": 1 });
        query.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let list = answer(&workspace, query);
        assert_eq!(ids(&list)[..2], ["page6", "page7"]);
        assert!(ids(&list)[2..].iter().all(|id| !["page1", "page6", "page7"].contains(id)), "{list}");
        assert_eq!(list["items"][0]["reasons"][0]["kind"], "pinned");
    }
    assert_eq!(ids(&answer(&workspace, json!({ "item": "page0", "count": 1 }))), ["page6"]);
    assert_eq!(ids(&answer(&workspace, json!({ "history": ["page0"] })))[0], "page1");
    let together =
        answer(&workspace, json!({ "history": ["page0"], "edition": "page0", "relation": "together" }));
    assert!(ids(&together).contains(&"page2") && !ids(&together).contains(&"page1"));
    assert_eq!(ids(&answer(&workspace, json!({ "item": "page0", "relation": "next" })))[0], "page2");
}

#[test]
fn a_pin_brings_back_nothing_that_is_ruled_out() {
    let workspace = built("");
    for query in
        [json!({ "item": "page0", "history": ["page6"] }), json!({ "item": "page0", "skip": ["page6"] })]
    {
        let list = answer(&workspace, query);
        assert!(ids(&list)[0] == "page7" && !ids(&list).contains(&"page6"));
    }
}

#[test]
fn the_flag_adds_to_the_file_and_an_unknown_id_only_warns() {
    let workspace = built(r#"--lists {"page0":{"pin":"page9"}}"#);
    assert_eq!(ids(&answer(&workspace, json!({ "item": "page0" })))[..3], ["page6", "page7", "page9"]);
    workspace.fails(r#"build --lists {"page3":{"hide":"pgae4"}}"#, 0, "`pgae4`, which is no item");
    workspace.fails(r#"build --lists {"page3":{"pins":"page4"}}"#, 2, "give each page its `pin` and `hide`");
    workspace.write("hushrec.toml", "[lists]\nseed = 3").fails("build", 1, "move it above the first table");
}
