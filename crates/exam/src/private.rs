//! Text that a shared report or a log must not show.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Text;

/// Text that can identify a student: an ID, a name, a group, or anything that they wrote.
///
/// It cannot be formatted. It is whole in the JSON, and [`Self::reveal`] gives it to the workbook,
/// the terminal and the student's own page. Clippy refuses any call of that which does not give its
/// reason.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Private(Text);

impl Private {
    pub fn new(text: impl Into<Text>) -> Self {
        Self(text.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// The form in which it is compared as an ID.
    pub fn key(&self) -> crate::StudentKey {
        crate::StudentKey::of(&self.0)
    }

    /// Text made from this is as private as this is.
    pub fn map(&self, change: impl FnOnce(&str) -> String) -> Self {
        Self::new(change(&self.0))
    }
}

impl fmt::Debug for Private {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Private")
    }
}

/// An option or a key, which may be known only from what a few students wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Quote {
    /// The JSON does not say which quotes are open, so one that is read from it is private.
    #[serde(skip_deserializing)]
    Open(String),
    Private(Private),
}

impl Quote {
    pub fn new(text: impl Into<String>, is_open: bool) -> Self {
        if is_open {
            Self::Open(text.into())
        } else {
            Self::Private(Private::new(text.into()))
        }
    }

    /// The text, if anyone may see it.
    pub fn open(&self) -> Option<&str> {
        match self {
            Self::Open(text) => Some(text),
            Self::Private(_) => None,
        }
    }

    pub fn map(&self, change: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::Open(text) => Self::Open(change(text)),
            Self::Private(text) => Self::Private(text.map(change)),
        }
    }
}

impl Default for Quote {
    fn default() -> Self {
        Self::Open(String::new())
    }
}

/// A shared report says nothing of fewer students than this, as it might identify them.
pub const FEWEST_SHOWN: usize = 5;
