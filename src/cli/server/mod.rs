//! What `hushrec studio` serves. A request can name only files that were listed at the start.

mod project;
#[cfg(feature = "native")]
mod socket;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;

use self::project::Project;
use super::args::StudioArgs;
use super::{CliError, Console, Process};
use crate::build::{BuiltFolder, Host, files};

/// Only these hosts are answered, which defeats DNS rebinding. Any port passes, for tunnels.
const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const TEXT: &str = "text/plain; charset=utf-8";
const TYPES: [(&str, &str); 6] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css"),
    (".js", "text/javascript"),
    (".json", "application/json"),
    (".svg", "image/svg+xml"),
    (".wasm", "application/wasm"),
];
const HEADERS: [(&str, &str); 5] = [
    ("allow", "GET, HEAD"),
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub(super) fn run(console: &Console, host: &'static dyn Host, args: &StudioArgs) -> Result<(), CliError> {
    let server = Server::new(console.process, host, args)?;
    console.process.serve(server).map_err(|source| CliError::Listen { port: args.port, source })
}

/// The studio's files, and the rules for answering a request. A [`Process`] supplies the listener.
pub struct Server {
    process: &'static dyn Process,
    host: &'static dyn Host,
    port: u16,
    project: Option<Project>,
    files: HashMap<String, Vec<u8>>,
}

pub struct Response<'a> {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Cow<'a, [u8]>,
}

impl Server {
    fn new(
        process: &'static dyn Process,
        host: &'static dyn Host,
        args: &StudioArgs,
    ) -> Result<Self, CliError> {
        let mut files: HashMap<_, _> =
            process.studio_files().map_err(CliError::NoStudio)?.into_iter().collect();
        let runtime = host.runtime_files().map_err(CliError::NoStudio)?;
        files.extend(runtime.into_iter().map(|(path, bytes)| (format!("site/{path}"), bytes)));
        let project = Project::find(host, args.dir.as_deref())?;
        // A site need not have been built yet.
        let is_wanted = |dir: &&String| !files::is_site(host, dir) || BuiltFolder::find(host, dir).is_ok();
        if let Some(dir) = args.dir.as_ref().filter(is_wanted) {
            let folder = BuiltFolder::find(host, dir)?;
            files.insert("opened.bin".into(), folder.one_file()?);
            files
                .insert("opened.json".into(), serde_json::json!({ "folder": folder.dir }).to_string().into());
        }
        Ok(Self { process, host, port: args.port, project, files })
    }

    /// The port to listen on, where 0 is any.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Tells the owner where the studio is.
    pub fn listening(&self, port: u16) {
        let console = Console::new(self.process);
        let query =
            self.project.as_ref().map_or(String::new(), |project| format!("?project={}", project.key));
        // The server is of use even if nobody reads this.
        let _ = console.print(&format!("http://127.0.0.1:{port}/{query}")).and(console.flush());
        console
            .note("The studio is at this address until you press Ctrl+C. Your files stay on this machine.");
    }

    /// For a process that learns only later that it cannot listen. Returns the exit code.
    pub fn failed(&self, source: io::Error) -> u8 {
        Console::new(self.process).exit_code(Err(CliError::Listen { port: self.port, source }))
    }

    /// `authority` is the request's `Host` header.
    pub fn respond(&self, method: &str, authority: &str, target: &str) -> Response<'_> {
        let name = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = name.map_or(authority, |(name, _)| name);
        let path = target.split('?').next().and_then(|path| path.strip_prefix('/'));
        let path = path.map_or("", |path| if path.is_empty() { "index.html" } else { path });
        let find = || match self.files.get(path) {
            Some(file) => Some(Cow::from(file)),
            None => self.project.as_ref()?.body(self.host, path).map(Cow::from),
        };
        let refusal = |status, text: &'static str| (status, TEXT, Cow::from(text.as_bytes()));
        let (status, kind, body) = if !OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            refusal(403, "Open the studio at 127.0.0.1 or localhost")
        } else if !matches!(method, "GET" | "HEAD") {
            refusal(405, "The studio takes no uploads")
        } else if let Some(file) = find() {
            let known = TYPES.iter().find(|(ending, _)| path.ends_with(ending));
            (200, known.map_or("application/octet-stream", |(_, kind)| kind), file)
        } else {
            refusal(404, "Not found")
        };
        let mut headers = vec![("content-type", kind.into()), ("content-length", body.len().to_string())];
        headers.extend(HEADERS.map(|(name, value)| (name, value.into())));
        Response { status, headers, body: if method == "HEAD" { Cow::default() } else { body } }
    }
}
