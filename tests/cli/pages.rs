//! A small generated blog, for the tests of sites and logs.

use crate::support::Workspace;

pub const POSTS: [(&str, &str, &str); 6] = [
    (
        "green-tea",
        "Brewing green tea",
        "Steep the leaves in cool water. A clay teapot keeps the leaves sweet.",
    ),
    ("teapots", "Choosing a teapot", "A clay teapot holds its heat, and the leaves have room to open."),
    ("tents", "Pitching a tent", "Drive the pegs at a slant. Canvas needs tight guy lines in the wind."),
    ("wind", "Camping in wind", "Turn the tent away from the wind, and double the pegs and guy lines."),
    ("chisels", "Sharpening chisels", "Lay the steel flat on the whetstone until a burr forms on the edge."),
    ("planes", "Tuning a plane", "Hone the steel on a fine whetstone, and set the edge barely proud."),
];

/// A page in the site's template, which names tea and tents on every page.
pub fn page(title: &str, head: &str, main: &str) -> String {
    let links: String =
        POSTS.iter().map(|(slug, title, _)| format!("<a href=/posts/{slug}/>{title}</a>")).collect();
    format!(
        "<!doctype html><html lang=en-GB><title>{title} | Field Notes</title>{head}\
         <meta name=description content='Notes on tea and tents'><header><h1><a href=/>Field Notes</a></h1></header>\
         <nav>{links}</nav><main><h1>{title}</h1>{main}<p>Subscribe for more on tea and tents.</main>\
         <footer>Printed on canvas</footer><script>let whetstone = '<p>';</script>"
    )
}

pub fn teasers() -> String {
    POSTS
        .iter()
        .map(|(slug, title, text)| format!("<h2><a href=/posts/{slug}/>{title}</a></h2><p>{text}"))
        .collect()
}

pub fn blog() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("public/index.html", page("Home", "", &teasers()));
    for (slug, title, text) in POSTS {
        workspace.write(&format!("public/posts/{slug}/index.html"), page(title, "", &format!("<p>{text}")));
    }
    workspace
}

impl Workspace {
    /// One field of each item of `public/hushrec`.
    pub fn published(&self, field: &str) -> Vec<String> {
        self.json("inspect public/hushrec --items")
            .iter()
            .map(|item| item[field].as_str().unwrap().into())
            .collect()
    }

    /// The answer of `public/hushrec` to a query.
    pub fn ask(&self, query: &serde_json::Value) -> serde_json::Value {
        self.write("batch", query.to_string()).json("recommend public/hushrec --batch batch").remove(0)
    }

    /// Edits every page of `public`.
    pub fn replace_in_pages(&self, from: &str, to: &str) {
        for (path, bytes) in self.files("public") {
            std::fs::write(path, String::from_utf8(bytes).unwrap().replace(from, to)).unwrap();
        }
    }
}
