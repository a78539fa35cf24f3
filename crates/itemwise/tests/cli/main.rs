//! Tests that drive the real binary.

mod boards;
mod cases;
mod commands;
mod one_mark;
mod outputs;
mod privacy;
mod random_finals;
mod reading;
mod reference;
mod round_trip;
mod safety;
mod sheets;
mod snapshots;
mod teaching;
mod unattended;
mod upgrade;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use calamine::{Data, Reader, Xlsx};
use simulate::{Class, csv};

/// A scratch folder that commands run in. `in` is the input and `out` the output.
pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub text: String,
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32, words: &[&str]) -> Self {
        assert!(
            self.status == status && words.iter().all(|word| self.text.contains(word)),
            "expected {status} and {words:?}, got {}:\n{}",
            self.status,
            self.text
        );
        self
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
    }
}

pub fn fixture(path: &str) -> String {
    format!("{}/../../fixtures/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub const QUIZ: &str =
    "student,name,Q1,Q2,Q3\nKEY,,A,B,C\ns1,Okoro,A,B,C\ns2,Lind,A,C,D\ns3,Ruiz,B,C,C\n";

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With two courses of two small tests.
    pub fn term() -> Self {
        let scratch = Self::new();
        (1..)
            .zip(["a/one", "a/two", "b/one", "b/two"])
            .for_each(|(seed, name)| {
                scratch.write(
                    &format!("in/{name}.csv"),
                    csv(&Class::seeded(seed, 9, 6).plain()),
                )
            });
        scratch
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        simulate::save(self.path(path), bytes);
    }

    #[track_caller]
    pub fn text(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(path)).unwrap()
    }

    /// A sheet's rows, each by its headings.
    #[track_caller]
    pub fn sheet(&self, path: &str, name: &str) -> Vec<BTreeMap<String, Data>> {
        let range = calamine::open_workbook::<Xlsx<_>, _>(self.path(path))
            .unwrap()
            .worksheet_range(name)
            .unwrap();
        range
            .rows()
            .skip(1)
            .map(|row| {
                range
                    .headers()
                    .unwrap()
                    .into_iter()
                    .zip(row.iter().cloned())
                    .collect()
            })
            .collect()
    }

    /// Has each PDF under `in` hold the data that its templates are given, with these other
    /// settings.
    pub fn show_data_in_pdfs(&self, settings: &str) {
        // A PDF's title is not compressed.
        self.write(
            "in/show-all/main.typ",
            "#set document(title: read(\"/document.json\"))\nData",
        );
        self.write(
            "in/itemwise.toml",
            format!("templates = \"show-all\"\n{settings}"),
        );
    }

    #[track_caller]
    pub fn data_of_pdf(&self, path: &str) -> serde_json::Value {
        let bytes = std::fs::read(self.path(path)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (_, title) = text.split_once("<dc:title>").unwrap();
        let escaped = &title[title.find('{').unwrap()..title.find("</rdf:li>").unwrap()];
        serde_json::from_str(&html_escape::decode_html_entities(escaped)).unwrap()
    }

    /// Every file under a folder, with its bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let files = walkdir::WalkDir::new(self.path(folder))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let name = |path: &Path| {
            path.strip_prefix(self.path(folder))
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/")
        };
        files
            .map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap()))
            .collect()
    }

    /// `line` is split at spaces, and followed by `more` as they are.
    pub fn command(&self, line: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_itemwise"));
        command
            .args(line.split_whitespace())
            .args(more)
            .current_dir(self.0.path())
            .env("SOURCE_DATE_EPOCH", "1700000000")
            .env_remove("RUST_LOG");
        command
    }

    pub fn itemwise(&self, line: &str) -> Ran {
        finish(&mut self.command(line, &[]))
    }

    /// Without PDFs, which are slow in a debug build.
    pub fn run(&self, flags: &str) -> Ran {
        self.itemwise(&format!("run in --out out --formats xlsx,json {flags}"))
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}
