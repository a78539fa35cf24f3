//! What every job of a run shares.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use exam::{Diagnostic, Private, Severity};
use itertools::Itertools;

use super::closure::Limits;
use super::outputs::{Basis, Outputs};
use super::record::FileRecord;
use crate::disk::names;
use crate::input::discover::{Plan, Unit};
use crate::output::format::OutputFormat;
use crate::output::house_style::{HouseStyle, HouseStyles};
use crate::output::publish::{Publisher, Report};
use crate::output::store::Store;
use crate::{Event, Observer, RunOptions, Stage, pool};

pub struct Run<'a> {
    pub options: &'a RunOptions,
    pub observer: Observer<'a>,
    pub formats: Vec<OutputFormat>,
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub house_styles: HouseStyles,
    pub time: jiff::Timestamp,
    pub threads: usize,
    pub told: Mutex<Told>,
    /// As the last run left them.
    pub limits: Limits,
    /// The records of earlier runs, by which a test is known again under another name.
    pub earlier: Vec<FileRecord>,
    /// If the records were lost, the tests and courses that had a marks file when the run began.
    pub unrecorded: Vec<String>,
}

/// What has been told. One faulty logo is one problem, however many reports it spoils.
#[derive(Default)]
pub(crate) struct Told {
    messages: HashSet<Private>,
    pub worst: Option<Severity>,
}

impl Run<'_> {
    /// Writes a report in each format that can be written. It may use the threads that the other
    /// `jobs` leave idle.
    pub fn publish<'s, D, S, J>(
        &self,
        report: &Report<'_, D, S, J>,
        formats: &[OutputFormat],
        house_style: &HouseStyle,
        outputs: &mut Outputs,
        jobs: usize,
    ) where
        D: Fn() -> report::Document + Sync,
        S: Fn() -> Vec<report::Sheet<'s>> + Sync,
        J: serde::Serialize + Sync,
    {
        let publisher = Publisher {
            shelf: outputs.shelf(self.store),
            time: self.time,
            threads: self.threads / jobs.max(1),
            observer: self.observer,
        };
        for (&format, staged) in formats
            .iter()
            .zip(publisher.stage(report, formats, house_style))
        {
            outputs.commit_report(self.store, format, staged);
        }
    }

    /// Tells of what a person needs to see. Unless warnings are repeated, each is given once, when
    /// it is new.
    pub fn tell<'d>(&self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>, is_new: bool) {
        let least = if is_new || self.options.repeats_warnings {
            Severity::Warning
        } else {
            Severity::Error
        };
        self.announce(
            diagnostics
                .into_iter()
                .filter(|diagnostic| diagnostic.severity() <= least)
                .cloned(),
        );
    }

    /// Tells of these, and whatever the store has done to the user's files.
    pub fn announce(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let all = self.store.take_notices().into_iter().chain(diagnostics);
        let new = all
            .filter(|diagnostic| told.messages.insert(diagnostic.in_full()))
            .collect_vec();
        told.worst = new.iter().map(Diagnostic::severity).chain(told.worst).min();
        if !new.is_empty() {
            (self.observer)(Event::Problems(&new));
        }
    }

    pub fn stage<T: Sync, R: Send>(
        &self,
        stage: Stage,
        jobs: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        (self.observer)(Event::Started {
            stage,
            jobs: jobs.len(),
        });
        pool::map(self.threads, jobs, |job| {
            let result = work(job);
            (self.observer)(Event::JobEnded);
            result
        })
    }

    /// What still stands of what a job made last time.
    pub fn resume(&self, earlier: Option<Outputs>, subject: &str, basis: Basis) -> Outputs {
        let are_readers_new = self.limits.are_new(subject, basis.readers);
        let mut outputs = Outputs::resuming(earlier, basis, are_readers_new);
        if self.options.force {
            outputs.redo(&self.formats);
        }
        outputs
    }
}

/// The path of a unit's outputs, without an ending or a sheet's name.
pub fn subject(run: &Run<'_>, unit: &Unit) -> String {
    names::join(&run.plan.folders[unit.folder].output, &unit.output_name)
}

/// Whether the unit has others beside it, so that a course report will want its students.
pub(crate) fn has_neighbours(run: &Run<'_>, unit: &Unit) -> bool {
    run.plan.folders[unit.folder].units > 1
}

pub fn course_name(run: &Run<'_>, folder: &str) -> String {
    if folder.is_empty() {
        run.plan
            .root
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    } else {
        folder.into()
    }
}
