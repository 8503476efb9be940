//! A temporary folder in which the real binary runs.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::{Fig, Scene, Svg};

/// The path of a file in the project's `models` folder.
pub fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "models", name].iter().collect()
}

/// An empty folder, removed when dropped.
pub struct Folder(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Self { status: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `scene.obj` and `scene.mtl`.
    pub fn with(scene: &Scene) -> Self {
        let folder = Self::new();
        folder.write("scene.obj", scene.obj("scene.mtl"));
        folder.write("scene.mtl", scene.mtl());
        if let Some(pattern) = scene.pattern() {
            folder.write("image.png", super::image_file(pattern, 256, "png"));
        }
        folder
    }

    /// A folder that holds a copy of everything in `models`.
    pub fn with_samples() -> Self {
        let folder = Self::new();
        for entry in fs::read_dir(sample("")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        match fs::read(self.path(name)) {
            Ok(bytes) => bytes,
            Err(error) => panic!("{name}: {error}"),
        }
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Leaves the folder in place after a failure, and says how to run `arguments` there again.
    pub fn keep(self, arguments: &str) -> String {
        format!("cd {} && meshink {arguments}", self.0.keep().display())
    }

    /// Any program, set to run in this folder.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    /// The binary, set to run in this folder, for arguments with spaces or for pipes.
    pub fn meshink(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_meshink"))
    }

    /// Runs the binary with `arguments`, which are split at white space.
    pub fn run(&self, arguments: &str) -> Run {
        self.meshink().args(arguments.split_whitespace()).output().unwrap().into()
    }

    /// Runs the binary, which must succeed in silence, and gives its standard output.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Vec<u8> {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "meshink {arguments}");
        run.stdout
    }

    /// Runs the binary, which must exit with `status`, and gives its message.
    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(status), "meshink {arguments}: {}", run.stderr);
        run.stderr
    }

    /// The picture that `arguments` give, by way of `out.svg`.
    #[track_caller]
    pub fn svg(&self, arguments: &str) -> Svg {
        self.ok(&format!("{arguments} -o out.svg"));
        Svg::parse(&self.text("out.svg"))
    }

    /// The picture that `arguments` give, by way of `out.fig`.
    #[track_caller]
    pub fn fig(&self, arguments: &str) -> Fig {
        self.ok(&format!("{arguments} -o out.fig"));
        Fig::parse(&self.text("out.fig"))
    }
}
