//! Whether another option behaves like the key, instead of the stated one or beside it.

use exam::Key;
use marking::Class;
use results::findings::Flag;
use results::items::ItemResult;
use scoring::JudgedItem;
use stats::key_evidence::{self, BINS};
use stats::parallel::map_all;

use crate::items::Described;
use crate::items::respondents::Respondents;

/// The log Bayes factor for "two options are right" over each alternative.
const SECOND_ANSWER_EVIDENCE: f64 = 4.0;

/// Each of two right answers must correlate this well with the rest of the test.
const USEFUL: f64 = 0.08;

/// The log Bayes factor for another key that makes a finding, for a test's strongest suspect. A
/// small class cannot give strong evidence, and there a missed key costs more than a second look.
fn first_wrong_key_evidence(students: usize) -> f64 {
    (1.3 + 0.7 * (students as f64 / 63.0).ln()).clamp(1.0, 2.0)
}

/// The same for further suspects. Most tests have at most one wrong key, and nothing is lost by
/// waiting: once the first is settled, the next is the strongest.
fn further_wrong_key_evidence(students: usize) -> f64 {
    (4.5 + 3.0 * (students as f64 / 63.0).ln()).clamp(2.2, 4.5)
}

#[derive(Clone, Copy)]
pub(super) struct Suspicion {
    pub flag: Flag,
    /// As an index into the item's choices.
    pub option: usize,
    /// The log Bayes factor.
    pub evidence: f64,
}

/// For each item, what is strong enough to be a finding.
pub(super) fn suspicions(class: &Class<'_>, described: &[Described]) -> Vec<Option<Suspicion>> {
    let suspect = |item: &JudgedItem<'_>| {
        let Described {
            result,
            respondents,
        } = &described[item.id];
        result
            .is_examined()
            .then(|| other_key(item, respondents, result))?
    };
    let mut suspicions = map_all(class.size * class.items.len(), &class.items, suspect);
    let open_miskey = |suspicion: &Option<Suspicion>, item: &JudgedItem<'_>| {
        suspicion
            .filter(|suspicion| suspicion.flag == Flag::Miskey && item.item.decision.is_none())
            .map(|suspicion| suspicion.evidence)
    };
    let strongest = suspicions
        .iter()
        .zip(&class.items)
        .filter_map(|(suspicion, item)| open_miskey(suspicion, item))
        .fold(0.0, f64::max);
    let least = strongest.min(further_wrong_key_evidence(class.size));
    for (suspicion, item) in suspicions.iter_mut().zip(&class.items) {
        if open_miskey(suspicion, item).is_some_and(|evidence| evidence < least) {
            *suspicion = None;
        }
    }
    suspicions
}

fn other_key(
    item: &JudgedItem<'_>,
    respondents: &[Respondents],
    result: &ItemResult,
) -> Option<Suspicion> {
    let Key::AnyOf(accepted) = item.marking.key else {
        return None;
    };
    let key = accepted.only().filter(|_| !item.is_partial)?;
    let mut options = vec![[0.0; BINS]; item.item.options.count()?];
    for (judgement, respondents) in item.judgements.iter().zip(respondents).skip(1) {
        if let Some(counts) = judgement
            .chosen
            .only()
            .and_then(|option| options.get_mut(option))
        {
            counts
                .iter_mut()
                .zip(respondents.by_ability)
                .for_each(|(count, more)| *count += more);
        }
    }
    let (threshold, choices) = (first_wrong_key_evidence(result.students), &result.choices);
    let correlation = |option: usize| choices[option].item_rest.get().unwrap_or(0.0);
    // A distractor that the weaker students prefer, or that hardly anyone takes, is no candidate.
    let is_candidate = |&option: &usize| {
        option != key
            && choices[option].count >= 3
            && (correlation(option) > -0.1
                || correlation(option) > correlation(key)
                || choices[option].count > 2 * choices[key].count)
    };
    let mut candidates = (0..choices.len()).filter(is_candidate).peekable();
    candidates.peek()?;
    let stated = key_evidence::log_evidence(&options, &[key]);
    let (option, instead) = candidates
        .map(|option| {
            (
                option,
                key_evidence::log_evidence(&options, &[option]) - stated,
            )
        })
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    let any_but_the_key = || {
        key_evidence::log_evidence(
            &options,
            &(0..options.len())
                .filter(|&option| option != key)
                .collect::<Vec<_>>(),
        ) - stated
    };
    let both = if options.len() > 2 {
        key_evidence::log_evidence(&options, &[key, option]) - stated
    } else {
        f64::NEG_INFINITY
    };
    if both - instead.max(0.0) > SECOND_ANSWER_EVIDENCE
        && correlation(option).min(correlation(key)) > USEFUL
    {
        return Some(Suspicion {
            flag: Flag::SecondAnswer,
            option,
            evidence: both,
        });
    }
    // Where every distractor rises with ability, none is the key: the item works backwards.
    let is_miskey =
        instead > threshold && (options.len() == 2 || any_but_the_key() < instead + 2.0);
    is_miskey.then_some(Suspicion {
        flag: Flag::Miskey,
        option,
        evidence: instead,
    })
}
