//! Columns that hold the points for each answer, and not the answer.

use exam::{Answer, Diagnostic, Key, Kind, Options};
use itertools::Itertools;
use wording::problem::ItemProblem;

use super::tallied::stated_options;
use super::understood::Understood;
use super::{StatedOptions, Tallied};
use crate::cell::{notation, words};
use crate::draft::item::{DraftItem, Entry, Points};
use crate::draft::key_row::{KeyRow, Stated};
use crate::draft::{Draft, Vocabulary};
use crate::settings::Reading;

/// The points that a cell gives.
fn score(text: &str) -> Option<f64> {
    let by_word = || {
        [(1.0, "correct right"), (0.0, "incorrect wrong")]
            .into_iter()
            .find(|(_, all)| words::is_one_of(&text.to_lowercase(), all))
    };
    words::number(text)
        .or_else(|| notation::tick_or_cross(text))
        .or_else(|| Some(by_word()?.0))
}

/// What an item's cells would be as points.
struct Scored {
    /// Each cell that is not blank, with how many students have it.
    values: Vec<(Option<f64>, usize)>,
    stated_points: Option<f64>,
}

impl Scored {
    fn of(item: &DraftItem, reading: &Reading) -> Self {
        let written = item
            .entries
            .iter()
            .zip(item.counts())
            .filter(|(entry, count)| {
                *count > 0 && !notation::is_blank(&entry.text) && !reading.is_omit_code(&entry.text)
            });
        let mut points = item
            .key_rows
            .iter()
            .rev()
            .filter_map(|row| words::number(&row.points.as_ref()?.text));
        Self {
            values: written
                .map(|(entry, count)| (score(&entry.text), count))
                .collect(),
            stated_points: points
                .clone()
                .find(|&points| points > 0.0)
                .or(points.next()),
        }
    }

    fn count(&self, applies: impl Fn(f64) -> bool) -> usize {
        self.values
            .iter()
            .filter(|(value, _)| value.is_some_and(&applies))
            .map(|(_, count)| count)
            .sum()
    }

    fn filled(&self) -> usize {
        self.values.iter().map(|(_, count)| count).sum()
    }

    /// Whether it has stated points, and mostly numbers within them.
    fn is_within_points(&self) -> bool {
        self.stated_points.is_some_and(|points| {
            self.count(|value| value <= points) * 4 >= self.filled().max(1) * 3
        })
    }

    fn exceeds_one(&self) -> bool {
        self.is_within_points()
            && self.count(|value| value > 1.0 && Some(value) <= self.stated_points) > 0
    }

    fn could_be_options(&self) -> bool {
        self.count(|value| value.fract() == 0.0 && (1.0..=5.0).contains(&value)) == self.filled()
    }
}

fn real_keys(item: &DraftItem) -> impl Iterator<Item = &str> {
    item.key_rows
        .iter()
        .filter_map(|row| Some(row.key.as_ref()?.text.as_str()))
        .filter(|key| Key::special(key).is_none())
}

/// Finds the items whose cells are points: all of a table of 0 and 1 that has no key, and any
/// column of numbers that has points and no key.
pub(crate) fn read_as_points(draft: &mut Draft, reading: &Reading) -> Result<(), Diagnostic> {
    for item in &mut draft.items {
        match stated_options(item)? {
            Some(StatedOptions::Kind(kind)) => item.kind = Some(kind),
            Some(StatedOptions::Count(_)) | None => {}
        }
    }
    let is_open =
        |item: &DraftItem| item.kind == Some(Kind::Marked) || real_keys(item).all(|key| key == "1");
    if draft.vocabulary != Vocabulary::Typed || draft.is_export || !draft.items.iter().any(is_open)
    {
        return Ok(());
    }
    let scored = draft
        .items
        .iter()
        .map(|item| Scored::of(item, reading))
        .collect_vec();
    let unmarked = || {
        draft
            .items
            .iter()
            .zip(&scored)
            .filter(|(item, scored)| item.kind != Some(Kind::Marked) && !scored.exceeds_one())
    };
    let count = |applies: &dyn Fn(f64) -> bool| {
        unmarked()
            .map(|(_, scored)| scored.count(applies))
            .sum::<usize>()
    };
    let codes = count(&notation::is_missing_code);
    // Some people type 1 for right and leave the rest empty.
    let is_only_ones = draft
        .items
        .iter()
        .all(|item| real_keys(item).next().is_none())
        && scored.iter().any(|scored| scored.filled() > 0)
        && scored
            .iter()
            .all(|scored| scored.count(|value| value == 1.0) == scored.filled());
    let is_zero_or_one = draft.items.iter().all(is_open)
        && (count(&|value| value == 0.0) > 0 || is_only_ones)
        && (count(&|value| (-1.0..=1.0).contains(&value)) + codes) * 10
            >= unmarked().map(|(_, scored)| scored.filled()).sum::<usize>() * 9;
    // Nobody sets so few questions with numbered options, and gives their points but not their key.
    let is_a_few_essays =
        scored.len() <= 3 && scored.iter().all(|scored| scored.stated_points > Some(1.0));
    let has_numbered_options = draft.items.iter().any(|item| {
        item.kind.is_none() && real_keys(item).any(|key| key.len() == 1 && words::is_digits(key))
    }) || !is_a_few_essays
        && scored.iter().all(Scored::could_be_options);
    let has_keys = draft
        .items
        .iter()
        .any(|item| real_keys(item).next().is_some())
        && !is_zero_or_one;

    for (item, scored) in draft
        .items
        .iter_mut()
        .zip(&scored)
        .filter(|(_, scored)| scored.filled() > 0 || is_only_ones && is_zero_or_one)
    {
        let is_declared = item.kind == Some(Kind::Marked);
        let states_choices = matches!(stated_options(item)?, Some(StatedOptions::Count(_)));
        let is_by_hand = real_keys(item).next().is_none()
            && scored.is_within_points()
            && !states_choices
            && !(has_numbered_options && scored.could_be_options());
        if is_zero_or_one && !is_declared && !scored.exceeds_one() {
            // With part marks among them, numbers below an item's points are points and not shares.
            let is_share = scored.count(|value| value > 0.0 && value < 1.0) == 0;
            item.maximum = scored.stated_points.filter(|_| !is_share).or(Some(1.0));
            item.key_rows.iter_mut().for_each(|row| {
                row.key = row
                    .key
                    .take()
                    .filter(|key| Key::special(&key.text).is_some())
            });
        } else if is_declared || is_by_hand {
            item.maximum = scored.stated_points;
            let has_part_marks =
                scored.count(|value| value > 0.0 && Some(value) < scored.stated_points) > 0;
            item.kind = (is_declared || has_keys || has_part_marks).then_some(Kind::Marked);
        } else {
            continue;
        }
        take_cells_as_points(item, reading);
    }
    // A column that is to be marked by hand and is still empty holds every mark back.
    for item in draft
        .items
        .iter_mut()
        .filter(|item| item.kind == Some(Kind::Marked) && !item.holds_points)
    {
        take_cells_as_points(item, reading);
    }
    Ok(())
}

fn take_cells_as_points(item: &mut DraftItem, reading: &Reading) {
    let (is_marked, maximum) = (item.kind == Some(Kind::Marked), item.maximum);
    let is_code = |value: f64| {
        notation::is_missing_code(value)
            && (value < 0.0 || maximum.is_some_and(|maximum| value > maximum && !is_marked))
    };
    let is_missing = |text: &str| words::is_one_of(&text.to_lowercase(), "na n/a nan null");
    let points = |entry: &Entry| match score(&entry.text) {
        _ if reading.is_omit_code(&entry.text) => Points::None,
        // A dash is work that was not attempted, and NA a mark that is missing.
        _ if is_marked && (entry.text.is_empty() || is_missing(&entry.text)) => Points::Pending,
        value => value.filter(|&value| !is_code(value)).into(),
    };
    item.entries = item
        .entries
        .drain(..)
        .map(|entry| Entry {
            points: points(&entry),
            ..entry
        })
        .collect();
    item.holds_points = true;
}

pub(super) fn points_only(item: &Tallied<'_>) -> Result<Understood, Diagnostic> {
    let key = |(stated, _): (&Stated, &KeyRow)| {
        Key::special(&stated.text).ok_or_else(|| {
            stated.place.has(ItemProblem::KeyWithoutAnswers {
                item: item.draft.id.clone(),
            })
        })
    };
    let is_code = |entry: &Entry| {
        entry.points == Points::None
            && words::number(&entry.text).is_some_and(notation::is_missing_code)
    };
    let is_omit = |entry: &Entry| {
        notation::is_blank(&entry.text) || item.is_omit_code(&entry.text) || is_code(entry)
    };
    let answer = |entry: &Entry| {
        if is_omit(entry) {
            Answer::Omitted
        } else {
            Answer::Unrecorded
        }
    };
    let options = match (item.draft.kind, item.known_options()) {
        (Some(Kind::Text | Kind::Marked), _) => Options::ShortAnswer,
        (_, Some(count)) => Options::Choice {
            labels: Vec::new(),
            count,
            inferred: false,
        },
        _ => Options::Unknown,
    };
    let entries = || item.draft.entries.iter();
    let is_unreadable = |entry: &Entry| {
        item.draft.holds_points
            && entry.points == Points::None
            && !is_omit(entry)
            && !item.reading.is_wrong_code(&entry.text)
    };
    Ok(Understood {
        unstated: exam::Unstated::default(),
        options,
        answers: entries().map(answer).collect(),
        keys: [Ok(Key::Unknown)]
            .into_iter()
            .chain(item.keys().map(key))
            .try_collect()?,
        unreadable: entries().positions(is_unreadable).collect(),
        strays: Vec::new(),
    })
}
