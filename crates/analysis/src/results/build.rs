//! Scores and marks, as results.

use exam::{Figure, Hold, Private};
use itertools::Itertools;
use scoring::Method;

use super::{AdjustedAnswer, Counts, Results, SCHEMA, Student, Unscored};
use crate::class::Class;
use crate::cohort::Cohort;
use crate::judged::Judged;
use crate::marks::{Mark, Marker};
use crate::scores::OutcomeCounts;
use crate::{irt, profile};

impl Results {
    /// Scores and marks; the statistics are left empty.
    pub(crate) fn new(class: &Class<'_>, cohort: &Cohort, marker: &Marker<'_>, marks: &[Mark]) -> Self {
        let (test, scores, scale) = (class.test, class.scores, &class.policy.scale);
        let topics = profile::subscores(class);
        let student = |(&sitting, mark): (&usize, &Mark)| {
            let OutcomeCounts { correct, incorrect, omitted } = scores.outcomes[sitting];
            let score = |method| scores.score(method, sitting).into();
            let of_record = mark.of_record();
            Student {
                id: Private::new(test.sittings[sitting].label()),
                name: Private::new(test.sittings[sitting].name.clone()),
                correct,
                incorrect,
                omitted,
                dichotomous: score(Method::Dichotomous),
                formula: score(Method::Formula),
                elimination: score(Method::Elimination),
                coombs: score(Method::Coombs),
                arnold: score(Method::Arnold),
                ckm: scores.estimate(Method::Ckm, sitting).unwrap_or_default(),
                ckm_no_partial: scores.estimate(Method::CkmNoPartial, sitting).unwrap_or_default(),
                mark: of_record.into(),
                out_of: mark.out_of.into(),
                passed: of_record.and_then(|value| scale.passes(value, mark.out_of)),
                grade: of_record.and_then(|value| scale.grade(value, mark.out_of)).map(Box::from),
                withheld: mark.hold,
                mark_before_corrections: marker
                    .uncorrected
                    .as_ref()
                    .and_then(|before| marker.mark(before, sitting).of_record())
                    .into(),
                attempts: marker.attempts(sitting).map(Box::new),
                borderline: false,
                ability: Figure::NONE,
                ability_se: Figure::NONE,
                topics: topics.iter().map(|topic| topic.score[sitting].into()).collect(),
                sitting,
            }
        };
        let students: Vec<Student> = cohort.students.iter().zip(marks).map(student).collect();
        let absent: Vec<Private> = cohort
            .absent
            .iter()
            .map(|&sitting| Private::new(test.sittings[sitting].label()))
            .chain(test.missing.iter().map(|person| Private::new(person.id.clone())))
            .collect();
        let unscored = |&sitting: &usize| Unscored {
            id: Private::new(test.sittings[sitting].label()),
            name: Private::new(test.sittings[sitting].name.clone()),
            withheld: Hold::NoKey,
        };
        let counts = Counts {
            students: class.size,
            blank: students.len() - class.size,
            absent: absent.len(),
            unscored: cohort.unscored.len(),
            withheld: marks.iter().filter(|mark| mark.hold.is_some()).count() + cohort.unscored.len(),
            items: class.items.len(),
            analysed: class.analysed().count(),
        };
        let reliability =
            |method| (method, scores.by_method[method].as_ref().map(|scores| scores.reliability).unwrap_or_default());
        Self {
            schema: SCHEMA,
            test: test.name.clone(),
            layout: test.layout,
            sources: test.sources.iter().cloned().sorted_by_key(|source| source.kind).collect(),
            plan: test.plan.clone(),
            diagnostics: Vec::new(),
            counts,
            out_of: stats::describe::median(marks.iter().map(|mark| mark.out_of).collect()).into(),
            findings: Vec::new(),
            corrections: Vec::new(),
            reliability: Method::ALL.into_iter().map(reliability).collect(),
            profile: profile::Profile {
                topics: topics.into_iter().map(|topic| topic.summary).collect(),
                ..profile::Profile::default()
            },
            items: Vec::new(),
            guessing: None,
            irt: irt::ModelName::ALL.into_iter().map(|name| (name, None)).collect(),
            irt_summary: None,
            dif: Vec::new(),
            unavailable: Vec::new(),
            absent,
            unscored: cohort.unscored.iter().map(unscored).collect(),
            unregistered: test.unregistered.iter().cloned().map(Private::new).collect(),
            set_aside: test.set_aside.clone(),
            adjustments: adjusted_answers(class, cohort),
            students,
        }
    }
}

fn adjusted_answers(class: &Class<'_>, cohort: &Cohort) -> Vec<AdjustedAnswer> {
    let test = class.test;
    let from_table = |adjustment: &exam::Adjustment| AdjustedAnswer {
        student: Private::new(test.sittings[adjustment.sitting].label()),
        item: adjustment.item.clone(),
        before: Private::new(&adjustment.before),
        after: Private::new(&adjustment.after),
        reason: Private::new(&adjustment.reason),
        source: adjustment.place.in_full(),
    };
    let by_export = |(item, sitting): (&Judged<'_>, usize)| AdjustedAnswer {
        student: Private::new(test.sittings[sitting].label()),
        item: item.item.id.clone(),
        before: Private::new(item.item.response(sitting).text.clone()),
        after: Private::new(format!("{} pt", exam::text::decimal(item.of(sitting).earned * item.points(), 4))),
        reason: Private::new("The export's points differ from the key"),
        source: test.place_of(item.item, sitting).in_full(),
    };
    test.adjustments.iter().map(from_table).chain(class.regraded(cohort).into_iter().map(by_export)).collect()
}
