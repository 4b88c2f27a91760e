//! The native binary's listener: one request a connection, each on a thread of its own, so that a
//! connection which a browser opens ahead and leaves idle holds up no other.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::Server;

/// Browsers also send the cookies of other programs on 127.0.0.1, whatever their port.
const HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const TIMEOUT: Duration = Duration::from_secs(60);

impl Server {
    /// Serves until the process is stopped.
    pub fn listen(&self) -> io::Result<()> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port()))?;
        self.listening(listener.local_addr()?.port());
        thread::scope(|scope| {
            for stream in listener.incoming().flatten() {
                // A connection that fails concerns its client alone.
                let _ = thread::Builder::new().spawn_scoped(scope, || _ = self.handle(stream));
            }
        });
        Ok(())
    }

    fn handle(&self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let (mut head, mut len) = (vec![0; HEAD_BYTES], 0);
        let response = loop {
            match stream.read(&mut head[len..])? {
                0 => return Ok(()),
                more => len += more,
            }
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&head[..len]).map_err(io::Error::other)?.is_complete() {
                let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
                let authority = host.and_then(|header| str::from_utf8(header.value).ok());
                let [method, authority, target] =
                    [request.method, authority, request.path].map(Option::unwrap_or_default);
                break self.respond(method, authority, target);
            }
        };
        let headers: String =
            response.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!("HTTP/1.1 {} \r\n{headers}connection: close\r\n\r\n", response.status);
        stream.write_all(&[head.as_bytes(), &response.body].concat())
    }
}
