//! The native binary: the command line on the real file system, with threads.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use hushrec::build::FileSystem;
use hushrec::cli::{self, Process, Server, Stream};

/// The studio's own files, as `build.rs` lists them. Only the binary has them, so that the library stays small.
static STUDIO: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/studio.rs"));

struct Native;

impl Process for Native {
    fn print(&self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Out => io::stdout().write_all(text.as_bytes()),
            Stream::Err => io::stderr().write_all(text.as_bytes()),
        }
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Out => io::stdout().is_terminal(),
            Stream::Err => io::stderr().is_terminal(),
        }
    }

    fn studio_files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        Ok(STUDIO.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect())
    }

    fn serve(&self, server: Server) -> io::Result<()> {
        server.listen()
    }
}

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    cli::run(Box::leak(Box::new(FileSystem::new())), &Native, arguments).into()
}
