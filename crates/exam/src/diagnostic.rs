use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{column_letters, printable, quoted, shortened, some_of};

/// A spreadsheet cell, counted from 0 and shown as `D2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letters(self.column), u64::from(self.row) + 1)
    }
}

/// Where something was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub sheet: Option<String>,
    pub cell: Option<String>,
}

impl Place {
    pub fn file(name: impl Into<String>) -> Self {
        Self { file: name.into(), ..Self::default() }
    }

    pub fn at(&self, cell: Cell) -> Self {
        Self { cell: Some(cell.to_string()), ..self.clone() }
    }

    pub fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.say(Severity::Error, cause.into(), remedy.into())
    }

    pub fn warning(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.say(Severity::Warning, cause.into(), remedy.into())
    }

    pub fn note(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.say(Severity::Note, cause.into(), remedy.into())
    }

    fn say(&self, severity: Severity, cause: String, remedy: String) -> Diagnostic {
        Diagnostic {
            severity,
            place: Box::new(self.clone()),
            cause,
            remedy,
            private: String::new(),
            choices: Box::default(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        if let Some(sheet) = &self.sheet {
            write!(f, ", sheet \"{}\"", printable(sheet))?;
        }
        self.cell.as_ref().map_or(Ok(()), |cell| write!(f, ", cell {cell}"))
    }
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Some input could not be analysed.
    Error,
    /// A person should look before the marks are used.
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A problem with the input: where it is, what it is, and what to do about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(flatten)]
    pub place: Box<Place>,
    /// Whole sentences that name no student and give away no key, so any PDF may show them.
    pub cause: String,
    pub remedy: String,
    /// The students or cell contents concerned, for the terminal and the workbook only.
    #[serde(rename = "detail")]
    pub private: String,
    /// Settings of which any one settles the matter.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub choices: Box<[Choice]>,
}

/// One way to read something ambiguous, with the setting that chooses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// A line of `itemwise.toml`.
    pub setting: String,
    /// Completes "if".
    pub condition: String,
}

impl Choice {
    pub fn new(setting: impl Into<String>, condition: impl Into<String>) -> Self {
        Self { setting: setting.into(), condition: condition.into() }
    }
}

impl Diagnostic {
    pub fn with_private(self, private: impl Into<String>) -> Self {
        Self { private: private.into(), ..self }
    }

    /// Adds the settings for `test` that would each settle the matter.
    pub fn offering(self, test: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        let choices: Box<[Choice]> = choices.into_iter().collect();
        if choices.is_empty() {
            return self;
        }
        let start = if self.remedy.is_empty() { "Put".into() } else { format!("{} Or put", self.remedy) };
        let remedy = format!("{start} the line that applies in itemwise.toml, under [tests.{}]:", quoted(test));
        Self { remedy, choices, ..self }
    }

    /// The remedy with its choices, as one paragraph.
    pub fn advice(&self) -> String {
        let choices = self.choices.iter().map(|choice| format!(" {} if {}.", choice.setting, choice.condition));
        self.remedy.clone() + &choices.collect::<String>()
    }

    /// Adds what the cell holds.
    pub fn found(self, content: &str) -> Self {
        self.with_private(format!("Found \"{}\".", shortened(content, 60)))
    }

    /// Adds who is concerned.
    pub fn naming<T: AsRef<str>>(self, students: impl IntoIterator<Item = T>) -> Self {
        self.with_private(format!("Concerns {}.", some_of(students, 10)))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity.name(), self.place)?;
        for line in [&self.cause, &self.private, &self.remedy] {
            if !line.is_empty() {
                write!(f, "\n  {}", printable(line))?;
            }
        }
        // Each is valid TOML as it stands, so that it can be pasted.
        for choice in &self.choices {
            write!(f, "\n    {}  # if {}", printable(&choice.setting), printable(&choice.condition))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_as_in_a_spreadsheet() {
        let name = |row, column| Cell { row, column }.to_string();
        assert_eq!([name(1, 3), name(0, 25), name(9, 26), name(1_048_575, 16_383)], ["D2", "Z1", "AA10", "XFD1048576"]);
    }

    #[test]
    fn text_from_a_file_cannot_drive_the_terminal() {
        let shown = Place::file("a\u{1b}[2J.csv").error("Cause.", "Remedy.").found("x\ny\u{202e}").to_string();
        assert_eq!(shown, "error: a\u{fffd}[2J.csv\n  Cause.\n  Found \"x y\u{fffd}\".\n  Remedy.");
    }
}
