//! Pipes, terminals, links, permissions, interruptions and help.

use crate::support::{Folder, Random};

/// What a command shows on a terminal.
fn on_terminal(folder: &Folder, command: &str) -> String {
    let run = folder.shell(&format!("TERM=xterm script -qc '{command}' /dev/null"));
    String::from_utf8_lossy(&run.stdout).into_owned()
}

#[test]
fn model_can_be_piped_in_and_the_picture_out() {
    let folder = Folder::with_samples();
    folder.ok("house.obj bracket.stl -o {model}.svg -o {model}.pdf");
    folder.tool("meshink - -o - < house.obj | cmp - house.svg");
    folder.tool("cat bracket.stl | meshink - --from stl -o - --to pdf | cmp - bracket.pdf");
}

#[test]
fn dev_stdout_appends_to_what_the_shell_opened() {
    let folder = Folder::with_samples();
    folder.tool("echo first > log && meshink house.obj -o /dev/stdout -o house.svg >> log");
    assert_eq!(folder.text("log"), format!("first\n{}", folder.text("house.svg")));
}

#[test]
fn named_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::with_samples();
    folder.tool(
        "mkfifo pipe; timeout 20 cat pipe > copy & meshink house.obj -o pipe -o house.svg; wait",
    );
    folder.tool("test -p pipe && cmp copy house.svg");
}

#[test]
fn closed_pipe_is_silent_and_other_outputs_are_still_written() {
    let folder = Folder::with_samples();
    for arguments in ["--to svg", "--to fig", "--to pdf", "--to png", "--to dxf"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.meshink();
        command.args(["knot.obj", "-o", "-", "-o", "kept.svg"]).args(arguments.split(' '));
        let run = command.stdout(writer).output().unwrap();
        assert_eq!((run.status.code(), &run.stderr[..]), (Some(0), &b""[..]), "{arguments}");
        folder.tool("rm kept.svg");
    }
}

#[test]
fn binary_formats_are_kept_off_a_terminal() {
    let folder = Folder::with_samples();
    for arguments in ["-o - --to png", "-o /dev/stdout --to pdf"] {
        let shown = on_terminal(&folder, &format!("meshink cycle.obj {arguments}"));
        assert!(shown.starts_with("error: ") && shown.contains("terminal"), "{shown}");
    }
    assert!(on_terminal(&folder, "meshink cycle.obj -o -").starts_with("<svg"));
}

#[test]
fn progress_shows_only_for_long_work_on_a_terminal() {
    let folder = Folder::with_samples();
    let slow = "(sleep 1.5; cat house.obj) | meshink - -o it.svg";
    assert!(on_terminal(&folder, slow).contains("% "));
    assert_eq!(on_terminal(&folder, &format!("{slow} -q")), "");
    folder.tool(slow);
}

#[test]
fn link_is_followed_and_permissions_are_kept() {
    let folder = Folder::with_samples();
    folder.tool("echo old > real.svg && chmod 640 real.svg");
    folder.tool("ln -s real.svg link.svg && ln -s made.svg dangling.svg");
    folder.tool("umask 002 && meshink house.obj -o link.svg -o dangling.svg");
    let found = folder.tool("stat -c '%a %F' link.svg dangling.svg real.svg made.svg");
    assert_eq!(found, "777 symbolic link\n777 symbolic link\n640 regular file\n664 regular file\n");
    assert!(folder.text("real.svg").starts_with("<svg"));
}

#[test]
fn full_disk_or_death_while_writing_leaves_the_old_file_and_no_other() {
    let folder = Folder::with(&Random::new(1).soup(200));
    for format in ["svg", "fig", "pdf", "png", "dxf"] {
        let name = format!("out/it.{format}");
        folder.write(&name, "old");
        // Past the limit on file size a write fails, or the signal kills the process.
        let refused =
            folder.shell(&format!("trap '' XFSZ; ulimit -f 1; meshink scene.obj -o {name}"));
        assert_eq!(refused.status, Some(1));
        assert!(
            refused.stderr.starts_with(&format!("error: {name}: File too large")),
            "{refused:?}"
        );
        assert_eq!(folder.tool("ls -A out"), format!("it.{format}\n"));
        let killed = folder.shell(&format!("ulimit -c 0 -f 1; meshink scene.obj -o {name}"));
        assert!(!matches!(killed.status, Some(0..=2)), "{killed:?}");
        assert_eq!(folder.text(&name), "old");
        folder.tool("rm -r out");
    }
}

#[test]
fn quiet_hides_warnings_and_verbose_times_each_stage() {
    let folder = Folder::with_samples();
    folder.tool("rm house.mtl");
    assert!(folder.fails(0, "house.obj").starts_with("warning: house.obj"));
    folder.ok("house.obj -q");
    let stages = folder.fails(0, "knot.obj -v --view front,top -o {view}.svg -o {view}.pdf");
    let counts =
        [": read ", ": prepared ", ": drew ", ": written "].map(|it| stages.matches(it).count());
    assert_eq!(counts, [1, 1, 2, 4]);
}

#[test]
fn wrong_value_gets_the_right_ones() {
    let folder = Folder::with_samples();
    for (arguments, hint) in [
        ("--to jpeg", "svg, fig, pdf, pdf_tex, png"),
        ("-o it.jpeg", ".svg, .fig, .pdf, .pdf_tex, .png or .dxf"),
        ("-o it.svg --to pdf", ".pdf"),
        ("-o out/", "-o 'out/{model}.svg'"),
        ("--layers 9:1", "--layers 1:9 --sort reverse"),
        ("--layers 0:1000", "0 to 999"),
        ("-j 0", "1 to 1024"),
    ] {
        let message = folder.fails(2, &format!("house.obj {arguments}"));
        assert!(message.contains(hint), "{message}");
    }
}

#[test]
fn help_opens_with_examples_that_work() {
    let folder = Folder::with_samples();
    folder.tool("mkdir models && cp house.* knot.* models && cp knot.obj teapot.obj && cp bracket.stl part.stl");
    let help = folder.tool("meshink --help");
    let (examples, flags) = help.split_once("Usage:").unwrap();
    assert!(["Files:", "Camera:", "Lines:"].iter().all(|heading| flags.contains(heading)));
    let examples = Vec::from_iter(examples.lines().filter(|line| line.starts_with("  meshink")));
    assert!(examples.len() >= 3);
    examples.iter().for_each(|example| assert_eq!(folder.tool(example), ""));
}

#[test]
fn completions_and_man_page_know_the_flags() {
    let folder = Folder::new();
    let script = "source <(meshink --completions bash); COMP_WORDS=(meshink --azi); COMP_CWORD=1";
    assert_eq!(
        folder.tool(&format!("{script}; _meshink meshink --azi; echo $COMPREPLY")),
        "--azimuth\n"
    );
    let page = folder.tool("meshink --man");
    assert!([".TH meshink 1", ".SH EXAMPLES", r"\-\-azimuth"].iter().all(|it| page.contains(it)));
}
