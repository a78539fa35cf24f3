//! One report in its three formats.

use std::io::Write;

use exam::{Diagnostic, Place};
use report::{Document, Sheet};
use serde::Serialize;
use tracing::debug_span;
use wording::detail;
use wording::problem::OutputProblem;
use workbook::{self, Properties};

use super::format::OutputFormat;
use super::house_style::HouseStyle;
use super::store::{self, Shelf, Staged};
use crate::{Event, Observer, pool};

/// The time that outputs are stamped with: now, unless `SOURCE_DATE_EPOCH` fixes it.
pub fn time() -> Result<jiff::ZonedDateTime, Diagnostic> {
    let Some(text) = std::env::var("SOURCE_DATE_EPOCH")
        .ok()
        .filter(|text| !text.is_empty())
    else {
        return Ok(jiff::ZonedDateTime::now());
    };
    let time = text
        .parse()
        .ok()
        .filter(|&seconds| seconds >= 0)
        .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::UTC))
        .ok_or_else(|| Place::file("SOURCE_DATE_EPOCH").has(OutputProblem::InvalidEpoch))
}

/// `path` is for messages.
pub fn typeset(
    document: &Document,
    house_style: &HouseStyle,
    time: jiff::Timestamp,
    path: &str,
    observer: Observer<'_>,
) -> Result<Vec<u8>, Diagnostic> {
    // What spoils one feedback page spoils them all, and is said once.
    let failed = |error: String| {
        Place::file(store::feedback_folder(path).unwrap_or(path))
            .has(OutputProblem::NotTypeset)
            .with_detail(detail::typesetter_says(&error))
    };
    let templates = house_style.templates.as_ref().map_err(Diagnostic::clone)?;
    let rendered = templates.render(document, time).map_err(failed)?;
    if !rendered.unprintable.is_empty() {
        let characters: String = rendered.unprintable.iter().take(8).collect();
        observer(Event::Problems(&[store::place_of(path)
            .has(OutputProblem::MissingGlyphs)
            .found(&characters)]));
    }
    Ok(rendered.bytes)
}

/// How to make each format. Only those that are needed are called.
pub struct Report<'a, D, S, J> {
    /// In the output folder, without the ending.
    pub path: &'a str,
    pub document: D,
    pub sheets: S,
    pub json: &'a J,
}

pub struct Publisher<'a> {
    pub shelf: Shelf<'a>,
    pub time: jiff::Timestamp,
    /// How many threads one report may use.
    pub threads: usize,
    pub observer: Observer<'a>,
}

impl Publisher<'_> {
    /// A file or a failure for each of the formats.
    pub fn stage<'s, D, S, J>(
        &self,
        report: &Report<'_, D, S, J>,
        formats: &[OutputFormat],
        house_style: &HouseStyle,
    ) -> Vec<Result<Staged, Diagnostic>>
    where
        D: Fn() -> Document + Sync,
        S: Fn() -> Vec<Sheet<'s>> + Sync,
        J: Serialize + Sync,
    {
        let stage = |format: OutputFormat| {
            let _span = debug_span!("write", format = format.extension()).entered();
            let path = format!("{}.{}", report.path, format.extension());
            match format {
                OutputFormat::Pdf => self.shelf.stage_bytes(
                    path.clone(),
                    &typeset(
                        &(report.document)(),
                        house_style,
                        self.time,
                        &path,
                        self.observer,
                    )?,
                ),
                OutputFormat::Xlsx => {
                    let properties = Properties {
                        title: report.path.into(),
                        time: self.time,
                        letter_paper: house_style.letter_paper,
                    };
                    self.shelf.stage(path, |out| {
                        workbook::write(&(report.sheets)(), &properties, out)
                    })
                }
                OutputFormat::Json => self.shelf.stage(path, |mut out| {
                    serde_json::to_writer(&mut out, report.json)
                        .map_err(std::io::Error::from)
                        .and_then(|()| out.write_all(b"\n"))
                        .and_then(|()| out.flush())
                }),
            }
        };
        let stage = |&format: &OutputFormat| pool::guarded(report.path, || stage(format));
        if self.threads > 1 {
            pool::map(self.threads, formats, stage)
        } else {
            formats.iter().map(stage).collect()
        }
    }
}
