use hushrec::math::Random;

use crate::support::{Workspace, ids};

#[test]
fn whom_to_follow_comes_from_a_table_however_it_was_saved() {
    let workspace = Workspace::new();
    for (table, flags) in [
        ("from,to\nme,a\nme,b\na,star\nb,star\nb,other\n", ""),
        ("\u{feff}Follower;Follows\r\nme;a\r\nme;b\r\n\r\na;star\r\n\"b\";star\r\nb;other\r\nme;a\r\n", ""),
        ("a\tme\nb\tme\nstar\ta\nstar\tb\nother\tb\n", "--column from=2 --column to=1"),
    ] {
        let answer = workspace
            .write("edges.csv", table)
            .json(&format!("links edges.csv --from me --method common-neighbours {flags}"));
        assert_eq!(
            answer[0].to_string(),
            r#"{"items":[{"id":"star","score":2.0},{"id":"other","score":1.0}]}"#
        );
    }
    workspace.fails("links edges.csv --from me", 1, "needs the columns `from` and `to`");
    workspace.write("edges.csv", "from,to\na,b\n").fails("links edges.csv --from me", 1, "`me` has no edge");
    workspace.fails("links edges.csv --eval", 1, "too few edges");
    workspace.write("edges.csv", "from,to\n").fails("links edges.csv --eval", 1, "it lists no edge");
}

#[test]
fn pages_that_should_link_here_come_from_a_sites_links() {
    let workspace = Workspace::new();
    for (page, links) in
        [("tides", "moon sea"), ("waves", "moon sea"), ("moon", ""), ("sea", "tides"), ("stars", "moon")]
    {
        let links: String =
            links.split_whitespace().map(|to| format!(r#"Read <a href="/{to}/">about {to}</a>. "#)).collect();
        let text = format!("All about {page}. ").repeat(40);
        workspace.write(
            &format!("site/{page}/index.html"),
            format!("<title>{page}</title><main><h1>{page}</h1><p>{text}{links}</p></main>"),
        );
    }
    assert_eq!(ids(&workspace.json("links site --to /tides/index.html")[0]), ["/waves/", "/stars/"]);
    workspace.write("drafts/tides.md", "# Tides").fails("links drafts --eval", 1, "drafts has no HTML page");
}

#[test]
fn every_method_beats_popularity_on_a_graph_of_communities() {
    let (workspace, random) = (Workspace::new(), &mut Random::new(1));
    let pairs = (0..200).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = pairs
        .filter(|(a, b)| random.chance(if a / 10 == b / 10 { 0.7 } else { 0.005 }))
        .map(|(a, b)| format!("{a},{b}\n"));
    let report = workspace
        .write("edges.csv", format!("from,to\n{}", edges.collect::<String>()))
        .json("links edges.csv --eval --json")
        .remove(0);
    let figures: Vec<f64> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|outcome| outcome["metrics"]["ndcg@10"]["value"].as_f64().unwrap())
        .collect();
    assert!(
        figures.len() == 12 && figures[1..].iter().all(|&figure| figure > 5.0 * figures[0]),
        "{figures:?}"
    );
}
