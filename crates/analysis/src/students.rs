//! What the results say of each student.

use exam::{Hold, Private, SittingId, Status};
use marking::{Attempts, Class, Mark, Marker};
use results::profile::Pass;
use results::{AdjustedAnswer, AttemptMarks, Counts, SectionResult, Student, Unscored};
use scoring::{JudgedItem, Method, OutcomeCounts};
use stats::irt::Ability;
use wording::label;
use wording::text::decimal;

use crate::profile::Subscore;
use crate::scores::Scores;

/// The statistics that have a value for each student.
pub(crate) struct Sources<'a> {
    pub scores: &'a Scores,
    pub subscores: &'a [Subscore],
    /// For each member of the class, or for none.
    pub abilities: &'a [Ability],
    pub pass: Option<&'a Pass>,
}

fn label(class: &Class<'_>, sitting: SittingId) -> Private {
    Private::new(class.test.sittings()[sitting].label())
}

fn name(class: &Class<'_>, sitting: SittingId) -> Private {
    Private::new(class.test.sittings()[sitting].name.clone())
}

pub(crate) fn describe(marker: &Marker<'_>, marks: &[Mark], sources: &Sources<'_>) -> Vec<Student> {
    let class = marker.class();
    let student = |(&sitting, mark): (&SittingId, &Mark)| {
        let OutcomeCounts {
            correct,
            incorrect,
            omitted,
        } = class.raw.outcomes[sitting];
        let score = |method| sources.scores.score(method, sitting).into();
        let estimate = |method| sources.scores.estimate(method, sitting).unwrap_or_default();
        let ability = sources.abilities.get(sitting.index());
        Student {
            id: label(class, sitting),
            name: name(class, sitting),
            correct,
            incorrect,
            omitted,
            dichotomous: score(Method::Dichotomous),
            formula: score(Method::Formula),
            elimination: score(Method::Elimination),
            coombs: score(Method::Coombs),
            arnold: score(Method::Arnold),
            ckm: estimate(Method::Ckm),
            ckm_no_partial: estimate(Method::CkmNoPartial),
            mark: mark.of_record().into(),
            out_of: mark.out_of.into(),
            passed: mark.passed(),
            grade: mark.grade(&class.policy.scale).map(Box::from),
            withheld: mark.hold,
            mark_before_corrections: marker
                .mark_before_corrections(sitting)
                .and_then(|before| before.of_record())
                .into(),
            attempts: marker.attempts(sitting).map(attempt_marks).map(Box::new),
            borderline: sources
                .pass
                .is_some_and(|pass| pass.is_borderline(mark.of_record().into())),
            ability: ability.map(|ability| ability.theta).into(),
            ability_se: ability.map(|ability| ability.standard_error).into(),
            topics: sources
                .subscores
                .iter()
                .map(|topic| topic.score[sitting].into())
                .collect(),
            sections: marker
                .sections(mark.sitting)
                .map(|section| SectionResult {
                    share: section.share().filter(|_| mark.hold.is_none()).into(),
                    passed: section.passes.filter(|_| mark.hold.is_none()),
                })
                .collect(),
        }
    };
    class
        .cohort
        .students
        .iter()
        .zip(marks)
        .map(student)
        .collect()
}

fn attempt_marks(
    Attempts {
        count,
        first,
        last,
        best,
    }: Attempts,
) -> AttemptMarks {
    AttemptMarks {
        count,
        first: first.value.into(),
        last: last.value.into(),
        best: best.value.into(),
    }
}

/// How many students and items there are of each kind, given the cohort's `marks`.
pub fn counts(class: &Class<'_>, marks: &[Mark]) -> Counts {
    let cohort = class.cohort;
    Counts {
        students: class.size,
        blank: marks.len() - class.size,
        absent: cohort.absent.len()
            + class.test.responses().missing.len()
            + class.test.responses().excused.len(),
        unscored: cohort.unscored.len(),
        withheld: marks.iter().filter(|mark| mark.hold.is_some()).count() + cohort.unscored.len(),
        items: class.items.len(),
        analysed: class.analysed().count(),
    }
}

pub(crate) fn absent(class: &Class<'_>) -> Vec<Private> {
    let missing = class
        .test
        .responses()
        .missing
        .iter()
        .chain(&class.test.responses().excused)
        .map(|person| Private::new(person.id.clone()));
    class
        .cohort
        .absent
        .iter()
        .map(|&sitting| label(class, sitting))
        .chain(missing)
        .collect()
}

pub(crate) fn excused(class: &Class<'_>) -> Vec<Private> {
    let with_a_row = class
        .cohort
        .absent
        .iter()
        .filter(|&&sitting| class.test.sittings()[sitting].status == Status::Excused);
    let without = class
        .test
        .responses()
        .excused
        .iter()
        .map(|person| Private::new(person.id.clone()));
    with_a_row
        .map(|&sitting| label(class, sitting))
        .chain(without)
        .collect()
}

pub(crate) fn unscored(class: &Class<'_>) -> Vec<Unscored> {
    let unscored = |&sitting: &SittingId| Unscored {
        id: label(class, sitting),
        name: name(class, sitting),
        withheld: Hold::NoKey,
    };
    class.cohort.unscored.iter().map(unscored).collect()
}

pub(crate) fn adjusted_answers(class: &Class<'_>) -> Vec<AdjustedAnswer> {
    let test = class.test;
    let from_table = |adjustment: &exam::Adjustment| AdjustedAnswer {
        student: label(class, adjustment.sitting),
        item: adjustment.item.clone(),
        before: Private::new(&adjustment.before),
        after: Private::new(&adjustment.after),
        reason: Private::new(&adjustment.reason),
        source: adjustment.place.in_full(),
    };
    let by_export = |(item, sitting): (&JudgedItem<'_>, SittingId)| AdjustedAnswer {
        student: label(class, sitting),
        item: item.item.id.clone(),
        before: Private::new(item.response(sitting).text.clone()),
        after: Private::new(label::points(decimal(
            item.of(sitting).earned * item.points(),
            4,
        ))),
        reason: Private::new(label::EXPORT_DIFFERS),
        source: test.place_of(item.id, sitting).in_full(),
    };
    test.responses()
        .adjustments
        .iter()
        .map(from_table)
        .chain(class.regraded().into_iter().map(by_export))
        .collect()
}
