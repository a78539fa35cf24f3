//! Words that more than one report uses.

use exam::{Hold, Role};
use marking::Scripts;
use marking::explain::Line;
use marking::policy::Scoring;
use results::profile::SUITABLE_ALPHA;
use scoring::Outcome;
use wording::text::decimal;

use crate::format::{percent_1, two};

/// What gives the mark of record, in a sentence.
pub(crate) fn mark_rule(scripts: &Scripts) -> String {
    let (policy, number) = (&scripts.policy, |value| decimal(value, 9));
    let mut words = match policy.scoring {
        None if scripts.test.provenance.totals_stand => {
            "The platform's own total, with any corrections and adjustments".into()
        }
        None => "The points earned".into(),
        Some(Scoring::Method(method)) => format!("The {} score", method.title()),
        Some(Scoring::Rule(rule)) => {
            let floor = rule.floor.map_or(String::new(), |floor| format!(", and at least {} in all", number(floor)));
            format!(
                "For each point of an item, {} if right, {} if wrong and {} if omitted{floor}",
                number(rule.correct),
                number(rule.wrong),
                number(rule.omitted)
            )
        }
    };
    words.extend(policy.partial_credit.then_some(", with partial credit on multi-select items"));
    words.extend(policy.scale.out_of.map(|out_of| format!(", scaled to {}", number(out_of))));
    words
        + &policy.scale.round_to.map_or(", unrounded.".into(), |step| {
            format!(", rounded once to the nearest {} with halves up.", number(step))
        })
}

/// What every reader of a CKM score needs to know.
pub(crate) fn ckm_caution(all_wrong: f64, all_right: f64) -> String {
    format!(
        "A CKM score estimates knowledge, and is not a percentage mark: all wrong gives {} and all right {}. It \
         rewards omitting an item over answering it wrongly. Never hold it against a pass mark.",
        percent_1(all_wrong),
        percent_1(all_right)
    )
}

pub(crate) fn withheld(hold: Hold) -> String {
    format!("Withheld, as {}. {}", hold.words().cause, hold.words().remedy)
}

/// How one answer fared.
pub(crate) fn outcome<'a>(line: &Line) -> &'a str {
    match (line.role, line.outcome, line.state) {
        (Role::Dropped, ..) => "Dropped",
        (Role::Everyone, ..) => "Given to all",
        (.., Some(state)) => state.title(),
        (_, Outcome::Correct, _) => "Right",
        (_, Outcome::Omitted, _) => "Omitted",
        _ if line.worth.earned > 0.0 => "Partly right",
        _ => "Wrong",
    }
}

/// "0.60 to 0.85".
pub(crate) fn suitable_alpha() -> String {
    SUITABLE_ALPHA.map(two).join(" to ")
}
