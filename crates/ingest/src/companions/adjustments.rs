//! Changes to single answers, from a table beside the test. The answer file stays untouched.

use exam::{
    Adjustment, Answer, Diagnostic, ItemId, Key, Replaced, Sitting, SittingId, Status, StudentKey,
    Test,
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

    pub fn apply_answers(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let names = ItemNames::of_items(&draft.items, !draft.is_pooled);
        for row in self.rows(false) {
            let (headed, sitting) = (&self.0, self.sitting(&draft.responses.sittings, row)?);
            let refuse = |column: &str, problem: CompanionProblem| {
                headed
                    .place(row, column)
                    .has(problem)
                    .found(headed.text(row, column))
            };
            let found = names
                .find(headed.text(row, "item"))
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
                (answer, "") if !answer.is_empty() => (
                    Entry {
                        text: if answer == "-" { "" } else { answer }.into(),
                        points: None.into(),
                        ..old.clone()
                    },
                    answer.to_owned(),
                ),
                ("", points) if !points.is_empty() => {
                    let points = words::number(points)
                        .ok_or_else(|| refuse("points", CompanionProblem::AdjustedPointsInvalid))?;
                    (
                        Entry {
                            points: Some(points).into(),
                            ..old.clone()
                        },
                        detail::points(points),
                    )
                }
                _ => {
                    return Err(refuse("item", CompanionProblem::AdjustmentUnclear));
                }
            };
            item.set(
                sitting,
                Entry {
                    adjusted: true,
                    ..entry
                },
            )?;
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
            (None, answer) if item.marking.key == Key::Unknown && *answer != Answer::Omitted => {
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
