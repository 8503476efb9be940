//! The web server, which answers only this machine, and only the holder of its address.

use std::io::{Cursor, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Method, Request};

use super::picker::Picker;

/// The longest edit that is read.
const MOST_BYTES: u64 = 1 << 20;

/// The page may run its own script, ask its own server, and show the pictures that it is sent.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; \
    connect-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

pub struct Server {
    http: tiny_http::Server,
    /// The only `Host` that is answered. Another means that some site's name was pointed here.
    host: String,
    /// What every path begins with: 128 random bits between slashes.
    secret: String,
}

impl Server {
    /// Listens on a free port.
    pub fn start() -> Result<Self> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot listen on 127.0.0.1")?;
        // Connections inherit this. Without it the end of each picture can wait 40 ms.
        #[cfg(target_os = "linux")]
        rustix::net::sockopt::set_tcp_nodelay(&listener, true)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("no random numbers: {error}"))?;
        Ok(Self {
            host: listener.local_addr()?.to_string(),
            secret: format!("/{:032x}/", u128::from_le_bytes(secret)),
            http: tiny_http::Server::from_listener(listener, None).map_err(|it| anyhow!(it))?,
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.host, self.secret)
    }

    /// Answers requests until the page is done. `keep` gets each command that the page is shown.
    pub fn serve(&self, picker: &mut Picker, keep: impl Fn(String)) -> Result<()> {
        loop {
            let mut request = self.http.recv().context("the page's server failed")?;
            let Some(path) = self.admitted(&request) else {
                // A stranger who is slow to send a body must not hold up the page.
                thread::spawn(move || request.respond(failure(403)));
                continue;
            };
            let response = match (request.method(), path.as_str()) {
                (Method::Get, "") => content("text/html", include_str!("page/index.html")),
                (Method::Get, "page.css") => content("text/css", include_str!("page/page.css")),
                (Method::Get, "page.js") => {
                    content("text/javascript", include_str!("page/page.js"))
                }
                (Method::Get, "stale") => {
                    content("application/json", picker.is_stale().to_string())
                }
                (Method::Post, "edit") => {
                    match serde_json::from_reader(request.as_reader().take(MOST_BYTES)) {
                        Ok(edit) => {
                            let answer = picker.answer(&edit);
                            keep(answer.command.clone());
                            content("application/json", serde_json::to_vec(&answer)?)
                        }
                        Err(_) => failure(400),
                    }
                }
                (Method::Post, "done") => {
                    _ = request.respond(content("application/json", "true"));
                    return Ok(());
                }
                _ => failure(404),
            };
            // A page that was closed meanwhile needs no answer.
            _ = request.respond(response);
        }
    }

    /// The path after the secret, if the request has that and this server's own `Host`.
    fn admitted(&self, request: &Request) -> Option<String> {
        let hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
        let is_ours = hosts.map(|header| header.value.as_str()).eq([self.host.as_str()]);
        let (start, path) = request.url().split_at_checked(self.secret.len())?;
        // Every byte is compared, so that the time taken tells nothing.
        let difference =
            start.bytes().zip(self.secret.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        (is_ours && difference == 0).then(|| path.to_owned())
    }
}

fn content(kind: &str, body: impl Into<Vec<u8>>) -> Response {
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("Content-Security-Policy", POLICY),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "no-referrer"),
        ("X-Content-Type-Options", "nosniff"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value).expect("the headers are ASCII"));
    let response = Response::from_data(body).with_chunked_threshold(usize::MAX);
    headers.into_iter().fold(response, Response::with_header)
}

fn failure(status: u16) -> Response {
    let status = tiny_http::StatusCode(status);
    content("text/plain", status.default_reason_phrase()).with_status_code(status)
}
