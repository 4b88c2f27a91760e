use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::Workspace;

struct Studio {
    process: Child,
    address: String,
}

impl Studio {
    fn start(workspace: &Workspace, line: &str) -> Self {
        let process = workspace.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut studio, mut url) = (Self { process, address: String::new() }, String::new());
        BufReader::new(studio.process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        studio.address = url.strip_prefix("http://").unwrap().trim_end_matches(['/', '\n']).into();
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
