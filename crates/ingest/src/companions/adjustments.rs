//! Changes to single answers, from a table beside the test. The answer file stays untouched.

use crate::cell::notation::EXCUSED;
use exam::{
    Adjustment, Answer, Diagnostic, ItemId, Key, Person, Printing, Replaced, Sitting, SittingId,
    Status, StudentKey, Test, Text,
};
use itertools::Itertools;
use wording::detail;
use wording::problem::CompanionProblem;

use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, slug};
use crate::draft::Draft;
use crate::draft::item::Entry;
use crate::draft::item_names::ItemNames;
use crate::file::headed_table::{HeadedTable, Heading};
use crate::grid::table::Table;
use crate::people;

fn headings() -> [Heading; 6] {
    [
        (
            "student",
            "student studentid studentno studentnumber id username email name",
        ),
        ("item", Concept::Item.spellings()),
        ("answer", Concept::Answer.spellings()),
        ("points", Concept::Points.spellings()),
        ("reason", Concept::Reason.spellings()),
        ("row", "row"),
    ]
}

pub(crate) struct Adjustments(HeadedTable);

impl Adjustments {
    pub fn read(table: Table) -> Result<Self, Diagnostic> {
        let complete = |columns: &[&str]| {
            columns.contains(&"student")
                && columns.contains(&"item")
                && (columns.contains(&"answer") || columns.contains(&"points"))
        };
        let headed = HeadedTable::find(table, &headings(), complete);
        headed
            .map(Self)
            .map_err(|table| table.place.has(CompanionProblem::AdjustmentsUnheaded))
    }

    /// Whether a table has these headings and no others, and a row or two for each student. A long
    /// table has more.
    pub fn are_in(table: &Table) -> bool {
        const MOST_ROWS: usize = 1000;
        let is_named_so = table
            .place
            .sheet
            .as_deref()
            .is_some_and(|sheet| slug(sheet) == "adjustments");
        let is_small =
            table.width() <= headings().len() && (2..MOST_ROWS).contains(&table.height());
        let Some(Ok(Self(headed))) = is_small.then(|| Self::read(table.clone())) else {
            return false;
        };
        let distinct = |name: &str| {
            headed
                .rows()
                .map(|row| headed.text(row, name))
                .unique()
                .count()
        };
        let (students, items, rows) =
            (distinct("student"), distinct("item"), headed.rows().count());
        let has_every_answer = students > 1 && items > 1 && rows >= students * items;
        let gives_points = headed.column("answer").is_none() && !has_every_answer;
        is_named_so || rows <= students * 2 && (headed.column("reason").is_some() || gives_points)
    }

    fn rows(&self, of_versions: bool) -> impl Iterator<Item = usize> {
        self.0.rows().filter(move |&row| {
            Concept::Version.has(&slug(self.0.text(row, "item"))) == of_versions
        })
    }

    fn sitting(&self, sittings: &[Sitting], row: usize) -> Result<usize, Diagnostic> {
        let (headed, place) = (&self.0, self.0.place(row, "student"));
        let id = people::id(&headed.table, row, headed.column("student").unwrap_or(0))?;
        let source_row: Option<u32> = headed.text(row, "row").parse().ok();
        let wanted = StudentKey::of(&id);
        let is_wanted = |known: &exam::Text| !known.is_empty() && StudentKey::of(known) == wanted;
        let is_named = |sitting: &exam::Sitting| {
            let email = sitting.contact.as_ref().map(|contact| &contact.email);
            [&sitting.id, sitting.platform_id()]
                .into_iter()
                .chain(email)
                .any(is_wanted)
        };
        // One student's name might be another's ID, so it is tried last.
        let is_known = sittings.iter().any(is_named);
        let is_named = |sitting: &exam::Sitting| {
            if is_known {
                is_named(sitting)
            } else {
                is_wanted(&sitting.name)
            }
        };
        let found = sittings.iter().positions(|sitting| {
            is_named(sitting)
                && sitting.status != Status::Unfinished
                && source_row.is_none_or(|row| row == sitting.row + 1)
        });
        found.exactly_one().map_err(|mut found| match found.next() {
            None => place
                .has(CompanionProblem::AdjustedStudentUnknown)
                .found(&id),
            Some(_) => place
                .has(CompanionProblem::AdjustedStudentRepeated)
                .found(&id),
        })
    }

    fn record(
        &self,
        row: usize,
        sitting: usize,
        item: &str,
        before: &str,
        after: String,
    ) -> Adjustment {
        let reason = self.0.text(row, "reason").into();
        Adjustment {
            sitting: SittingId::new(sitting),
            item: item.into(),
            replaced: None,
            before: before.into(),
            after,
            reason,
            place: self.0.place(row, "item"),
        }
    }

    /// Versions come first, as they decide which item an answer belongs to.
    pub fn apply_versions(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        for row in self.rows(true) {
            let (sitting, label) = (
                self.sitting(&draft.responses.sittings, row)?,
                self.0.text(row, "answer"),
            );
            let before = draft.responses.sittings[sitting]
                .version
                .map_or(String::new(), |version| {
                    draft.paper.versions[usize::from(version)].clone()
                });
            draft.responses.sittings[sitting].version = draft.version(label)?;
            // An export's points came from the key of the version that it believed in.
            if words::version_label(label) != before {
                draft.responses.sittings[sitting].stated_total = exam::Figure::NONE;
                for item in &mut draft.items {
                    let entry = Entry {
                        points: None.into(),
                        ..item.entries[usize::from(item.codes[sitting])].clone()
                    };
                    item.set(sitting, entry)?;
                }
            }
            draft.responses.adjustments.push(self.record(
                row,
                sitting,
                "version",
                &before,
                label.into(),
            ));
        }
        Ok(())
    }

    /// The student needs no row of answers.
    fn excuse_from_test(&self, draft: &mut Draft, row: usize) -> Result<(), Diagnostic> {
        let responses = &mut draft.responses;
        match self.sitting(&responses.sittings, row) {
            Ok(sitting) => {
                responses.sittings[sitting].status = Status::Excused;
                responses.adjustments.push(self.record(
                    row,
                    sitting,
                    self.0.text(row, "item"),
                    "",
                    EXCUSED.into(),
                ));
            }
            Err(problem)
                if problem.kind()
                    == Into::<&str>::into(CompanionProblem::AdjustedStudentUnknown) =>
            {
                let id = people::id(&self.0.table, row, self.0.column("student").unwrap_or(0))?;
                let is_them = |person: &Person| {
                    [&person.id, &person.name]
                        .iter()
                        .any(|known| StudentKey::of(known) == StudentKey::of(&id))
                };
                let on_roster = responses
                    .missing
                    .iter()
                    .position(is_them)
                    .map(|at| responses.missing.remove(at));
                responses.excused.push(on_roster.unwrap_or(Person {
                    id,
                    name: Text::default(),
                }));
            }
            Err(problem) => return Err(problem),
        }
        Ok(())
    }

    pub fn apply_answers(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let names = ItemNames::of_items(&draft.items, !draft.is_pooled);
        for row in self.rows(false) {
            let is_excusal = self.0.text(row, "answer").eq_ignore_ascii_case(EXCUSED)
                && self.0.text(row, "points").is_empty();
            if is_excusal && Key::special(self.0.text(row, "item")) == Some(Key::Everyone) {
                self.excuse_from_test(draft, row)?;
                continue;
            }
            let (headed, sitting) = (&self.0, self.sitting(&draft.responses.sittings, row)?);
            let refuse = |column: &str, problem: CompanionProblem| {
                headed
                    .place(row, column)
                    .has(problem)
                    .found(headed.text(row, column))
            };
            let name = headed.text(row, "item");
            let found = at_position(draft, sitting, name)
                .or_else(|| names.find(name))
                .filter(|&index| draft.items[index].has(sitting));
            let index =
                found.ok_or_else(|| refuse("item", CompanionProblem::AdjustedItemUnknown))?;
            let is_the_same = |earlier: &Adjustment| {
                earlier.sitting.index() == sitting
                    && earlier
                        .replaced
                        .is_some_and(|replaced| replaced.item.index() == index)
            };
            if draft.responses.adjustments.iter().any(is_the_same) {
                return Err(refuse("item", CompanionProblem::AdjustedTwice));
            }
            let item = &mut draft.items[index];
            let code = item.codes[sitting];
            let old = item.entries[usize::from(code)].clone();
            let (entry, after) = match (headed.text(row, "answer"), headed.text(row, "points")) {
                _ if is_excusal => (None, EXCUSED.to_owned()),
                (answer, "") if !answer.is_empty() => (
                    Some(Entry {
                        text: if answer == "-" { "" } else { answer }.into(),
                        points: None.into(),
                        ..old.clone()
                    }),
                    answer.to_owned(),
                ),
                ("", points) if !points.is_empty() => {
                    // "+1" means one more, and would be taken for one in all.
                    let points = words::number(points)
                        .filter(|_| !points.starts_with('+'))
                        .ok_or_else(|| refuse("points", CompanionProblem::AdjustedPointsInvalid))?;
                    (
                        Some(Entry {
                            points: Some(points).into(),
                            ..old.clone()
                        }),
                        detail::points(points),
                    )
                }
                _ => {
                    return Err(refuse("item", CompanionProblem::AdjustmentUnclear));
                }
            };
            match entry {
                Some(entry) => item.set(
                    sitting,
                    Entry {
                        adjusted: true,
                        ..entry
                    },
                )?,
                None => item.codes[sitting] = 0,
            }
            let adjustment = self.record(row, sitting, &item.id, &old.text, after);
            draft.responses.adjustments.push(Adjustment {
                replaced: Some(Replaced {
                    item: ItemId::new(index),
                    code,
                }),
                ..adjustment
            });
        }
        Ok(())
    }
}

/// Where the versions order the items differently, a bare number is a place on the student's paper.
fn at_position(draft: &Draft, sitting: usize, name: &str) -> Option<usize> {
    let position: usize = name
        .parse()
        .ok()
        .filter(|_| draft.items.iter().all(|item| item.id != name))?;
    let version = &draft.paper.versions[usize::from(draft.responses.sittings[sitting].version?)];
    let stands_there =
        |printing: &Printing| printing.version == *version && printing.position == position;
    draft
        .items
        .iter()
        .position(|item| item.printings.iter().any(stands_there))
}

/// Refuses adjustments that the items, once understood, cannot take.
pub(crate) fn check(test: &Test) -> Result<(), Diagnostic> {
    for adjustment in &test.responses().adjustments {
        let Some(replaced) = adjustment.replaced else {
            continue;
        };
        let (item, place) = (&test.items()[replaced.item], &adjustment.place);
        let response = test.answers(replaced.item).of(adjustment.sitting);
        let problem = match (response.award, &response.answer) {
            (Some(exam::Award::Adjusted { points }), _)
                if points.abs() > item.marking.points && item.marking.points > 0.0 =>
            {
                CompanionProblem::AdjustedAboveMaximum {
                    item: item.id.clone(),
                }
            }
            (None, Answer::NoOption) => CompanionProblem::AdjustedToNoOption {
                item: item.id.clone(),
            },
            (None, answer)
                if item.marking.key == Key::Unknown
                    && !matches!(answer, Answer::Omitted | Answer::NotShown) =>
            {
                CompanionProblem::AdjustedWithoutKey {
                    item: item.id.clone(),
                }
            }
            _ => continue,
        };
        return Err(place.has(problem).found(&adjustment.after));
    }
    Ok(())
}
