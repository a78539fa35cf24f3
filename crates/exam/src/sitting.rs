use wording::detail;

use crate::{Figure, Hold, Text};

/// One student's one attempt at a test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sitting {
    /// Empty if the file gives none.
    pub id: Text,
    pub name: Text,
    pub row: u32,
    /// An index into the test's versions.
    pub version: Option<u16>,
    pub sequence: Option<Sequence>,
    pub status: Status,
    /// The total that the exporting system states.
    pub stated_total: Figure,
    pub hold: Option<Hold>,
    /// Boxed, as most sittings of a very large test have none of it.
    pub contact: Option<Box<Contact>>,
}

/// Orders one student's attempts: an attempt's number or its time, by each of two ways to read
/// that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence(pub [i64; 2]);

impl Sequence {
    pub fn certain(number: i64) -> Self {
        Self([number; 2])
    }

    /// For a row whose time cannot be read at all, and which may so stand anywhere among the
    /// others.
    pub fn unknown(row: u32) -> Self {
        Self([row.into(), i64::MAX - i64::from(row)])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contact {
    pub email: Text,
    /// The address that the roster has, which staff keep and so is the one to write to.
    pub roster_email: Text,
    pub username: Text,
    /// What the platform calls the student, where a roster has replaced it.
    pub platform_id: Text,
    /// The student's own file, where each returned one.
    pub file: Text,
}

impl Sitting {
    /// The ID, or the row where there is none.
    pub fn label(&self) -> Text {
        if self.id.is_empty() {
            self.row_label().into()
        } else {
            self.id.clone()
        }
    }

    pub fn row_label(&self) -> String {
        detail::row(self.row + 1)
    }

    /// The identifier that a gradebook upload needs.
    pub fn platform_id(&self) -> &Text {
        self.contact
            .as_ref()
            .map(|contact| &contact.platform_id)
            .filter(|id| !id.is_empty())
            .unwrap_or(&self.id)
    }

    /// Where to send the student's feedback; empty if that is not known.
    pub fn address(&self) -> &str {
        match self.contact.as_deref() {
            Some(contact) if !contact.roster_email.is_empty() => &contact.roster_email,
            Some(contact) => &contact.email,
            None => "",
        }
    }

    pub fn contact_mut(&mut self) -> &mut Contact {
        self.contact.get_or_insert_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The file does not say: a blank sheet is an absence.
    #[default]
    Unstated,
    /// Handed in, so a blank sheet has a mark of 0.
    Submitted,
    Unfinished,
    Absent,
    /// Absent with leave, so that the test is left out of the course mark.
    Excused,
    /// Sat a version that has no key.
    NoKey,
}
