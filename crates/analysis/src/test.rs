//! The stages of one test's analysis.

use exam::{Diagnostic, Private};
use itertools::Itertools;
use marking::{Mark, Marker, Scripts, usual_out_of};
use results::fairness::Comparison;
use results::findings::{Correction, Finding};
use results::guessing::Guessing;
use results::items::ItemResult;
use results::profile::Profile;
use results::reading::Origin;
use results::{Results, Schema};
use scoring::Method;
use tracing::debug_span;

use crate::guessing::{self, HardItem};
use crate::irt::{self, Fitted};
use crate::review::{self, Review};
use crate::scores::Scores;
use crate::what_if::Trials;
use crate::{fairness, items, profile, sections, standard, students, unavailable};

/// The settings that bear on the statistics, and on no mark.
#[derive(Clone, Debug)]
pub struct Options {
    /// The columns whose groups are compared for fairness.
    pub groups: Vec<String>,
    pub irt_priors: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            groups: Vec::new(),
            irt_priors: true,
        }
    }
}

/// A test with its marks and results.
pub struct Analysis {
    pub scripts: Scripts,
    /// In the order of the cohort, as the results' students are.
    pub marks: Vec<Mark>,
    pub results: Results,
    pub(crate) hardest: Vec<HardItem>,
}

/// All that needs a class. With nobody to score it is left at its default.
#[derive(Default)]
struct Statistics {
    items: Vec<ItemResult>,
    findings: Vec<Finding>,
    corrections: Vec<Correction>,
    dif: Vec<Comparison>,
    hardest: Vec<HardItem>,
    guessing: Option<Guessing>,
    profile: Profile,
    irt: Fitted,
}

pub fn analyse(scripts: Scripts, options: &Options, run: Origin) -> Analysis {
    let marker = debug_span!("marks").in_scope(|| Marker::new(&scripts));
    let (class, marks) = (marker.class(), marker.marks());
    let scores = debug_span!("scores").in_scope(|| Scores::new(class));
    let subscores = profile::subscores(class);
    let statistics = if class.size > 0 {
        statistics(&marker, &marks, &scores, options)
    } else {
        Statistics::default()
    };

    let (test, irt) = (class.test, statistics.irt);
    let sources = students::Sources {
        scores: &scores,
        subscores: &subscores,
        abilities: &irt.abilities,
        pass: statistics.profile.pass.as_ref(),
    };
    let students = students::describe(&marker, &marks, &sources);
    let mut unavailable = irt.unavailable;
    unavailable.extend(unavailable::of_scores(
        class,
        &scores,
        statistics.guessing.is_some(),
    ));
    let results = Results {
        schema: Schema,
        test: test.name.clone(),
        layout: test.provenance.layout.into(),
        sources: test
            .provenance
            .sources
            .iter()
            .cloned()
            .sorted_by_key(|source| source.kind)
            .collect(),
        plan: (&test.provenance.plan).into(),
        diagnostics: diagnostics(&marker, &marks, options),
        counts: students::counts(class, &marks),
        out_of: usual_out_of(&marks).into(),
        findings: statistics.findings,
        corrections: statistics.corrections,
        reliability: Method::ALL
            .into_iter()
            .map(|method| (method, scores.reliability(method)))
            .collect(),
        profile: Profile {
            topics: subscores.into_iter().map(|topic| topic.summary).collect(),
            ..statistics.profile
        },
        sections: sections::of_test(&marker, &students),
        standard: standard::of_test(&marker, &statistics.items),
        items: statistics.items,
        guessing: statistics.guessing,
        irt: irt.models,
        irt_summary: irt.summary,
        dif: statistics.dif,
        unavailable,
        absent: students::absent(class),
        excused: students::excused(class),
        unscored: students::unscored(class),
        unregistered: test
            .responses()
            .unregistered
            .iter()
            .cloned()
            .map(Private::new)
            .collect(),
        set_aside: test.provenance.set_aside.iter().map(Into::into).collect(),
        adjustments: students::adjusted_answers(class),
        students,
        run,
    };
    drop(marker);
    Analysis {
        scripts,
        marks,
        results,
        hardest: statistics.hardest,
    }
}

fn statistics(
    marker: &Marker<'_>,
    marks: &[Mark],
    scores: &Scores,
    options: &Options,
) -> Statistics {
    let (class, span) = (marker.class(), debug_span!("items").entered());
    let described = items::describe_all(class, scores);
    let dif = fairness::compare(class, scores, &options.groups);
    let Review { items, findings } = review::review(class, described, &dif);
    let trials = Trials {
        marker,
        marks,
        scores,
    };
    let hardest = guessing::hardest_of_test(class, &items);
    let (findings, corrections) = (trials.with_what_ifs(findings), trials.corrections());
    let (guessing, profile) = (
        guessing::of_test(class, &hardest),
        profile::of_class(marker, scores, marks, &items),
    );
    drop(span);
    let irt = debug_span!("irt").in_scope(|| irt::fit_all(class, options.irt_priors));
    Statistics {
        items,
        findings,
        corrections,
        dif,
        hardest,
        guessing,
        profile,
        irt,
    }
}

/// Everything that a person should know about the data, worst first.
pub fn diagnostics(marker: &Marker<'_>, marks: &[Mark], options: &Options) -> Vec<Diagnostic> {
    let mut all = marking::diagnostics(marker, marks);
    all.extend(fairness::missing_columns(marker.class(), &options.groups));
    all.sort_by_key(Diagnostic::severity);
    all
}
