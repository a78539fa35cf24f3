//! Who a student is: the columns that say so, and what they give for a row.

mod find;

use exam::{Diagnostic, Purpose, Reason, Sitting, Text};
use itertools::Itertools;
use wording::reason;

use crate::cell::{vocabulary, words};
use crate::draft::account::Account;
use crate::grid::content::sample;
use crate::grid::damage;
use crate::grid::table::Table;
pub(crate) use find::id_digits;

#[derive(Clone, Debug, Default)]
pub(crate) struct People {
    /// Columns that can identify a student, best first.
    ids: Vec<usize>,
    /// An ID that a scanner wrote with a column for each digit.
    digits: Vec<usize>,
    names: Vec<usize>,
    email: Option<usize>,
    username: Option<usize>,
    /// On a platform where some students lack the best ID, the column that everyone has.
    for_upload: Option<usize>,
    /// For the first column of the marks file.
    pub heading: String,
    is_stated: bool,
}

impl People {
    /// Looks among `columns` of a table that has one row of headings.
    pub fn under(table: &Table, header: usize, columns: impl IntoIterator<Item = usize>) -> Self {
        let (headings, rows) = (
            table.row(header).collect_vec(),
            sample(header + 1..table.height()),
        );
        Self::find(table, &headings, &rows, columns, None)
    }

    /// In a platform's export, among the `usual` columns unless they have been moved.
    ///
    /// A gradebook matches on one kind of ID. So where some lack the best kind, each goes by the
    /// best that they have, and the marks file takes the best that all have.
    pub fn on_a_platform(
        table: &Table,
        header: usize,
        usual: impl IntoIterator<Item = usize>,
    ) -> Self {
        let found = Some(Self::under(table, header, usual)).filter(|people| !people.is_empty());
        // The first column of a form numbers its responses.
        let headed = (1..table.width()).filter(|&column| {
            vocabulary::is_person_heading(&words::slug(table.text(header, column)))
        });
        let mut people = found.unwrap_or_else(|| Self::under(table, header, headed));
        let has = |row: usize, column: usize| !is_nobody(table.text(row, column));
        let is_complete = |&column: &usize| {
            (header + 1..table.height())
                .all(|row| has(row, column) || !people.ids.iter().any(|&other| has(row, other)))
        };
        people.for_upload = people
            .ids
            .iter()
            .copied()
            .find(is_complete)
            .filter(|&column| column != people.ids[0]);
        if let Some(column) = people.for_upload {
            people.heading = table.text(header, column).into();
        }
        people
    }

    /// With what the settings say in place of what was found.
    pub fn with_stated(mut self, id: &[usize], name: &[usize], headings: &[&str]) -> Self {
        if !name.is_empty() {
            self.ids.retain(|column| !name.contains(column));
            self.names = name.into();
        }
        match *id {
            [] => {}
            [only] => (self.ids, self.digits, self.for_upload) = (vec![only], Vec::new(), None),
            _ => self.digits = id.into(),
        }
        self.is_stated = !id.is_empty() || !name.is_empty();
        if self.for_upload.is_some() {
            self
        } else {
            self.with_heading(headings)
        }
    }

    fn with_heading(self, headings: &[&str]) -> Self {
        let heading = match self.ids.first().map(|&column| headings[column]) {
            Some(heading) if !heading.is_empty() && self.digits.is_empty() => heading,
            None if self.digits.is_empty() && !self.names.is_empty() => "name",
            _ => "student",
        };
        Self {
            heading: heading.into(),
            ..self
        }
    }

    /// Whether the marks file goes by another column than the best, which some students lack.
    pub fn lacks_best_id(&self) -> bool {
        self.for_upload.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.columns().next().is_none()
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.ids
            .iter()
            .chain(&self.names)
            .chain(&self.digits)
            .copied()
    }

    pub fn enter_in(&self, account: &mut Account) {
        let reason = |words| {
            if self.is_stated {
                Reason::stated(reason::THE_SETTINGS_SAY_SO)
            } else {
                Reason::inferred(words)
            }
        };
        let id = if self.digits.is_empty() {
            &self.ids[..self.ids.len().min(1)]
        } else {
            &self.digits
        };
        account.columns(
            id.iter().copied(),
            Purpose::Id,
            reason(reason::IT_TELLS_THE_STUDENTS_APART_BEST),
        );
        account.columns(
            self.names.iter().copied(),
            Purpose::Name,
            reason(reason::IT_HOLDS_NAMES),
        );
        account.columns(
            self.ids.iter().copied(),
            Purpose::Contact,
            Reason::inferred(reason::IT_ALSO_TELLS_THE_STUDENTS_APART),
        );
    }

    pub fn sitting(&self, table: &Table, row: usize) -> Result<Sitting, Diagnostic> {
        let text = |column: usize| Some(table.text(row, column)).filter(|text| !is_nobody(text));
        let mut sitting = Sitting {
            row: table.row_number(row),
            ..Sitting::default()
        };
        for &column in &self.names {
            damage::check_not_swallowed(table, row, column)?;
            let part = table.text(row, column);
            sitting.name.extend([
                if sitting.name.is_empty() || part.is_empty() {
                    ""
                } else {
                    " "
                },
                part,
            ]);
        }
        let tried = if self.for_upload.is_some() {
            self.ids.len()
        } else {
            1
        };
        sitting.id = match self
            .ids
            .iter()
            .take(tried)
            .find(|&&column| text(column).is_some())
        {
            _ if !self.digits.is_empty() => self
                .digits
                .iter()
                .map(|&column| text(column).unwrap_or("_"))
                .collect::<Text>()
                .trim_matches('_')
                .into(),
            Some(&column) => id(table, row, column)?,
            None if self.ids.is_empty() => words::tidy(&sitting.name),
            None => Text::default(),
        };
        if let Some(column) = self.for_upload {
            sitting.contact_mut().platform_id = id(table, row, column)?;
        }
        if let Some(email) = self.email.and_then(text) {
            sitting.contact_mut().email = email.into();
        }
        if let Some(username) = self.username.and_then(text) {
            sitting.contact_mut().username = username.into();
        }
        Ok(sitting)
    }
}

pub(crate) fn is_nobody(text: &str) -> bool {
    matches!(
        text,
        "" | "-"
            | "--"
            | "?"
            | "??"
            | "???"
            | "tbc"
            | "TBC"
            | "unknown"
            | "Unknown"
            | "missing"
            | "n/a"
            | "N/A"
            | "NA"
            | "anonymous"
            | "anonym"
            | "anónimo"
            | "anonyme"
    )
}

/// The ID in a cell, unless a spreadsheet has destroyed it.
pub(crate) fn id(table: &Table, row: usize, column: usize) -> Result<Text, Diagnostic> {
    let text = table.text(row, column);
    damage::check_code(table, row, column)?;
    // 17.0 and ="0017" and '0017 are what a whole number becomes on its way through other programs.
    let unwrapped = [
        text.strip_suffix(".0"),
        text.strip_prefix("=\"")
            .and_then(|rest| rest.strip_suffix('"')),
        text.strip_prefix('\''),
    ];
    Ok(unwrapped
        .into_iter()
        .flatten()
        .find(|digits| words::is_digits(digits))
        .unwrap_or(text)
        .into())
}
