//! A table with one row taken as its header, as the exports are read.

use exam::{Aside, Diagnostic, Purpose};

use crate::cell::vocabulary::Concept;
use crate::cell::words::{is_one_of, slug};
use crate::draft::account::BY_LAYOUT;
use crate::draft::{Draft, Vocabulary};
use crate::grid::table::Table;
use crate::people::People;
use crate::plan::StatedPlan;

/// A table, with one row taken as its header.
pub(crate) struct Sheet<'a> {
    pub table: &'a Table,
    pub header: usize,
    pub slugs: Vec<String>,
    pub stated: Option<&'a StatedPlan>,
}

impl<'a> Sheet<'a> {
    pub fn new(table: &'a Table, header: usize) -> Self {
        Self {
            table,
            header,
            slugs: table.row(header).map(slug).collect(),
            stated: None,
        }
    }

    pub fn headings(&self) -> Vec<&'a str> {
        self.table.row(self.header).collect()
    }

    /// Who sat, from the `usual` columns of a platform's export or from those that the settings
    /// name.
    pub fn people(&self, usual: impl IntoIterator<Item = usize>) -> Result<People, Diagnostic> {
        self.with_stated(People::on_a_platform(self.table, self.header, usual))
    }

    pub fn with_stated(&self, found: People) -> Result<People, Diagnostic> {
        let Some(stated) = self.stated.filter(|stated| !stated.is_empty()) else {
            return Ok(found);
        };
        let headings = self.headings();
        let (id, name) = stated.people(self.table, &headings)?;
        Ok(found.with_stated(&id, &name, &headings))
    }

    /// An empty draft, with the rows down to the header accounted for.
    pub fn draft(&self, people: &People, vocabulary: Vocabulary) -> Draft {
        let mut draft = Draft::new(self.table, people, vocabulary);
        (0..self.header).for_each(|row| draft.set_aside(self.table, row, Aside::AboveHeader));
        draft.account.row(self.header, Purpose::Header, BY_LAYOUT);
        draft
    }

    pub fn column_for(&self, concept: Concept) -> Option<usize> {
        self.slugs.iter().position(|slug| concept.has(slug))
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.table.text(self.header, column)
    }

    /// The first column headed by one of the space-separated `slugs`.
    pub fn column(&self, slugs: &str) -> Option<usize> {
        self.slugs.iter().position(|slug| is_one_of(slug, slugs))
    }

    pub fn has(&self, slugs: &str) -> bool {
        self.column(slugs).is_some()
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.table.width()
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        self.header + 1..self.table.height()
    }

    pub fn place(&self, column: usize) -> exam::Place {
        self.table.place_of(self.header, column)
    }
}
