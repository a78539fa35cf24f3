//! Tests the reading against the totals that the file states: by the file's own key and answers,
//! before any correction or adjustment.

use exam::{Award, Code, Role, Test, Visibility};
use itertools::Itertools;
use scoring::Outcome;
use scoring::totals::{Formula, ROUNDING, Totalled};

use super::worth::{plain_worth, worth};
use crate::class::Class;
use crate::cohort::Cohort;
use crate::judged::{Judged, accumulate};

/// What the totals say of the reading as a whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// They agree, but perhaps for a few stray rows.
    Agrees,
    /// They were worked out with another key for the item with this index.
    OtherKey(usize),
    /// They do not follow from the answers of these sittings.
    Misread(Vec<usize>),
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
    /// Those whose total is not explained, each with what it would be.
    pub differing: Vec<(usize, f64)>,
    pub verdict: Verdict,
}

/// The code that a sitting had for an item before any adjustment.
fn code_in_file(test: &Test, item: usize, sitting: usize) -> Code {
    let replaced = test
        .adjustments
        .iter()
        .filter(|adjustment| adjustment.sitting == sitting)
        .filter_map(|adjustment| adjustment.replaced);
    replaced.filter(|&(index, _)| index == item).map(|(_, code)| code).next().unwrap_or(test.items[item].codes[sitting])
}

/// Each sitting's sum of a value of its responses, as the file had them.
fn sums(test: &Test, items: &[&Judged<'_>], value: impl Fn(&Judged<'_>, usize) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; test.sittings.len()];
    for item in items {
        accumulate(&mut sums, item.codes(), &(0..item.judgements.len()).map(|code| value(item, code)).collect_vec());
    }
    for adjustment in &test.adjustments {
        let Some((index, code)) = adjustment.replaced else { continue };
        let item = items[index];
        sums[adjustment.sitting] += value(item, code.into()) - value(item, item.codes()[adjustment.sitting].into());
    }
    sums
}

fn earned(item: &Judged<'_>, code: usize) -> f64 {
    plain_worth(item, code).earned
}

/// The most that the platform may have given for a response beyond what can be seen.
pub(super) fn unseen_credit(item: &Judged<'_>, code: usize) -> f64 {
    let response = &item.item.responses[code];
    let is_unseen = match item.item.visibility {
        Visibility::Whole => false,
        Visibility::Doubtful => item.judgements[code].outcome == Outcome::Incorrect,
        Visibility::Hidden => true,
    };
    let worth = plain_worth(item, code);
    if is_unseen && response.award.is_none() { worth.possible - worth.earned } else { 0.0 }
}

fn tolerance(items: &[&Judged<'_>]) -> f64 {
    let smallest = items.iter().map(|item| item.points()).filter(|&points| points > 0.0).fold(f64::INFINITY, f64::min);
    // Each item and the total may have been rounded.
    (ROUNDING * (items.len() + 1) as f64).min(0.4 * smallest)
}

/// The short answers for which the totals show credit that the key does not, as a tolerance gives.
pub(crate) fn items_with_unseen_credit(test: &Test) -> Vec<usize> {
    let suspects = test
        .items
        .iter()
        .positions(|item| item.visibility == Visibility::Doubtful && item.kind == exam::Kind::Text)
        .collect_vec();
    if suspects.is_empty() {
        return suspects;
    }
    let judged = test
        .items
        .iter()
        .enumerate()
        .map(|(index, item)| Judged::new(test, index, item.original.clone(), 0))
        .collect_vec();
    let items = judged.iter().collect_vec();
    let (sums, tolerance) = (sums(test, &items, earned), tolerance(&items));
    let has_more = test
        .sittings
        .iter()
        .zip(sums)
        .positions(|(sitting, sum)| sitting.stated_total.or_nan() > sum + tolerance)
        .collect_vec();
    let is_implicated = |&item: &usize| {
        has_more.iter().any(|&sitting| unseen_credit(items[item], code_in_file(test, item, sitting).into()) > 0.0)
    };
    suspects.into_iter().filter(is_implicated).collect()
}

impl Proof {
    pub fn new(class: &Class<'_>, cohort: &Cohort, as_exported: &[&Judged<'_>]) -> Self {
        let (test, tolerance) = (class.test, tolerance(as_exported));
        let mut proof = Self {
            gaps: Vec::new(),
            tolerance,
            formula: Formula::plain(tolerance),
            tested: 0,
            differing: Vec::new(),
            verdict: Verdict::Agrees,
        };
        let stated = |sitting: usize| test.sittings[sitting].stated_total;
        if !(0..test.sittings.len()).any(|sitting| stated(sitting).is_some()) {
            return proof;
        }
        let plain = sums(test, as_exported, earned);
        proof.gaps = plain
            .iter()
            .enumerate()
            .map(|(sitting, sum)| stated(sitting).get().map_or(0.0, |stated| stated - sum))
            .collect();
        // A row that is already in doubt says nothing of the others.
        let is_sound = |sitting: usize| {
            !matches!(
                test.sittings[sitting].hold,
                Some(exam::Hold::CutShort | exam::Hold::Unreadable | exam::Hold::OverMaximum)
            )
        };
        let tested = cohort.finished().filter(|&sitting| stated(sitting).is_some() && is_sound(sitting)).collect_vec();
        let wrong = sums(test, as_exported, |item, code| {
            let is_wrong =
                item.role == Role::Analysed && !item.is_partial && item.judgements[code].outcome == Outcome::Incorrect;
            if is_wrong { item.points() } else { 0.0 }
        });
        let possible = sums(test, as_exported, |item, code| plain_worth(item, code).possible);
        let rows_by = |earned: &[f64]| {
            let row = |&sitting: &usize| Totalled {
                stated: stated(sitting).or_nan(),
                earned: earned[sitting],
                wrong: wrong[sitting],
                possible: possible[sitting],
            };
            tested.iter().map(row).collect_vec()
        };
        let mut rows = rows_by(&plain);
        // Moodle's Responses do not show that wrong answers lost points, but its totals do.
        let penalised = Some(Formula::fitting(&rows, tolerance)).filter(|formula| {
            (formula.scale - 1.0).abs() < 1e-6 && formula.penalty > 0.0 && formula.agreement(&rows) >= 0.9
        });
        if let Some(formula) = penalised.filter(|_| test.totals_stand) {
            proof.formula = formula;
        } else if test.totals_stand {
            let unseen = sums(test, as_exported, unseen_credit);
            for (row, &sitting) in rows.iter_mut().zip(&tested) {
                row.earned += proof.gaps[sitting].clamp(0.0, unseen[sitting].max(0.0));
            }
        } else {
            proof.formula = Formula::fitting(&rows, tolerance);
            // The totals may also follow the department's own rule, or have been brought up to date with the
            // corrections.
            let in_force = class.items.iter().collect_vec();
            let by_rule = |item: &Judged<'_>, code: usize| worth(class.policy, item, code).earned;
            for items in [as_exported, &in_force] {
                if proof.formula.agreement(&rows) < 0.9 {
                    let other_rows = rows_by(&sums(test, items, by_rule));
                    let formula = Formula::fitting(&other_rows, tolerance);
                    if formula.agreement(&other_rows) >= 0.9 {
                        (rows, proof.formula) = (other_rows, formula);
                    }
                }
            }
        }
        let formula = proof.formula;
        proof.tested = tested.len();
        proof.differing = tested
            .iter()
            .zip(&rows)
            .filter(|(_, row)| !formula.explains(row))
            .map(|(&sitting, row)| (sitting, row.stated - formula.gap(row)))
            .collect();
        if !proof.differing.is_empty() {
            proof.verdict = proof.judge(class, cohort, as_exported, &tested.into_iter().zip(rows).collect_vec());
        }
        proof
    }

    fn judge(&self, class: &Class<'_>, cohort: &Cohort, items: &[&Judged<'_>], rows: &[(usize, Totalled)]) -> Verdict {
        let (test, count) = (class.test, self.differing.len());
        let mut differs = vec![false; test.sittings.len()];
        self.differing.iter().for_each(|&(sitting, _)| differs[sitting] = true);
        let versions = test
            .sittings
            .iter()
            .map(|sitting| sitting.version.map_or(0, |version| version.saturating_add(1)))
            .collect_vec();
        let groupings = test
            .attributes
            .iter()
            .filter(|attribute| !attribute.is_result && attribute.values.len() <= 30)
            .map(|attribute| &attribute.codes);
        let mut in_misread_group = Vec::new();
        for codes in groupings.chain([&versions]) {
            let groups = rows.iter().map(|&(sitting, _)| sitting).into_group_map_by(|&sitting| codes[sitting]);
            let is_misread = |members: &Vec<usize>| {
                members.iter().filter(|&&sitting| differs[sitting]).count() * 3 >= (members.len() * 2).max(9)
            };
            let misread =
                groups.into_iter().filter(|(_, members)| is_misread(members)).map(|(code, _)| code).collect_vec();
            in_misread_group.extend(cohort.finished().filter(|&sitting| misread.contains(&codes[sitting])));
        }
        let are_strays = count <= (rows.len() / 10).max(2) && count * 2 < rows.len() && in_misread_group.is_empty();
        if are_strays {
            return Verdict::Agrees;
        }
        if let Some(item) = self.item_with_another_key(test, items, rows).filter(|_| !test.totals_stand) {
            return Verdict::OtherKey(item);
        }
        let withheld = if count * 2 > rows.len() {
            cohort.finished().collect()
        } else {
            differs.iter().positions(|&differs| differs).chain(in_misread_group).unique().collect()
        };
        Verdict::Misread(withheld)
    }

    /// The item, if there is one, for which crediting some other answers would give every total.
    fn item_with_another_key(&self, test: &Test, items: &[&Judged<'_>], rows: &[(usize, Totalled)]) -> Option<usize> {
        let explains = |item: &Judged<'_>, formula: Formula| {
            let by_response = rows.iter().into_group_map_by(|&&(sitting, _)| code_in_file(test, item.index, sitting));
            let agreeing = |code: Code, givers: &[&(usize, Totalled)], credit: f64| {
                let regraded = |row: &Totalled| Totalled {
                    earned: row.earned - earned(item, code.into()) + credit * item.points(),
                    ..*row
                };
                givers.iter().filter(|(_, row)| formula.explains(&regraded(row))).count()
            };
            let counts = by_response
                .iter()
                .map(|(&code, givers)| [0.0, 1.0].map(|credit| agreeing(code, givers, credit)))
                .collect_vec();
            let explained: usize = counts.iter().map(|[as_wrong, as_right]| as_wrong.max(as_right)).sum();
            // With no answer credited the item would be no item, which is a misreading and not a key.
            let credited = counts.iter().filter(|[as_wrong, as_right]| as_right > as_wrong).count();
            rows.len() >= counts.len() + 2
                && explained + rows.len() / 30 >= rows.len()
                && credited > 0
                && (credited <= 2 || credited + 1 >= counts.len())
        };
        let possible = rows.iter().map(|(_, row)| row.possible).fold(0.0, f64::max);
        let formulas = [self.formula, Formula { scale: 100.0 / possible, penalty: 0.0, tolerance: 0.51 }];
        let keyed = items.iter().filter(|item| item.role == Role::Analysed && item.marking.key != exam::Key::Unknown);
        keyed.filter(|item| formulas.iter().any(|&formula| explains(item, formula))).map(|item| item.index).next()
    }

    /// The stated total less the plain sum.
    pub fn gap(&self, sitting: usize) -> f64 {
        self.gaps.get(sitting).copied().unwrap_or(0.0)
    }

    pub fn has_gap(&self, sitting: usize) -> bool {
        self.gap(sitting).abs() > self.tolerance
    }

    /// What a platform's total holds beyond its items, and keeps through corrections. Credit that could not be
    /// seen goes when its item is dropped or given other points, so it is `None` if it is not known whose it was.
    pub fn lasting_gap(&self, class: &Class<'_>, sitting: usize) -> Option<f64> {
        if !self.has_gap(sitting) {
            return Some(self.gap(sitting));
        }
        let (mut is_touched, mut is_kept) = (false, false);
        for item in class.items.iter().filter(|item| item.item.visibility != Visibility::Whole) {
            let in_file = &item.item.responses[usize::from(code_in_file(class.test, item.index, sitting))];
            let judged = scoring::judge(item.item, &item.item.original, in_file);
            if in_file.award.is_some() || matches!(judged.outcome, Outcome::Correct | Outcome::NotShown) {
                continue;
            }
            let is_replaced = matches!(item.role, Role::Dropped | Role::Everyone)
                || matches!(item.item.response(sitting).award, Some(Award::Adjusted { .. }));
            is_touched |= is_replaced || item.item.is_corrected() || item.item.response(sitting) != in_file;
            is_kept |= !is_replaced;
        }
        match (is_touched, is_kept) {
            (false, _) => Some(self.gap(sitting)),
            (true, false) => Some(0.0),
            (true, true) => None,
        }
    }
}
