use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::Workspace;

struct Studio {
    process: Child,
    address: String,
    /// The key to the project's files, if there is a project.
    key: String,
}

impl Studio {
    fn start(workspace: &Workspace, line: &str) -> Self {
        let process = workspace.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut studio, mut url) =
            (Self { process, address: String::new(), key: String::new() }, String::new());
        BufReader::new(studio.process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let (address, query) = url.trim_end().strip_prefix("http://").unwrap().split_once('/').unwrap();
        (studio.address, studio.key) = (address.into(), query.trim_start_matches("?project=").into());
        studio
    }

    /// The head and the body of the answer.
    fn ask(&self, request: &str, host: &str) -> (String, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(answer).unwrap(), body)
    }

    fn status(&self, request: &str, host: &str) -> u16 {
        self.ask(request, host).0[9..12].parse().unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn the_studio_is_served_on_loopback_under_its_own_name() {
    let workspace = Workspace::new();
    let studio = Studio::start(&workspace, "studio");
    let own = &studio.address;
    let port = own.strip_prefix("127.0.0.1:").unwrap();
    let _idle: Vec<TcpStream> = (0..8).map(|_| TcpStream::connect(own).unwrap()).collect();

    let (head, body) = studio.ask("GET /?from=bookmark", own);
    assert!(head.contains("content-type: text/html") && head.contains("frame-ancestors 'none'"), "{head}");
    assert_eq!(body, include_bytes!("../../pkg/studio/index.html"));
    assert_eq!(studio.ask("HEAD /", own), (head, Vec::new()));
    assert!(studio.ask("GET /cli.wasm", "localhost").1.starts_with(b"\0asm"));
    assert_eq!(studio.ask("GET /opened.json", own).1, b"null\n");

    for host in ["example.org", &format!("example.org:{port}"), "localhost.example.org", "localhost:x", ""] {
        assert_eq!(studio.status("GET /", host), 403, "{host}");
    }
    assert_eq!(studio.status("POST /", own), 405);
    workspace.fails(&format!("studio --port {port}"), 1, "choose another with --port");
}

#[test]
fn of_a_given_site_only_the_model_is_served() {
    let workspace = Workspace::new();
    workspace.ok("build --events events.csv");
    let studio = Studio::start(&workspace, "studio .");
    let model = workspace.files("hushrec/model").into_values().next().unwrap();
    assert_eq!(studio.ask("GET /opened.bin", "localhost").1, model);
    assert_eq!(studio.ask("GET /opened.json", "localhost").1, br#"{"folder":"./hushrec"}"#);
    for path in
        ["/events.csv", "/../events.csv", "/%2e%2e/events.csv", "/hushrec/manifest.json", "/site/", "*"]
    {
        assert_eq!(studio.status(&format!("GET {path}"), "localhost"), 404, "{path}");
    }
    workspace.fails("studio nowhere", 1, "give the folder that `hushrec build` wrote");
}

#[test]
fn the_files_that_a_build_reads_are_served_only_with_the_key() {
    let workspace = Workspace::new();
    workspace
        .write("hushrec.toml", "site = 'public'\nevents = 'logs/*.csv'")
        .write("logs/1.csv", "user,item");
    for file in ["public/index.html", "public/robots.txt", "public/photo.png", "logs/notes.txt", ".env"] {
        workspace.write(file, "text");
    }
    let studio = Studio::start(&workspace, "studio");
    let root = format!("GET /project/{}", studio.key);
    let listing: serde_json::Value = serde_json::from_slice(&studio.ask(&root, "localhost").1).unwrap();
    let paths = ["hushrec.toml", "logs/1.csv", "public/index.html", "public/robots.txt"];
    assert_eq!(listing, serde_json::json!({ "site": null, "paths": paths }));
    assert_eq!(studio.ask(&format!("{root}/1"), "localhost").1, b"user,item");

    let other = Studio::start(&workspace, "studio").key.clone();
    assert!(other.len() == 32 && other != studio.key);
    for request in [
        "GET /project/".into(),
        "GET /project//1".into(),
        format!("GET /project/{other}/1"),
        format!("{root}/4"),
        format!("{root}/.env"),
    ] {
        assert_eq!(studio.status(&request, "localhost"), 404, "{request}");
    }
}

#[test]
fn a_site_is_found_where_generators_write_it() {
    let workspace = Workspace::new();
    workspace.write("_site/index.html", "text").write("other/a.html", "text");
    for (line, site) in [("studio", "_site"), ("studio other", "other")] {
        let studio = Studio::start(&workspace, line);
        let listing = studio.ask(&format!("GET /project/{}", studio.key), "localhost").1;
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&listing).unwrap()["site"], site);
    }
}
