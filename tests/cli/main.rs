//! The real binary, without a display.

mod commands;
mod input;
mod project;

use std::path::Path;

use assert_cmd::Command;

/// A folder to work in.
struct Desk(tempfile::TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// The arguments are split at spaces.
    fn run(&self, arguments: &str) -> Outcome {
        run_in(self.0.path(), arguments)
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let Outcome { status, out, err } = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {out}{err}");
        out
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, words: &str) {
        let Outcome { status, err, .. } = self.run(arguments);
        assert!(status == 1 && err.contains(words), "{arguments} gave {status}, without `{words}`: {err}");
    }
}

fn run_in(folder: &Path, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steerlab"));
    let output = command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
