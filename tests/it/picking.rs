//! `--pick`: its page in a real browser, and its server.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Browser, Folder, Process, request};

/// WebDriver's codes for keys.
const TAB: char = '\u{e004}';
const ENTER: char = '\u{e007}';
const LEFT: char = '\u{e012}';
const RIGHT: char = '\u{e014}';
const DOWN: char = '\u{e015}';

const NASTY: &str = "<img/src=x>$(touch,'it')";

/// Three triangles, each a part.
fn model(height: u32) -> String {
    let part =
        |(name, z)| format!("o {name}\nv 0 0 {z}\nv 2 0 {z}\nv 0 {height} {z}\nf -3 -2 -1\n");
    [("front", 2), (NASTY, 1), ("back", 0)].map(part).concat()
}

struct Picker {
    process: Process,
    address: String,
    host: String,
    secret: String,
}

impl Picker {
    fn command(folder: &Folder, arguments: &str) -> Command {
        let mut command = folder.meshink();
        command.args(arguments.split_whitespace()).arg("--pick");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::spawn(&mut Self::command(folder, arguments))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let first =
            BufReader::new(process.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = first[first.find("http://127.0.0.1:").expect(&first)..].to_owned();
        let [_, _, host, secret, _] = *address.split('/').collect::<Vec<_>>() else {
            panic!("{first}")
        };
        Self { process, host: host.into(), secret: secret.into(), address }
    }

    fn edit(&self, flags: Value, draft: bool) -> Value {
        let body = json!({"flags": flags, "parts": [], "draft": draft}).to_string();
        let line = format!("POST /{}/edit", self.secret);
        serde_json::from_str(&request(&self.host, &self.host, &line, &body).unwrap().1).unwrap()
    }

    /// What it prints as it ends, which it must do with success.
    fn printed(mut self) -> String {
        let printed = io::read_to_string(self.process.0.stdout.take().unwrap()).unwrap();
        assert!(self.process.0.wait().unwrap().success());
        printed
    }
}

/// The command that the page shows, once it has its real picture.
fn settled(browser: &Browser) -> String {
    browser.wait_until("document.body.ariaBusy == 'false'");
    browser.text("command")
}

fn shown_svg(browser: &Browser) -> String {
    let svg =
        browser.evaluate("fetch(document.getElementById('picture').src).then(it => it.text())");
    svg.as_str().unwrap().to_owned()
}

#[test]
fn the_command_shown_after_a_drag_and_clicks_gives_the_very_picture_of_the_page() {
    let folder = Folder::with_samples();
    folder.write("look", "--line-width 2 --shading flat --view top");
    let picker = Picker::start(&folder, "pulley.obj @look -o picked.svg --azimuth 30");
    let browser = Browser::open(&picker.address);
    assert_eq!(settled(&browser), "meshink pulley.obj --line-width 2 -o picked.svg");
    let first = shown_svg(&browser);

    browser.drag("#stage", [-25, 10]);
    browser.scroll("#stage", -200);
    browser.wait_until("document.getElementById('command').textContent.includes('--zoom')");
    browser.click("#flag-shading [title=toon]");
    let part = browser.evaluate("document.querySelector('#names label').title");
    browser.click("#names label");
    let command = settled(&browser);
    let flags = "--azimuth 70 --elevation 36 --zoom 1.28 --shading toon --hide";
    let part = part.as_str().unwrap();
    assert_eq!(command, format!("meshink pulley.obj --line-width 2 -o picked.svg {flags} {part}"));
    assert!(!folder.path("picked.svg").exists());

    folder.tool(&command);
    assert!(folder.text("picked.svg") == shown_svg(&browser) && first != shown_svg(&browser));
    let elsewhere =
        "performance.getEntriesByType('resource').filter(it => !it.name.includes(origin))";
    assert_eq!(browser.evaluate(elsewhere), json!([]));
    browser.click("#done");
    assert_eq!(picker.printed(), command + "\n");
}

#[test]
fn the_page_works_by_keyboard_keeps_names_as_text_and_follows_the_file() {
    let folder = Folder::new();
    folder.write("it.obj", model(2));
    let picker = Picker::start(&folder, "it.obj");
    let browser = Browser::open(&picker.address);
    settled(&browser);

    // Past Save and Done to the picture; then past Copy to the views.
    browser.press(&[TAB, TAB, TAB, LEFT, DOWN, DOWN, '+']);
    assert_eq!(settled(&browser), "meshink it.obj --azimuth 35 --elevation 30 --zoom 1.25");
    browser.press(&['0', TAB, ENTER]);
    browser.wait_until("document.getElementById('copy').textContent == 'Copied'");
    browser.press(&[TAB, RIGHT]);
    assert_eq!(settled(&browser), "meshink it.obj --view back");

    assert_eq!(browser.text("names"), format!("front{NASTY}back"));
    browser.evaluate("document.querySelectorAll('#names input')[1].focus()");
    browser.press(&[' ']);
    folder.tool(&settled(&browser));
    assert!(folder.text("it.svg") == shown_svg(&browser));

    folder.write("it.obj", "v 0 0 0\nf 1 2 3\n");
    browser.wait_until("document.getElementById('error').textContent.startsWith('it.obj:2:')");
    folder.write("it.obj", model(5));
    browser.wait_until("document.getElementById('error').textContent == ''");
    assert!(folder.text("it.svg") != shown_svg(&browser));
    folder.tool(&settled(&browser));
    assert!(folder.text("it.svg") == shown_svg(&browser));
}

#[test]
fn the_page_says_why_it_has_undone_an_edit() {
    let folder = Folder::with_samples();
    let picker = Picker::start(&folder, "house.obj --dimensions");
    let browser = Browser::open(&picker.address);
    settled(&browser);
    browser.press(&[TAB, TAB, TAB, '+']);
    assert_eq!(settled(&browser), "meshink house.obj --dimensions");
    assert!(browser.text("error").contains("cannot be used with '--zoom <K>'"));
    browser.press(&[DOWN]);
    assert_eq!(settled(&browser), "meshink house.obj --dimensions --elevation 25");
    assert_eq!(browser.text("error"), "");
}

#[test]
fn requests_without_the_secret_or_with_another_host_are_refused() {
    let folder = Folder::with_samples();
    let [picker, other] = [(); 2].map(|()| Picker::start(&folder, "house.obj"));
    let Picker { host, secret, .. } = &picker;
    assert!(secret.len() == 32 && *secret != other.secret);
    let renamed = host.replace("127.0.0.1", "other.invalid");
    for (named, line, status) in [
        (host, "GET /".to_owned(), 403),
        (host, "POST /done".to_owned(), 403),
        (host, format!("GET /{}/", other.secret), 403),
        (host, format!("GET /{}/", &secret[..31]), 403),
        (&renamed, format!("GET /{secret}/"), 403),
        (&renamed, format!("POST /{secret}/done"), 403),
        (&other.host, format!("GET /{secret}/"), 403),
        (host, format!("GET /{secret}/house.obj"), 404),
        (host, format!("POST /{secret}/edit"), 400),
        (host, format!("GET /{secret}/"), 200),
    ] {
        assert_eq!(request(host, named, &line, "").unwrap().0, status, "{line} to {named}");
    }
}

#[test]
fn an_edit_that_gives_no_picture_is_an_error_and_changes_nothing() {
    let folder = Folder::with_samples();
    let picker = Picker::start(&folder, "house.obj --dimensions");
    for (flags, error) in [
        (json!({"output": "new.svg"}), "the page cannot set --output"),
        (json!({"shading": "toon", "zoom": "2"}), "cannot be used with '--zoom <K>'"),
        (json!({"azimuth": "@house.mtl"}), "is not a number"),
    ] {
        let answer = picker.edit(flags, false);
        assert!(answer["error"].as_str().unwrap().contains(error), "{}", answer["error"]);
        assert_eq!(answer["command"], "meshink house.obj --dimensions");
    }
}

#[test]
fn a_large_model_is_drafted_in_far_fewer_bytes_and_an_interrupt_prints_the_command() {
    let folder = Folder::new();
    let height = |i: u32| (f64::from(i % 200) / 9.0).sin() * (f64::from(i / 200) / 7.0).cos() * 9.0;
    let vertices = (0..200 * 200).map(|i| format!("v {} {} {}\n", i % 200, height(i), i / 200));
    let corners = (1..200 * 199).filter(|i| i % 200 != 0);
    let faces = corners.map(|i| format!("f {i} {} {} {}\n", i + 1, i + 201, i + 200));
    folder.write("hills.obj", vertices.chain(faces).collect::<String>());
    let picker = Picker::start(&folder, "hills.obj");
    let [draft, real] = [true, false].map(|draft| picker.edit(json!({"elevation": "50"}), draft));
    let [draft, real] = [&draft, &real].map(|answer| answer["svg"].as_str().unwrap());
    assert!(draft.len() > 10_000 && draft.len() < real.len() / 2, "{} {}", draft.len(), real.len());
    assert!(real.as_bytes() == folder.ok("hills.obj --elevation 50 -o -"));
    folder.tool(&format!("kill -INT {}", picker.process.0.id()));
    assert_eq!(picker.printed(), "meshink hills.obj --elevation 50\n");
}

#[test]
#[cfg(target_os = "linux")]
fn with_a_display_the_address_goes_to_the_systems_opener() {
    let folder = Folder::with_samples();
    folder.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    folder.tool("chmod +x bin/xdg-open && mkfifo opened");
    let mut command = Picker::command(&folder, "house.obj");
    let picker = Picker::spawn(command.env("DISPLAY", ":99").env("PATH", folder.path("bin")));
    assert_eq!(folder.tool("timeout 60 cat opened").trim(), picker.address);
}

#[test]
fn picking_needs_one_model_that_can_be_read() {
    let folder = Folder::with_samples();
    assert!(folder.fails(2, "house.obj knot.obj --pick").contains("one model"));
    assert!(folder.fails(2, "house.obj --info --pick").contains("cannot be used with"));
    assert!(folder.fails(1, "nothing.obj --pick").contains("nothing.obj"));
}

#[test]
fn the_page_shows_several_models_as_their_command_draws_them() {
    let folder = Folder::with_samples();
    for scene in ["--together --hide toys --keep-frame", "--row --labels"] {
        let arguments = format!("bracket.stl toys.obj {scene}");
        let picker = Picker::start(&folder, &arguments);
        assert!(picker.edit(json!({"azimuth": "50"}), true)["svg"].is_string());
        let answer = picker.edit(json!({}), false);
        assert_eq!(answer["command"], format!("meshink {arguments} --azimuth 50"));
        assert_eq!(answer["svg"], folder.svg(&format!("{arguments} --azimuth 50")).source);
    }
}
