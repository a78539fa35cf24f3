//! Words that more than one report uses.

use exam::{Hold, Role};
use marking::Scripts;
use marking::explain::Line;
use marking::policy::Scoring;
use results::profile::SUITABLE_ALPHA;
use scoring::Outcome;
use wording::mark_rule as say;
use wording::test_report::standard;
use wording::text::decimal;

use crate::format::{percent_1, two};

/// What gives the mark of record, in a sentence.
pub(crate) fn mark_rule(scripts: &Scripts) -> String {
    let (policy, number) = (&scripts.policy, |value| decimal(value, 9));
    let mut words = match policy.scoring {
        None if scripts.uses_totals() => say::PLATFORM_TOTAL.into(),
        None => say::THE_POINTS_EARNED.into(),
        Some(scoring) => scoring_rule(scoring),
    };
    for (section, scoring) in policy
        .sections
        .iter()
        .filter_map(|(name, rule)| Some((name, rule.scoring?)))
    {
        let rule = scoring_rule(scoring);
        let (first, rest) = rule.split_at(rule.chars().next().map_or(0, char::len_utf8));
        words += &say::section_scoring(section, first.to_lowercase() + rest);
    }
    words.extend(
        policy
            .weighs_sections()
            .then_some(say::WITH_WEIGHTED_SECTIONS),
    );
    words.extend(policy.partial_credit.then_some(say::WITH_PARTIAL_CREDIT));
    words.extend(
        policy
            .scale
            .out_of
            .map(|out_of| say::scaled_to(number(out_of))),
    );
    words.extend(
        policy
            .scaling
            .map(|scaling| say::cut_becomes(scaling.pass_becomes)),
    );
    words
        + &policy
            .scale
            .round_to
            .map_or(say::UNROUNDED.into(), |step| say::rounded(number(step)))
}

fn scoring_rule(scoring: Scoring) -> String {
    let number = |value| decimal(value, 9);
    match scoring {
        Scoring::Method(method) => say::score_by(method.title()),
        Scoring::Rule(rule) => {
            let floor = rule
                .floor
                .map_or(String::new(), |floor| say::with_floor(number(floor)));
            say::custom_rule(
                number(rule.correct),
                number(rule.wrong),
                number(rule.omitted),
                &floor,
            )
        }
    }
}

/// The title of a method of setting the cut, from its name in the settings.
pub(crate) fn cut_method(name: &str) -> &'static str {
    match name {
        "angoff" => standard::ANGOFF,
        "ebel" => standard::EBEL,
        "cohen" => standard::COHEN,
        "chance" => standard::CHANCE,
        "hofstee" => standard::HOFSTEE,
        _ => standard::FIXED,
    }
}

/// What every reader of a CKM score needs to know.
pub(crate) fn ckm_caution(all_wrong: f64, all_right: f64) -> String {
    say::ckm_caution(percent_1(all_wrong), percent_1(all_right))
}

pub(crate) fn withheld(hold: Hold) -> String {
    say::withheld(hold.words().cause, hold.words().remedy)
}

/// How one answer fared.
pub(crate) fn outcome<'a>(line: &Line) -> &'a str {
    match (line.role, line.outcome, line.state) {
        (Role::Dropped, ..) => say::DROPPED,
        (Role::Pretest, ..) => say::PRETEST,
        (Role::Everyone, ..) => say::GIVEN_TO_ALL,
        (.., Some(state)) => state.title(),
        (_, Outcome::Correct, _) => say::RIGHT,
        (_, Outcome::Omitted, _) => say::OMITTED,
        _ if line.worth.earned > 0.0 => say::PARTLY_RIGHT,
        _ => say::WRONG,
    }
}

/// "0.60 to 0.85".
pub(crate) fn suitable_alpha() -> String {
    SUITABLE_ALPHA.map(two).join(say::TO)
}
