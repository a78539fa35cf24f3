//! The marks as a gradebook and a course take them.

use exam::{Diagnostic, Figure, Hold, SittingId, Status, StudentKey, Text};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{Mark, Scripts};

/// A line of the marks file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkLine {
    pub id: Text,
    /// What the platform calls the student, if not `id`.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub platform_id: Text,
    pub mark: Figure,
    #[serde(default)]
    pub out_of: Figure,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Box<str>>,
}

impl MarkLine {
    /// The identifier in the marks file.
    pub fn uploaded_id(&self) -> &str {
        if self.platform_id.is_empty() {
            &self.id
        } else {
            &self.platform_id
        }
    }
}

/// What a course mark needs of one student in one test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: Text,
    pub platform_id: Text,
    pub name: Text,
    pub mark: Figure,
    pub out_of: Figure,
    pub withheld: Option<Hold>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_excused: bool,
}

impl Scripts {
    /// Everyone who has an ID, once each, given the cohort's `marks`. An absence and a withheld
    /// mark are both blank.
    pub fn lines(&self, marks: &[Mark]) -> Vec<MarkLine> {
        let (test, cohort) = (&self.test, &self.cohort);
        let sat = cohort.students.iter().zip(marks.iter().map(Some));
        let others = cohort
            .unscored
            .iter()
            .chain(&cohort.absent)
            .map(|student| (student, None));
        let (mut lines, mut duplicates) = (Vec::with_capacity(marks.len()), FxHashSet::default());
        for (&student, mark) in sat.chain(others) {
            let sitting = &test.sittings()[student];
            let is_repeat = sitting.hold == Some(Hold::DuplicateId)
                && !duplicates.insert(StudentKey::of(&sitting.id));
            if sitting.id.is_empty() || is_repeat {
                continue;
            }
            lines.push(MarkLine {
                id: sitting.id.clone(),
                platform_id: Some(sitting.platform_id())
                    .filter(|id| **id != sitting.id)
                    .cloned()
                    .unwrap_or_default(),
                mark: mark.and_then(Mark::of_record).into(),
                out_of: mark.map(|mark| mark.out_of).into(),
                passed: mark.and_then(Mark::passed),
                grade: mark
                    .and_then(|mark| mark.grade(&self.policy.scale))
                    .map(Box::from),
            });
        }
        // The roster's IDs would be a second kind in a file of the platform's.
        let missing: Vec<_> = test
            .responses()
            .missing
            .iter()
            .chain(&test.responses().excused)
            .collect();
        if !missing.is_empty()
            && test
                .sittings()
                .iter()
                .all(|sitting| *sitting.platform_id() == sitting.id)
        {
            lines.extend(missing.iter().map(|person| MarkLine {
                id: person.id.clone(),
                ..MarkLine::default()
            }));
        }
        lines
    }

    /// The cohort's students in order, and then everyone who has no mark.
    pub fn entries(&self, marks: &[Mark]) -> Vec<Entry> {
        let (test, cohort) = (&self.test, &self.cohort);
        let person = |student: SittingId| {
            let sitting = &test.sittings()[student];
            Entry {
                id: sitting.id.clone(),
                platform_id: sitting.platform_id().clone(),
                name: sitting.name.clone(),
                is_excused: sitting.status == Status::Excused,
                ..Entry::default()
            }
        };
        let sat = cohort
            .students
            .iter()
            .zip(marks)
            .map(|(&student, mark)| Entry {
                mark: mark.of_record().into(),
                out_of: mark.out_of.into(),
                withheld: mark.hold,
                ..person(student)
            });
        let unscored = cohort.unscored.iter().map(|&student| Entry {
            withheld: test.sittings()[student].hold,
            ..person(student)
        });
        // A file that stops within its last row may have lost that student's answers, or part of
        // their ID.
        let is_cut =
            |hold: &Hold| *hold == Hold::CutShort && test.provenance.unterminated_row.is_some();
        let absent = cohort.absent.iter().map(|&student| Entry {
            withheld: test.sittings()[student].hold.filter(is_cut),
            ..person(student)
        });
        // A student who seems to be missing may have returned the workbook that could not be read.
        let has_unread_files =
            cohort.size == 0 || test.provenance.diagnostics.iter().any(Diagnostic::is_error);
        let missing = test.responses().missing.iter().map(|person| Entry {
            id: person.id.clone(),
            platform_id: person.id.clone(),
            name: person.name.clone(),
            withheld: has_unread_files.then_some(Hold::Unreadable),
            ..Entry::default()
        });
        let excused = test.responses().excused.iter().map(|person| Entry {
            id: person.id.clone(),
            platform_id: person.id.clone(),
            name: person.name.clone(),
            is_excused: true,
            ..Entry::default()
        });
        sat.chain(unscored)
            .chain(absent)
            .chain(missing)
            .chain(excused)
            .collect()
    }
}
