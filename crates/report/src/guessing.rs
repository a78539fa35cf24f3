//! The low-ability guessing check, for a test or a course, and what IRT adds to it.

use results::guessing::{Guessing, GuessingVerdict, WEAKEST_SHARE};
use wording::text::some_of;
use wording::{column, count, guessing as say};

use crate::document::{Block, beside, heading, lead, note};
use crate::format::{Format, percent, range};
use crate::sheet::Sheet;
use crate::table::Table;

pub(crate) fn verdict(guessing: &Guessing) -> String {
    let rest = &guessing.rest_ranked;
    let evidence = say::evidence(
        percent(rest.rate),
        range(Format::Percent(0), rest.low, rest.high),
    );
    let against = say::against_chance(&evidence, percent(rest.chance));
    match guessing.verdict {
        GuessingVerdict::BelowChance => say::below_chance(&against),
        GuessingVerdict::ConsistentWithGuessing => say::at_chance(&against),
        GuessingVerdict::AboveChance => say::above_chance(&against),
        GuessingVerdict::SuspectKey => say::key_in_doubt(some_of(&guessing.miskeyed, 4)),
        GuessingVerdict::NoChanceLevel => say::chance_unknown(&evidence),
        GuessingVerdict::NothingAttempted => say::ALL_OMITTED.into(),
    }
}

fn outcomes(guessing: &Guessing) -> Table<'_> {
    Table::of(&guessing.items)
        .text(column::HARDEST_ITEMS, |item| &item.id)
        .percent(column::RIGHT_ALL, |item| item.difficulty)
        .percent(column::RIGHT, |item| item.correct)
        .percent(column::WRONG, |item| item.incorrect)
        .percent(column::OMITTED, |item| item.omitted)
        .finish()
}

fn distribution(guessing: &Guessing) -> Table<'_> {
    Table::of(guessing.distribution.iter().copied().enumerate().rev())
        .text(column::RIGHT_OF_THE_FOUR, |(right, _)| right.to_string())
        .count(column::STUDENTS, |(_, students)| students)
        .percent(column::SHARE, |(right, _)| guessing.share_with(right))
        .finish()
}

pub(crate) fn section(guessing: &Guessing) -> Vec<Block> {
    let method = say::legend(percent(WEAKEST_SHARE), count::students(guessing.students));
    vec![
        heading(say::GUESSING),
        lead(verdict(guessing)),
        beside(
            vec![outcomes(guessing).block()],
            vec![distribution(guessing).block()],
        ),
        note(method),
    ]
}

pub(crate) fn sheets(guessing: Option<&Guessing>) -> impl Iterator<Item = Sheet<'_>> {
    guessing.into_iter().flat_map(|guessing| {
        [
            Sheet::new(say::GUESSING, outcomes(guessing)),
            Sheet::new(say::GUESSING_SCORES, distribution(guessing)),
        ]
    })
}
