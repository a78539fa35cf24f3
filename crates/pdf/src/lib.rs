//! Templates and data to PDF, with typst as a library.
//!
//! typst sees only what is in memory here: the templates, a logo, and one document's data. It has
//! no files, packages or network.

mod fonts;
mod layout;

use std::collections::HashMap;
use std::sync::LazyLock;

use report::document::Document;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World, WorldExt};
use typst_kit::fonts::FontStore;
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, Timestamp};

pub use layout::Words;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

/// The templates, and any other files that they may read.
#[derive(Clone)]
pub struct Templates {
    sources: HashMap<FileId, Source>,
    files: HashMap<FileId, Bytes>,
}

fn file_id(name: &str) -> Option<FileId> {
    VirtualPath::new(name)
        .ok()
        .map(|path| RootedPath::new(VirtualRoot::Project, path).intern())
}

/// A PDF, and the characters in it that no font has.
pub struct Rendered {
    pub bytes: Vec<u8>,
    pub unprintable: Vec<char>,
}

impl Templates {
    /// The built-in templates, with `files` added to them or put in their place.
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut templates = Self {
            sources: HashMap::new(),
            files: HashMap::new(),
        };
        let built_in =
            templates::SOURCES.map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec()));
        for (name, bytes) in built_in.into_iter().chain(files) {
            let Some(id) = file_id(&name) else { continue };
            if name.ends_with(".typ") {
                templates
                    .sources
                    .insert(id, Source::new(id, String::from_utf8_lossy(&bytes).into()));
            } else {
                templates.files.insert(id, Bytes::new(bytes));
            }
        }
        templates
    }

    /// Typesets a document. Call this from a plain thread: inside a rayon task the
    /// exporter yields to other tasks, whose documents then pile up on one stack.
    pub fn render(&self, document: &Document, time: jiff::Timestamp) -> Result<Rendered, String> {
        let document = layout::lay_out(document).to_string();
        let house = self
            .files
            .iter()
            .filter(|(id, _)| id.vpath().extension() == Some("json"))
            .filter_map(|(_, bytes)| std::str::from_utf8(bytes).ok());
        let names_other_fonts = self.sources.values().any(|source| {
            source.id().vpath().file_name() == Some("style.typ")
                && !source.text().contains("\"Inter\"")
        });
        let (fonts, unprintable) =
            fonts::for_text(house.chain([document.as_str()]), names_other_fonts);
        let world = OneDocument {
            templates: self,
            fonts,
            document: Bytes::from_string(document),
        };
        let compiled = typst::compile::<PagedDocument>(&world).output;
        let utc = time.to_zoned_datetime(jiff::tz::TimeZone::UTC);
        let date = Datetime::from_ymd_hms(
            utc.year().into(),
            utc.month() as u8,
            utc.day() as u8,
            utc.hour() as u8,
            utc.minute() as u8,
            utc.second() as u8,
        );
        let options = PdfOptions {
            timestamp: date.map(Timestamp::new_utc),
            ..PdfOptions::default()
        };
        let bytes = compiled.and_then(|document| typst_pdf::pdf(&document, &options));
        // Keeps what the next document may share with this one, and frees the rest.
        comemo::evict(1);
        bytes
            .map(|bytes| Rendered { bytes, unprintable })
            .map_err(|errors| {
                errors
                    .first()
                    .map_or_else(String::new, |error| world.describe(error))
            })
    }
}

/// Loads what every document needs, so that this can overlap with reading the input.
pub fn warm_up() {
    LazyLock::force(&LIBRARY);
    fonts::for_text([], false);
}

struct OneDocument<'a> {
    templates: &'a Templates,
    fonts: &'static FontStore,
    document: Bytes,
}

impl OneDocument<'_> {
    fn describe(&self, error: &SourceDiagnostic) -> String {
        let source = error
            .span
            .id()
            .and_then(|id| self.templates.sources.get(&id));
        let line = source
            .zip(self.range(error.span))
            .and_then(|(source, range)| {
                Some((source.id(), source.lines().byte_to_line(range.start)?))
            });
        match line {
            Some((id, line)) => format!(
                "{}, line {}: {}",
                id.vpath().get_without_slash(),
                line + 1,
                error.message
            ),
            None => error.message.to_string(),
        }
    }
}

fn not_found(id: FileId) -> FileError {
    FileError::NotFound(id.vpath().get_without_slash().into())
}

impl World for OneDocument<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.book()
    }

    fn main(&self) -> FileId {
        file_id("main.typ").expect("a plain name is a valid path")
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        self.templates
            .sources
            .get(&id)
            .cloned()
            .ok_or_else(|| not_found(id))
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        if Some(id) == file_id("document.json") {
            Ok(self.document.clone())
        } else {
            self.templates
                .files
                .get(&id)
                .cloned()
                .ok_or_else(|| not_found(id))
        }
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.font(index)
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(files: &[(&str, &str)], title: &str) -> Result<Rendered, String> {
        let house = (
            "house.json",
            r#"{"name": null, "logo": null, "letter": false}"#,
        );
        let files = files
            .iter()
            .chain([&house])
            .map(|(name, text)| (name.to_string(), text.as_bytes().to_vec()));
        Templates::new(files).render(
            &Document::new("", title, "", Vec::new()),
            jiff::Timestamp::UNIX_EPOCH,
        )
    }

    #[test]
    fn text_is_never_run_as_markup() {
        assert!(
            render(&[], "#panic(\"run\") $ ]")
                .unwrap()
                .bytes
                .starts_with(b"%PDF")
        );
    }

    #[test]
    fn a_faulty_template_is_named_with_its_line_and_reads_no_file() {
        let error = render(&[("main.typ", "Text\n#read(\"/Cargo.toml\")")], "")
            .err()
            .unwrap();
        assert!(
            error.starts_with("main.typ, line 2: file not found"),
            "{error}"
        );
    }
}
