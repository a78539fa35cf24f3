//! Text in a document.

/// Text as a run of spans, each of which a medium sets in its own way. Mathematics and pictures
/// belong here as further kinds of span, and every medium must then say how it shows them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    /// Shown as they are, and never read as markup.
    Words(String),
}

impl<T: AsRef<str>> From<T> for RichText {
    fn from(words: T) -> Self {
        Self(vec![Span::Words(words.as_ref().into())])
    }
}
