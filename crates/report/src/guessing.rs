//! The low-ability guessing check, for a test or a course, and what IRT adds to it.

use results::guessing::{Guessing, GuessingVerdict, WEAKEST_SHARE};
use wording::column;
use wording::text::{counted, some_of};

use crate::document::{Block, beside, heading, lead, note};
use crate::format::{Format, percent, range};
use crate::sheet::Sheet;
use crate::table::Table;

pub(crate) fn verdict(guessing: &Guessing) -> String {
    let rest = &guessing.rest_ranked;
    let evidence = format!(
        "The weakest students were right on {} of the answers that they attempted on the four hardest items (95% \
         interval {})",
        percent(rest.rate),
        range(Format::Percent(0), rest.low, rest.high)
    );
    let against = format!("{evidence}, against {} by blind guessing.", percent(rest.chance));
    match guessing.verdict {
        GuessingVerdict::BelowChance => format!(
            "Below chance. {against} They were drawn to wrong options, so blind guessing added little to their marks."
        ),
        GuessingVerdict::ConsistentWithGuessing => format!(
            "Consistent with guessing. {against} That does not prove that they guessed, but they did no better and no \
             worse."
        ),
        GuessingVerdict::AboveChance => {
            format!("Above chance. {against} Even they knew something of these items, or could rule options out.")
        }
        GuessingVerdict::SuspectKey => format!(
            "No verdict: {} may be keyed wrongly, which would make it look hard. Settle the key first.",
            some_of(&guessing.miskeyed, 4)
        ),
        GuessingVerdict::NoChanceLevel => {
            format!("{evidence}. There is no verdict, as chance is not known: set options in itemwise.toml.")
        }
        GuessingVerdict::NothingAttempted => {
            "No verdict: the weakest students omitted all four of the hardest items, so they did not guess.".into()
        }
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
    let method = format!(
        "The tables show the weakest {} ({}), as in Adair and Jaeger's Tables 3 and 4. These same items help to \
         choose that group, which drags its rate down, so the verdict ranks students by the other items.",
        percent(WEAKEST_SHARE),
        counted(guessing.students, "student")
    );
    vec![
        heading("Guessing"),
        lead(verdict(guessing)),
        beside(vec![outcomes(guessing).block()], vec![distribution(guessing).block()]),
        note(method),
    ]
}

pub(crate) fn sheets(guessing: Option<&Guessing>) -> impl Iterator<Item = Sheet<'_>> {
    guessing.into_iter().flat_map(|guessing| {
        [Sheet::new("Guessing", outcomes(guessing)), Sheet::new("Guessing scores", distribution(guessing))]
    })
}
