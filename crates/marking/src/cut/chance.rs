//! What a blind guess earns.

use exam::{Answer, Key, Kind, Marking, OptionSet, Options, Response, Role};
use scoring::{JudgedItem, judge};

use crate::policy::Policy;
use crate::worth::{earned_by, full_points};

/// Every set of more options than this is too many to try, and one guess in so many is no chance.
const MOST_OPTIONS_IN_SETS: usize = 12;

/// The mean share of an item's points over every possible guess, under the test's scoring. `None`
/// if the number of options is not stated.
pub(super) fn share(policy: &Policy, item: &JudgedItem<'_>) -> Option<f64> {
    let count = match item.item.options {
        _ if item.role == Role::Everyone => return Some(1.0),
        _ if item.item.kind == Kind::Marked => return Some(0.0),
        Options::ShortAnswer => return Some(0.0),
        Options::Choice {
            count,
            inferred: false,
            ..
        } => count,
        Options::Choice { inferred: true, .. } | Options::Unknown => return None,
    };
    let (mut marking, all): (Marking, _) = (item.marking.clone(), OptionSet::all(count));
    // Where only right and wrong are recorded, any one option will do for the key.
    if marking.key == Key::Unknown {
        marking.key = Key::AnyOf(OptionSet::one(0));
    }
    let guesses: Vec<Answer> = match marking.key {
        Key::Exactly(_) => {
            let options = count.min(MOST_OPTIONS_IN_SETS);
            let set = |bits: u32| {
                (0..options)
                    .filter(|option| bits >> option & 1 == 1)
                    .collect()
            };
            (1..1 << options)
                .map(|bits| Answer::Chosen(set(bits)))
                .collect()
        }
        _ if item.has_elimination_marks => all
            .iter()
            .map(OptionSet::one)
            .map(|correct| Answer::Marked {
                correct,
                wrong: all - correct,
            })
            .collect(),
        _ => all.iter().map(OptionSet::one).map(Answer::Chosen).collect(),
    };
    let earned = |answer: &Answer| {
        let response = Response {
            answer: answer.clone(),
            ..Response::NOT_SHOWN
        };
        earned_by(policy, item, &judge(item.item, &marking, &response))
    };
    Some(guesses.iter().map(earned).sum::<f64>() / guesses.len() as f64 / full_points(policy, item))
}
