//! Tests the reading against the totals that the file states: by the file's own key and answers,
//! before any correction or adjustment.

use exam::{Award, Hold, ItemId, Key, Role, Sitting, SittingId, Test, Visibility};
use itertools::Itertools;
use scoring::totals::{Formula, Totalled};
use scoring::{JudgedItem, Outcome};

use crate::as_filed::{code_in_file, earned, sums, tolerance};
use crate::class::Class;
use crate::unseen::unseen_credit;
use crate::worth::{plain_worth, worth};

/// What the totals say of the reading as a whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// They agree, but perhaps for a few stray rows.
    Agrees,
    /// They were worked out with another key for this item.
    OtherKey(ItemId),
    /// They do not follow from the answers of these sittings.
    Misread(Vec<SittingId>),
}

pub(crate) struct Proof {
    /// For each sitting, the stated total less the plain sum. Empty if no total is stated.
    gaps: Vec<f64>,
    /// A smaller gap is the file's rounding.
    pub tolerance: f64,
    /// How the file gets from its answers to its totals.
    pub formula: Formula,
    /// How many finished sittings have a total.
    pub tested: usize,
    pub differing: Vec<Differing>,
    pub verdict: Verdict,
}

/// A sitting whose stated total is not explained.
pub(crate) struct Differing {
    pub sitting: SittingId,
    /// What the total would be.
    pub expected: f64,
}

/// The sittings that have a stated total, and what their answers come to.
struct Tested {
    sittings: Vec<SittingId>,
    rows: Vec<Totalled>,
}

impl Tested {
    fn new(class: &Class<'_>, as_exported: &[&JudgedItem<'_>], earned: &[f64]) -> Self {
        let test = class.test;
        // A row that is already in doubt says nothing of the others.
        let can_be_tested = |&sitting: &SittingId| {
            let Sitting {
                stated_total, hold, ..
            } = &test.sittings()[sitting];
            stated_total.is_some()
                && !matches!(
                    hold,
                    Some(Hold::CutShort | Hold::Unreadable | Hold::OverMaximum)
                )
        };
        let sittings = class.cohort.finished().filter(can_be_tested).collect_vec();
        let wrong = sums(test, as_exported, |item, code| {
            let is_wrong = item.role == Role::Analysed
                && !item.is_partial
                && item.judgements[code].outcome == Outcome::Incorrect;
            if is_wrong { item.points() } else { 0.0 }
        });
        let possible = sums(test, as_exported, |item, code| {
            plain_worth(item, code).possible
        });
        let row = |&sitting: &SittingId| Totalled {
            stated: test.sittings()[sitting].stated_total.or_nan(),
            earned: earned[sitting],
            wrong: wrong[sitting],
            possible: possible[sitting],
        };
        Self {
            rows: sittings.iter().map(row).collect(),
            sittings,
        }
    }

    fn iter(&self) -> impl Iterator<Item = (SittingId, &Totalled)> {
        self.sittings.iter().copied().zip(&self.rows)
    }

    /// A platform's totals are plain sums, but for a penalty or for credit that its export does not
    /// show.
    fn fit_export(
        &mut self,
        class: &Class<'_>,
        as_exported: &[&JudgedItem<'_>],
        tolerance: f64,
    ) -> Formula {
        // Moodle's Responses do not show that wrong answers lost points, but its totals do.
        let formula = Formula::fitting(&self.rows, tolerance);
        if (formula.scale - 1.0).abs() < 1e-6
            && formula.penalty > 0.0
            && formula.agreement(&self.rows) >= 0.9
        {
            return formula;
        }
        let unseen = sums(class.test, as_exported, unseen_credit);
        for (row, &sitting) in self.rows.iter_mut().zip(&self.sittings) {
            row.earned += (row.stated - row.earned).clamp(0.0, unseen[sitting].max(0.0));
        }
        Formula::plain(tolerance)
    }

    /// Typed totals may also follow the department's own rule, or have been brought up to date with
    /// the corrections.
    fn fit_typed(
        &mut self,
        class: &Class<'_>,
        as_exported: &[&JudgedItem<'_>],
        tolerance: f64,
    ) -> Formula {
        let formula = Formula::fitting(&self.rows, tolerance);
        if formula.agreement(&self.rows) >= 0.9 {
            return formula;
        }
        for items in [as_exported, &class.items.iter().collect_vec()] {
            let by_rule = sums(class.test, items, |item, code| {
                worth(class.policy, item, code).earned
            });
            let rows = self
                .iter()
                .map(|(sitting, row)| Totalled {
                    earned: by_rule[sitting],
                    ..*row
                })
                .collect_vec();
            let other = Formula::fitting(&rows, tolerance);
            if other.agreement(&rows) >= 0.9 {
                self.rows = rows;
                return other;
            }
        }
        formula
    }
}

impl Proof {
    pub fn new(class: &Class<'_>, as_exported: &[&JudgedItem<'_>]) -> Self {
        let (test, tolerance) = (class.test, tolerance(as_exported));
        if !test
            .sittings()
            .iter()
            .any(|sitting| sitting.stated_total.is_some())
        {
            let formula = Formula::plain(tolerance);
            return Self {
                gaps: Vec::new(),
                tolerance,
                formula,
                tested: 0,
                differing: Vec::new(),
                verdict: Verdict::Agrees,
            };
        }
        let plain = sums(test, as_exported, earned);
        let gap = |(sitting, sum): (&Sitting, &f64)| {
            sitting
                .stated_total
                .get()
                .map_or(0.0, |stated| stated - sum)
        };
        let mut tested = Tested::new(class, as_exported, &plain);
        let formula = if test.provenance.totals_stand {
            tested.fit_export(class, as_exported, tolerance)
        } else {
            tested.fit_typed(class, as_exported, tolerance)
        };
        let unexplained = tested.iter().filter(|(_, row)| !formula.explains(row));
        let differing = unexplained
            .map(|(sitting, row)| Differing {
                sitting,
                expected: row.stated - formula.gap(row),
            })
            .collect_vec();
        Self {
            gaps: test.sittings().iter().zip(&plain).map(gap).collect(),
            tolerance,
            formula,
            tested: tested.rows.len(),
            verdict: verdict(class, as_exported, &tested, formula, &differing),
            differing,
        }
    }

    /// The stated total less the plain sum.
    pub fn gap(&self, sitting: SittingId) -> f64 {
        self.gaps.get(sitting.index()).copied().unwrap_or(0.0)
    }

    pub fn has_gap(&self, sitting: SittingId) -> bool {
        self.gap(sitting).abs() > self.tolerance
    }

    /// What a platform's total holds beyond its items, and keeps through corrections. Credit that
    /// could not be seen goes when its item is dropped or given other points, so it is `None` if it
    /// is not known whose it was.
    pub fn lasting_gap(&self, class: &Class<'_>, sitting: SittingId) -> Option<f64> {
        if !self.has_gap(sitting) {
            return Some(self.gap(sitting));
        }
        let (mut is_touched, mut is_kept) = (false, false);
        for item in class
            .items
            .iter()
            .filter(|item| item.item.visibility != Visibility::Whole)
        {
            let in_file =
                &item.responses()[usize::from(code_in_file(class.test, item.id, sitting))];
            let judged = scoring::judge(item.item, &item.item.original, in_file);
            if in_file.award.is_some()
                || matches!(judged.outcome, Outcome::Correct | Outcome::NotShown)
            {
                continue;
            }
            let is_replaced = matches!(item.role, Role::Dropped | Role::Everyone)
                || matches!(item.response(sitting).award, Some(Award::Adjusted { .. }));
            is_touched |=
                is_replaced || item.item.is_corrected() || item.response(sitting) != in_file;
            is_kept |= !is_replaced;
        }
        match (is_touched, is_kept) {
            (false, _) => Some(self.gap(sitting)),
            (true, false) => Some(0.0),
            (true, true) => None,
        }
    }
}

fn verdict(
    class: &Class<'_>,
    items: &[&JudgedItem<'_>],
    tested: &Tested,
    formula: Formula,
    differing: &[Differing],
) -> Verdict {
    if differing.is_empty() {
        return Verdict::Agrees;
    }
    let (test, count, rows) = (class.test, differing.len(), tested.rows.len());
    let mut differs = vec![false; test.sittings().len()];
    for row in differing {
        differs[row.sitting] = true;
    }
    let in_misread_group = in_misread_groups(class, tested, &differs);
    let are_strays = count <= (rows / 10).max(2) && count * 2 < rows && in_misread_group.is_empty();
    if are_strays {
        return Verdict::Agrees;
    }
    if !test.provenance.totals_stand
        && let Some(item) = item_with_another_key(test, items, tested, formula)
    {
        return Verdict::OtherKey(item);
    }
    Verdict::Misread(if count * 2 > rows {
        class.cohort.finished().collect()
    } else {
        test.sitting_ids()
            .filter(|&sitting| differs[sitting])
            .chain(in_misread_group)
            .unique()
            .collect()
    })
}

/// The sittings of each group or version in which two thirds of the totals differ.
fn in_misread_groups(class: &Class<'_>, tested: &Tested, differs: &[bool]) -> Vec<SittingId> {
    let test = class.test;
    let version = |sitting: &Sitting| {
        sitting
            .version
            .map_or(0, |version| version.saturating_add(1))
    };
    let versions = test.sittings().iter().map(version).collect_vec();
    let attributes = test
        .responses()
        .attributes
        .iter()
        .filter(|attribute| !attribute.is_result && attribute.values.len() <= 30);
    let is_misread = |members: &[SittingId]| {
        members.iter().filter(|&&sitting| differs[sitting]).count() * 3
            >= (members.len() * 2).max(9)
    };
    let mut found = Vec::new();
    for group_of in attributes
        .map(|attribute| &attribute.codes)
        .chain([&versions])
    {
        let groups = tested
            .sittings
            .iter()
            .copied()
            .into_group_map_by(|&sitting| group_of[sitting]);
        let misread = groups
            .into_iter()
            .filter(|(_, members)| is_misread(members))
            .map(|(group, _)| group)
            .collect_vec();
        found.extend(
            class
                .cohort
                .finished()
                .filter(|&sitting| misread.contains(&group_of[sitting])),
        );
    }
    found
}

/// The item, if there is one, for which crediting some other answers would give every total.
fn item_with_another_key(
    test: &Test,
    items: &[&JudgedItem<'_>],
    tested: &Tested,
    formula: Formula,
) -> Option<ItemId> {
    let rows = tested.rows.len();
    let explains = |item: &JudgedItem<'_>, formula: Formula| {
        let by_response = tested
            .iter()
            .map(|(sitting, row)| (code_in_file(test, item.id, sitting), row))
            .into_group_map();
        let (mut explained, mut credited) = (0, 0);
        for (&code, totals) in &by_response {
            let agreeing = |credit: f64| {
                let regraded = |row: &Totalled| Totalled {
                    earned: row.earned - earned(item, code.into()) + credit * item.points(),
                    ..*row
                };
                totals
                    .iter()
                    .filter(|row| formula.explains(&regraded(row)))
                    .count()
            };
            let (as_wrong, as_right) = (agreeing(0.0), agreeing(1.0));
            explained += as_wrong.max(as_right);
            credited += usize::from(as_right > as_wrong);
        }
        // With no answer credited the item would be no item, which is a misreading and not a key.
        rows >= by_response.len() + 2
            && explained + rows / 30 >= rows
            && credited > 0
            && (credited <= 2 || credited + 1 >= by_response.len())
    };
    let possible = tested
        .rows
        .iter()
        .map(|row| row.possible)
        .fold(0.0, f64::max);
    let as_percentage = Formula {
        scale: 100.0 / possible,
        penalty: 0.0,
        tolerance: 0.51,
    };
    let mut keyed = items
        .iter()
        .filter(|item| item.role == Role::Analysed && item.marking.key != Key::Unknown);
    keyed
        .find(|item| explains(item, formula) || explains(item, as_percentage))
        .map(|item| item.id)
}
