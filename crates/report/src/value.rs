//! What one cell of a table holds.

use std::borrow::Cow;

use exam::{Figure, Private, Quote, Text};
use wording::label;

use crate::format::{Format, NOT_AVAILABLE};

/// What a PDF has in place of words that may be a student's own.
pub const UNPRINTED: &str = label::IN_THE_WORKBOOK;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing applies here.
    Blank,
    Text(Cow<'a, str>),
    /// For the workbook and the terminal. A PDF prints [`UNPRINTED`].
    Private(Cow<'a, Private>),
    /// In its column's format; "n/a" if not available.
    Number(Figure),
    /// In a format of its own.
    Formatted(Figure, Format),
    /// To a report, by its path without the ending.
    Link(&'a str),
}

impl Value<'_> {
    pub fn show(&self, format: Format) -> Cow<'_, str> {
        match self {
            Self::Blank => "".into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Private(_) => UNPRINTED.into(),
            Self::Link(text) => (*text).into(),
            Self::Number(figure) if !figure.is_some() => NOT_AVAILABLE.into(),
            Self::Number(figure) => format.show(*figure).into(),
            Self::Formatted(figure, format) => format.show(*figure).into(),
        }
    }

    /// With private text in full.
    #[expect(
        clippy::disallowed_methods,
        reason = "Only workbooks and the terminal call this."
    )]
    pub fn show_to_staff(&self, format: Format) -> Cow<'_, str> {
        match self {
            Self::Private(text) => text.reveal().into(),
            other => other.show(format),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => |$value:ident| $convert:expr;)*) => {
        $(impl<'a> From<$source> for Value<'a> {
            fn from($value: $source) -> Self {
                $convert
            }
        })*
    };
}

values_from! {
    &'a str => |text| Self::Text(text.into());
    &'a String => |text| Self::Text(text.into());
    &'a Text => |text| Self::Text(text.as_str().into());
    String => |text| Self::Text(text.into());
    &'a Private => |text| Self::Private(Cow::Borrowed(text));
    Private => |text| Self::Private(Cow::Owned(text));
    &'a Quote => |quote| quote.clone().into();
    Quote => |quote| match quote {
        Quote::Open(text) => text.into(),
        Quote::Private(text) => text.into(),
    };
    Figure => |figure| Self::Number(figure);
    f64 => |number| Self::Number(number.into());
    usize => |count| Self::Number((count as f64).into());
    u16 => |count| Self::Number(f64::from(count).into());
    bool => |yes| Self::Text(if yes { label::YES } else { label::NO }.into());
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}
