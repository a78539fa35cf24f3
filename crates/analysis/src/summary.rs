//! What is kept of a test once its reports are written. Courses and the overview read only this,
//! so memory stays flat over a large run, and a later run need not redo an unchanged test.

use exam::{Diagnostic, Figure, Hold, ItemId, Role};
use itertools::Itertools;
use marking::Scripts;
use marking::lines::{Entry, MarkLine};
use results::Counts;
use results::course::Statistics;
use results::overview::ItemRow;
use results::spread::Spread;
use scoring::{JudgedItem, Outcome, PerMethod};
use serde::{Deserialize, Serialize};

use crate::Analysis;
use crate::guessing::HardItem;

/// A test without its students.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub counts: Counts,
    pub marks: Spread,
    pub pass_rate: Figure,
    pub alpha_is_low: bool,
    pub items_judged: bool,
    pub statistics: Statistics,
    pub hardest: Vec<HardItem>,
    pub items: Vec<ItemRow>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Summary {
    /// Whether some of the test's files, such as a returned workbook, could not be read.
    pub fn has_unread_files(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// What a course needs of one student in one test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub entry: Entry,
    /// `None` for an absentee, or a student who could not be scored.
    pub scores: Option<PerMethod<Figure>>,
    /// The points that the dichotomous score is over.
    pub possible: f64,
    /// The outcomes on the test's hardest items.
    pub hardest: Vec<Outcome>,
}

impl Standing {
    /// The scores, unless they may be another student's.
    pub(crate) fn own_scores(&self) -> Option<PerMethod<Figure>> {
        self.scores
            .filter(|_| self.entry.withheld != Some(Hold::DuplicateId))
    }
}

impl Analysis {
    pub fn summary(&self) -> Summary {
        let results = &self.results;
        let row = |item: &results::items::ItemResult| ItemRow {
            id: item.id.clone(),
            topic: item.topic.clone(),
            students: item.students,
            difficulty: item.difficulty,
            omitted: item.omitted,
            item_rest: item.item_rest,
            flags: item.flags.clone(),
        };
        Summary {
            name: results.test.clone(),
            counts: results.counts,
            marks: results.profile.marks,
            pass_rate: results
                .profile
                .pass
                .as_ref()
                .map_or(Figure::NONE, |pass| pass.rate),
            alpha_is_low: results.profile.alpha_is_low,
            items_judged: results.items_judged(),
            statistics: Statistics {
                omitted: results.profile.omitted,
                scores: results.profile.scores.clone(),
                reliability: results.reliability.clone(),
                ckm_landmarks: results
                    .profile
                    .ckm
                    .as_ref()
                    .map(|ckm| [ckm.all_wrong, ckm.all_right]),
                misfit: results
                    .irt
                    .iter()
                    .map(|(&name, model)| (name, model.as_ref().map(|model| model.fit)))
                    .collect(),
                guessing_fits_better: results
                    .irt_summary
                    .as_ref()
                    .and_then(|irt| irt.guessing_fits_better),
                leans_on_priors: results
                    .irt_summary
                    .as_ref()
                    .is_some_and(|irt| irt.leans_on_priors.contains(&true)),
            },
            hardest: self.hardest.clone(),
            items: results.items.iter().map(row).collect(),
            diagnostics: results.diagnostics.clone(),
        }
    }

    /// The lines of the marks file.
    pub fn lines(&self) -> Vec<MarkLine> {
        self.scripts.lines(&self.marks)
    }

    pub fn standings(&self) -> Vec<Standing> {
        let Scripts { test, cohort, .. } = &self.scripts;
        let hardest = self
            .hardest
            .iter()
            .map(|item| JudgedItem::in_force(test, ItemId::new(item.index), 0))
            .collect_vec();
        let items = test.items().iter().zip(&test.responses().answers);
        let counted = items
            .filter(|(item, _)| !matches!(item.role(&item.marking), Role::Dropped | Role::Pretest))
            .collect_vec();
        let mut sat = cohort.students.iter().zip(&self.results.students);
        let standing = |entry: Entry| {
            let Some((&sitting, student)) = sat.next() else {
                return Standing {
                    entry,
                    ..Standing::default()
                };
            };
            let shown = counted
                .iter()
                .filter(|(_, answers)| answers.codes[sitting] != 0);
            Standing {
                entry,
                scores: cohort
                    .is_in_class(sitting)
                    .then(|| PerMethod::from_fn(|method| student.score(method))),
                possible: shown.map(|(item, _)| item.marking.points).sum(),
                hardest: hardest
                    .iter()
                    .map(|item| item.of(sitting).outcome)
                    .collect(),
            }
        };
        self.scripts
            .entries(&self.marks)
            .into_iter()
            .map(standing)
            .collect()
    }
}
