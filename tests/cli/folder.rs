//! Running the program in a folder, as a user would.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;

/// A temporary folder to write files in and run the program from.
pub struct WorkFolder(TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl WorkFolder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path_of(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path_of(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        run_in(self.0.path(), arguments)
    }

    /// Gives the standard output of a command that must succeed.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        let Outcome { status, out, err } = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {out}{err}");
        out
    }

    /// Gives the standard output of a command that must end with status 1.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let Outcome { status, out, err } = self.run(arguments);
        assert_eq!(status, 1, "{arguments}: {out}{err}");
        out
    }

    /// The command must end with status 1, and have these words in its error.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &str) {
        let Outcome { status, err, .. } = self.run(arguments);
        assert_eq!(status, 1, "{arguments}: {err}");
        assert_contains(&err, words);
    }
}

/// The arguments are split at spaces.
pub fn run_in(folder: &Path, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steerlab"));
    command.current_dir(folder).env_remove("DISPLAY").args(arguments.split_whitespace());
    let output = command.output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A file or folder of the project's own.
pub fn in_project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

#[track_caller]
pub fn assert_contains(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in:\n{text}");
}

/// A cart that gains 50 px/s each second, in steps of a tenth of a second.
pub const CART: &str = "[world]
rate = 10
[[group]]
name = 'cart'
mass = 2
max_force = 100
vehicles = [{}]
behaviour = [{ kind = 'thrust' }]
";
