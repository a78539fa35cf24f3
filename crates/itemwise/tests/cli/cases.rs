//! Many small inputs in one text file, whose opening lines explain its form.

use simulate::Rows;

use crate::{Scratch, fixture};

pub struct Case {
    /// The words of its `==` line.
    pub title: Vec<String>,
    /// Each file's name, or a workbook's and a sheet's, with its lines.
    files: Vec<(String, Vec<String>)>,
    /// Its `$` line.
    pub command: Option<String>,
}

/// `expand` may put several lines in the place of one.
pub fn read(name: &str, expand: impl Fn(&str) -> String) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for line in std::fs::read_to_string(fixture(name)).unwrap().lines() {
        if let Some(title) = line.strip_prefix("== ") {
            cases.push(Case {
                title: title.split(' ').map(String::from).collect(),
                files: Vec::new(),
                command: None,
            });
        } else if let Some(case) = cases.last_mut() {
            if let Some(name) = line.strip_prefix("-- ") {
                case.files.push((name.into(), Vec::new()));
            } else if let Some(command) = line.strip_prefix("$ ") {
                case.command = Some(command.into());
            } else if let Some((_, lines)) = case.files.last_mut() {
                lines.push(expand(line));
            }
        }
    }
    cases
}

impl Case {
    pub fn name(&self) -> &str {
        &self.title[0]
    }

    pub fn write(&self, scratch: &Scratch, folder: &str) {
        std::fs::create_dir_all(scratch.path(folder)).unwrap();
        let mut workbooks: std::collections::BTreeMap<&str, Vec<(&str, Rows)>> = Default::default();
        for (name, lines) in &self.files {
            let text = lines.join("\n").trim_end_matches('\n').to_owned() + "\n";
            match name.split_once(": ") {
                Some((workbook, sheet)) => workbooks
                    .entry(workbook)
                    .or_default()
                    .push((sheet, rows(&text))),
                None => scratch.write(&format!("{folder}/{name}"), text),
            }
        }
        for (name, sheets) in workbooks {
            let sheets: Vec<(&str, &Rows)> =
                sheets.iter().map(|(name, rows)| (*name, rows)).collect();
            scratch.write(&format!("{folder}/{name}"), simulate::xlsx(&sheets));
        }
    }
}

fn rows(text: &str) -> Rows {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader
        .records()
        .map(|record| record.unwrap().iter().map(String::from).collect())
        .collect()
}
