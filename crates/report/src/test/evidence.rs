//! Each finding about an item as a sentence, with its evidence and its advice.

use exam::{Key, Quote};
use itertools::Itertools;
use results::Results;
use results::fairness::{Comparison, EtsClass, ItemDifference};
use results::findings::{Finding, Flag};
use results::items::{Choice, ItemResult};
use wording::text::{capitalised, shortened};

use crate::format::{Format, percent, range, two};
use crate::value::UNPRINTED;

/// An option or key, in quotes if it is words.
pub(super) fn in_quotes(label: &str) -> String {
    if label.chars().count() > 3 && Key::special(label).is_none() {
        format!("\"{}\"", shortened(label, 60))
    } else {
        label.into()
    }
}

/// The same, for a sentence that anyone may read.
pub(super) fn quoted(label: &Quote) -> String {
    label.open().map_or("a rare answer".into(), in_quotes)
}

pub(super) fn title(flag: Flag, items: &str, several: bool) -> String {
    let [one, many] = match flag {
        Flag::Miskey => ["may be keyed wrongly"; 2],
        Flag::SecondAnswer => ["may have two right answers"; 2],
        Flag::NegativeDiscrimination => ["works backwards", "work backwards"],
        Flag::NoDiscrimination => ["does not tell strong students from weak", "do not tell strong students from weak"],
        Flag::Dif => ["treats groups differently", "treat groups differently"],
        Flag::NotReached => ["was not reached by many", "were not reached by many"],
        Flag::TooHard => ["is too hard", "are too hard"],
        Flag::TooEasy => ["is too easy to say much", "are too easy to say much"],
    };
    format!("{items} {}.", if several { many } else { one })
}

pub(super) fn advice(flag: Flag) -> &'static str {
    match flag {
        Flag::Miskey => "Check the key against the paper.",
        Flag::SecondAnswer => "Read both options again.",
        Flag::NegativeDiscrimination => "Look for a trap or a misprint that catches those who know more.",
        Flag::NoDiscrimination => "Check that it is clear and was taught, and revise it before it is used again.",
        Flag::Dif => "Have someone read it for wording or context that favours one group.",
        Flag::NotReached => "Allow more time, or shorten the test.",
        Flag::TooHard => "Check that it was taught and that the key is right.",
        Flag::TooEasy => "That is no fault if the point is essential; otherwise use a harder one next time.",
    }
}

pub(super) fn evidence(finding: &Finding, results: &Results) -> String {
    let item: &ItemResult = &results.items[finding.index];
    let correlation = format!(
        "Its correlation with the rest of the test is {} (95% interval {}).",
        two(item.item_rest),
        range(Format::Decimal(2), item.item_rest_low, item.item_rest_high)
    );
    let right = format!(
        "{} got it right (95% interval {}).",
        percent(item.difficulty),
        range(Format::Percent(0), item.difficulty_low, item.difficulty_high)
    );
    let top = |choice: &Choice| {
        if choice.upper.is_some() {
            format!("{} of the top group", percent(choice.upper))
        } else {
            format!("{} of the class", percent(choice.share))
        }
    };
    match (
        finding.flag,
        finding.option.map(|option| &item.choices[option]).zip(item.choices.iter().find(|choice| choice.is_key)),
    ) {
        (Flag::Miskey, Some((other, key))) => {
            let [other_id, key_id] = [&other.id, &key.id].map(quoted);
            format!(
                "{} behaves like the key: {} chose it, against {} for {key_id}. Its correlation with the rest \
                 of the test is {}, against {}.",
                capitalised(&other_id),
                top(other),
                percent(if key.upper.is_some() { key.upper } else { key.share }),
                two(other.item_rest),
                two(key.item_rest)
            )
        }
        (_, Some((other, key))) => format!(
            "Strong students divide between the key {} ({}) and {} ({}), and weak students avoid both.",
            quoted(&key.id),
            top(key),
            quoted(&other.id),
            top(other)
        ),
        (Flag::NegativeDiscrimination, _) => {
            format!("Weak students get it right more often than strong ones. {correlation}")
        }
        (Flag::Dif, _) => {
            let large = results.dif.iter().filter_map(|comparison| {
                Some((
                    comparison,
                    comparison.items.iter().find(|found| found.id == item.id && found.class == Some(EtsClass::C))?,
                ))
            });
            let harder = |(comparison, found): (&Comparison, &ItemDifference)| {
                let [harder, easier] = comparison.harder_first(found).map(|group| group.open().unwrap_or(UNPRINTED));
                format!(
                    "Among students with the same score, it is harder for {} \"{harder}\" than for \"{easier}\" \
                         (ETS class C, delta {}).",
                    comparison.column,
                    two(found.delta)
                )
            };
            large.map(harder).join(" ")
        }
        (Flag::NotReached, _) => format!("{} of students answered nothing from here on.", percent(item.not_reached)),
        (Flag::TooHard | Flag::TooEasy, _) => right,
        _ => correlation,
    }
}
