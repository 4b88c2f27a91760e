//! What the studio finds in a site's lists.

use hushrec::build::{FileSystem, Job, Options};
use hushrec::studio::{Review, Workbench};
use serde_json::{Value, json};

use crate::support::{Workspace, ids};

const TEA: &str = "Steep green tea leaves in a warm teapot, and pour the tea through a strainer into cups.";
const TENT: &str = "Pitch the tent on level ground, peg the guy lines, and keep the stove outside the tent.";

fn page(title: &str, text: &str) -> String {
    format!("<!doctype html><html lang=en><title>{title}</title><main><h1>{title}</h1><p>{text}</p></main>")
}

/// Two topics of five pages, a near copy of one, and a page about nothing of the kind.
fn site() -> Workspace {
    let workspace = Workspace::new();
    for (topic, text) in [("tea", TEA), ("tent", TENT)] {
        for own in ["alder", "birch", "cedar", "larch", "maple"] {
            let text = format!("{text} {}", format!("Think of {own}{topic}. ").repeat(8));
            workspace
                .write(&format!("site/{topic}-{own}/index.html"), page(&format!("{topic} {own}"), &text));
        }
    }
    let original = std::fs::read_to_string(workspace.path("site/tea-alder/index.html")).unwrap();
    workspace.write(
        "site/tea-alder/[old]/index.html",
        original.replace("tea alder", "First draft").replace("</p>", "Done.</p>"),
    );
    workspace.write(
        "site/jazz/index.html",
        page("Jazz", "Trumpets improvise over syncopated chords, night after night."),
    );
    workspace
}

fn review(workbench: &mut Workbench, workspace: &Workspace, mut options: Value) -> Review {
    options["site"] = workspace.path("site").display().to_string().into();
    workbench.review(&Options::from_json(options).unwrap()).unwrap().0
}

#[test]
fn it_finds_the_weak_list_and_the_copy_and_has_the_lists_of_a_build() {
    let (workspace, host) = (site(), FileSystem::new());
    let found = review(&mut Workbench::new(Job::new(&host)), &workspace, json!({}));
    let id = |page: u32| found.pages[page as usize].id.as_str();
    let weak: Vec<&str> = found.pages.iter().filter(|page| page.is_weak).map(|page| &*page.id).collect();
    assert_eq!(weak, ["/jazz/"]);
    let groups: Vec<Vec<&str>> =
        found.duplicates.iter().map(|group| group.iter().copied().map(id).collect()).collect();
    assert!(groups.len() == 1 && groups[0].len() == 2 && groups[0][0] == "/tea-alder/", "{groups:?}");

    workspace.ok("build site");
    for page in &found.pages {
        let query = json!({ "item": page.id, "count": found.count }).to_string();
        let built = workspace
            .write("query.jsonl", query)
            .json("recommend site/hushrec --batch query.jsonl")
            .remove(0);
        assert_eq!(Vec::from_iter(page.list.iter().map(|listed| id(listed.page))), ids(&built));
    }
}

#[test]
fn the_glob_of_a_page_excludes_it_and_no_other() {
    let (workspace, host) = (site(), FileSystem::new());
    let mut workbench = Workbench::new(Job::new(&host));
    let all = review(&mut workbench, &workspace, json!({})).pages;
    for page in &all {
        let left = review(&mut workbench, &workspace, json!({ "exclude": page.glob })).pages;
        assert!(left.len() == all.len() - 1 && left.iter().all(|other| other.id != page.id), "{}", page.id);
    }
}
