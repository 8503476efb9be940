//! Headless Chromium, driven through ChromeDriver, and the little of HTTP that this takes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use serde_json::{Value, json};

use super::Folder;

/// No test waits this long unless it has failed.
const PATIENCE: Duration = Duration::from_secs(90);

/// Sends `line`, such as `GET /`, to `server` with a `Host` of `host`. Gives the status and body.
pub fn request(server: &str, host: &str, line: &str, body: &str) -> io::Result<(u16, String)> {
    let mut stream = TcpStream::connect(server)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let length = body.len();
    let text = format!("{line} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}");
    stream.write_all(text.as_bytes())?;
    let mut stream = BufReader::new(stream);
    let lines = stream.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|it| !it.is_empty()).map(|it| it.to_lowercase()).collect();
    let length = head.iter().find_map(|it| it.strip_prefix("content-length:")?.trim().parse().ok());
    let status = head.first().and_then(|line| line.split(' ').nth(1)?.parse().ok());
    let body = io::read_to_string(stream.take(length.unwrap_or(0)))?;
    Ok((status.ok_or(io::ErrorKind::InvalidData)?, body))
}

/// A process that ends with the test that started it.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Browser {
    server: String,
    /// The path of the WebDriver session.
    session: String,
    _driver: Process,
    _profile: Folder,
}

fn chromium() -> PathBuf {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut paths = names.iter().flat_map(|name| folders.iter().map(move |it| it.join(name)));
    paths.find(|path| path.is_file()).expect("Chromium is on the PATH")
}

impl Browser {
    pub fn open(address: &str) -> Self {
        let profile = Folder::new();
        let driver = profile.command("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Process(driver.expect("ChromeDriver is on the PATH"));
        let mut lines =
            BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let started = lines.find(|line| line.contains("successfully on port")).unwrap();
        let port = started.trim_end_matches('.').rsplit(' ').next().unwrap();

        let data = format!("--user-data-dir={}", profile.path("data").display());
        let mut flags = vec![
            &data,
            "--headless",
            "--window-size=1280,900",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        // Chromium will not start as root with its sandbox on.
        flags.extend((profile.tool("id -u").trim() == "0").then_some("--no-sandbox"));
        let options = json!({"goog:chromeOptions": {"binary": chromium(), "args": flags}});
        let (server, session) = (format!("127.0.0.1:{port}"), "/session".to_owned());
        let mut browser = Self { server, session, _driver: driver, _profile: profile };
        let started = browser.post("", json!({"capabilities": {"alwaysMatch": options}}));
        browser.session = format!("/session/{}", started["sessionId"].as_str().unwrap());
        browser.post("/url", json!({"url": address}));
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let line = format!("POST {}{path}", self.session);
        let (status, body) = request(&self.server, &self.server, &line, &body.to_string()).unwrap();
        assert_eq!(status, 200, "{path}: {body}");
        serde_json::from_str::<Value>(&body).unwrap()["value"].take()
    }

    /// The value of a JavaScript expression, once it is settled if it is a promise.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        let started = Instant::now();
        while self.evaluate(condition) != true {
            assert!(started.elapsed() < PATIENCE, "never true: {condition}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn text(&self, id: &str) -> String {
        self.evaluate(&format!("document.getElementById('{id}').textContent"))
            .as_str()
            .unwrap()
            .into()
    }

    #[track_caller]
    fn find(&self, selector: &str) -> Value {
        self.post("/element", json!({"using": "css selector", "value": selector}))
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let element = self.find(selector);
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    /// Drags from the middle of an element, in four steps of `[x, y]` pixels.
    #[track_caller]
    pub fn drag(&self, selector: &str, [x, y]: [i32; 2]) {
        let step = json!({"type": "pointerMove", "origin": "pointer", "x": x, "y": y});
        let actions = json!([
            {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            step, step, step, step,
            {"type": "pointerUp", "button": 0},
        ]);
        self.act("pointer", actions);
    }

    #[track_caller]
    pub fn scroll(&self, selector: &str, pixels: i32) {
        let origin = self.find(selector);
        let turn = json!({"type": "scroll", "origin": origin, "x": 0, "y": 0, "deltaX": 0, "deltaY": pixels});
        self.act("wheel", json!([turn]));
    }

    /// Presses each key in turn, wherever the focus is.
    #[track_caller]
    pub fn press(&self, keys: &[char]) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.act("key", keys.iter().flat_map(stroke).collect());
    }

    #[track_caller]
    fn act(&self, device: &str, actions: Value) {
        self.post(
            "/actions",
            json!({"actions": [{"type": device, "id": device, "actions": actions}]}),
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = request(&self.server, &self.server, &format!("DELETE {}", self.session), "");
    }
}
