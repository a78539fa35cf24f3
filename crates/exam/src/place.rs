//! Where something was read or written.

use std::fmt;

use serde::{Deserialize, Serialize};
use wording::detail;
use wording::text::{column_letters, printable};

use crate::Private;

/// A spreadsheet cell, counted from 0 and shown as `D2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            column_letters(self.column),
            u64::from(self.row) + 1
        )
    }
}

/// It is displayed without any part that may be named after a student.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    file: String,
    pub sheet: Option<String>,
    pub cell: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    private: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    File,
    Sheet,
}

impl Place {
    pub fn file(name: impl Into<String>) -> Self {
        Self {
            file: name.into(),
            ..Self::default()
        }
    }

    pub fn in_sheet(&self, name: &str) -> Self {
        Self {
            sheet: Some(name.into()),
            ..self.clone()
        }
    }

    pub fn at(&self, cell: Cell) -> Self {
        Self {
            cell: Some(cell.to_string()),
            ..self.clone()
        }
    }

    /// For a file that may be named after a student, such as a returned workbook.
    pub fn with_private_name(self) -> Self {
        Self {
            private: Some(Part::File),
            ..self
        }
    }

    /// For a sheet that is neither a test nor its key, and so may be named after anybody.
    pub fn with_private_sheet(&self) -> Self {
        Self {
            private: self.private.or(Some(Part::Sheet)),
            ..self.clone()
        }
    }

    pub fn has_private_name(&self) -> bool {
        self.private == Some(Part::File)
    }

    /// The file, as anyone may be told of it.
    pub fn file_name(&self) -> String {
        if self.has_private_name() {
            detail::PRIVATE_FILE.into()
        } else {
            self.file.clone()
        }
    }

    pub fn path(&self) -> Private {
        Private::new(&self.file)
    }

    pub fn in_full(&self) -> Private {
        Private::new(
            Self {
                private: None,
                ..self.clone()
            }
            .to_string(),
        )
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file_name()))?;
        if let Some(sheet) = self.sheet.as_ref().filter(|_| self.private.is_none()) {
            write!(f, "{}", detail::sheet(printable(sheet)))?;
        }
        self.cell
            .as_ref()
            .map_or(Ok(()), |cell| write!(f, "{}", detail::cell(cell)))
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_as_in_a_spreadsheet() {
        let name = |row, column| Cell { row, column }.to_string();
        assert_eq!(
            [
                name(1, 3),
                name(0, 25),
                name(9, 26),
                name(1_048_575, 16_383)
            ],
            ["D2", "Z1", "AA10", "XFD1048576"]
        );
    }

    #[test]
    fn a_students_file_is_named_only_in_full() {
        let place = Place::file("quiz/Okoro.xlsx")
            .with_private_name()
            .in_sheet("Ada")
            .at(Cell::default());
        assert_eq!(
            format!("{place} {place:?}"),
            "a file whose name is private, cell A1 a file whose name is private, cell A1"
        );
        assert_eq!(
            place.in_full(),
            Private::new("quiz/Okoro.xlsx, sheet \"Ada\", cell A1")
        );
    }
}
