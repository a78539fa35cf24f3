//! Each finding about an item as a sentence, with its evidence and its advice.

use exam::{Key, Quote};
use itertools::Itertools;
use results::Results;
use results::fairness::{Comparison, EtsClass, ItemDifference};
use results::findings::{Finding, Flag};
use results::items::{Choice, ItemResult};
use wording::test_report::evidence as say;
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
    label.open().map_or(say::A_RARE_ANSWER.into(), in_quotes)
}

pub(super) fn title(flag: Flag, items: &str, several: bool) -> String {
    let [one, many] = match flag {
        Flag::Miskey => [say::MAY_BE_KEYED_WRONGLY; 2],
        Flag::SecondAnswer => [say::MAY_HAVE_TWO_RIGHT_ANSWERS; 2],
        Flag::NegativeDiscrimination => [say::WORKS_BACKWARDS, say::WORK_BACKWARDS],
        Flag::NoDiscrimination => [say::DOES_NOT_DISCRIMINATE, say::DO_NOT_DISCRIMINATE],
        Flag::Dif => [
            say::TREATS_GROUPS_DIFFERENTLY,
            say::TREAT_GROUPS_DIFFERENTLY,
        ],
        Flag::NotReached => [say::WAS_NOT_REACHED_BY_MANY, say::WERE_NOT_REACHED_BY_MANY],
        Flag::TooHard => [say::IS_TOO_HARD, say::ARE_TOO_HARD],
        Flag::TooEasy => [say::IS_TOO_EASY, say::ARE_TOO_EASY],
    };
    format!("{items} {}.", if several { many } else { one })
}

pub(super) fn advice(flag: Flag) -> &'static str {
    match flag {
        Flag::Miskey => say::CHECK_KEY,
        Flag::SecondAnswer => say::READ_BOTH_OPTIONS_AGAIN,
        Flag::NegativeDiscrimination => say::LOOK_FOR_TRAP,
        Flag::NoDiscrimination => say::CHECK_AND_REVISE,
        Flag::Dif => say::READ_FOR_BIAS,
        Flag::NotReached => say::ALLOW_MORE_TIME,
        Flag::TooHard => say::CHECK_TAUGHT,
        Flag::TooEasy => say::EASY_IS_NO_FAULT,
    }
}

pub(super) fn evidence(finding: &Finding, results: &Results) -> String {
    let item: &ItemResult = &results.items[finding.index];
    let correlation = say::correlation(
        two(item.item_rest),
        range(Format::Decimal(2), item.item_rest_low, item.item_rest_high),
    );
    let right = say::got_it_right(
        percent(item.difficulty),
        range(
            Format::Percent(0),
            item.difficulty_low,
            item.difficulty_high,
        ),
    );
    let top = |choice: &Choice| {
        if choice.upper.is_some() {
            say::of_top_group(percent(choice.upper))
        } else {
            say::of_class(percent(choice.share))
        }
    };
    match (
        finding.flag,
        finding
            .option
            .map(|option| &item.choices[option])
            .zip(item.choices.iter().find(|choice| choice.is_key)),
    ) {
        (Flag::Miskey, Some((other, key))) => {
            let [other_id, key_id] = [&other.id, &key.id].map(quoted);
            say::behaves_like_key(
                capitalised(&other_id),
                top(other),
                percent(if key.upper.is_some() {
                    key.upper
                } else {
                    key.share
                }),
                &key_id,
                two(other.item_rest),
                two(key.item_rest),
            )
        }
        (_, Some((other, key))) => {
            say::strong_students_divide(quoted(&key.id), top(key), quoted(&other.id), top(other))
        }
        (Flag::NegativeDiscrimination, _) => say::backwards(&correlation),
        (Flag::Dif, _) => {
            let large = results.dif.iter().filter_map(|comparison| {
                Some((
                    comparison,
                    comparison
                        .items
                        .iter()
                        .find(|found| found.id == item.id && found.class == Some(EtsClass::C))?,
                ))
            });
            let harder = |(comparison, found): (&Comparison, &ItemDifference)| {
                let [harder, easier] = comparison
                    .harder_first(found)
                    .map(|group| group.open().unwrap_or(UNPRINTED));
                say::harder_for_group(&comparison.column, harder, easier, two(found.delta))
            };
            large.map(harder).join(" ")
        }
        (Flag::NotReached, _) => say::not_reached(percent(item.not_reached)),
        (Flag::TooHard | Flag::TooEasy, _) => right,
        _ => correlation,
    }
}
