//! A standard-setting panel's table: a row for each item, and a column for each judge.

use std::sync::LazyLock;

use exam::{Diagnostic, Figure, Item, Kind, Panel, Rated};
use itertools::Itertools;
use regex::Regex;
use wording::problem::CompanionProblem;

use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::draft::item_names::ItemNames;
use crate::file::headed_table::{HeadedTable, Heading};
use crate::grid::table::Table;

/// A higher number is likelier to be a percentage, whatever the item is out of.
const MOST_POINTS: f64 = 25.0;

/// The columns that are no judge's.
fn headings() -> [Heading; 9] {
    [
        ("item", Concept::Item.spellings()),
        ("category", "category"),
        ("text", "text questiontext itemtext stem question"),
        ("key", Concept::Key.spellings()),
        ("options", Concept::Options.spellings()),
        ("points", Concept::Points.spellings()),
        ("topic", Concept::Topic.spellings()),
        ("section", Concept::Section.spellings()),
        ("reason", Concept::Reason.spellings()),
    ]
}

/// People add a row or a column of means, and a column of how hard the items proved.
fn is_worked_out(label: &str) -> bool {
    let concepts = [
        Concept::Summary,
        Concept::Total,
        Concept::Detail,
        Concept::Use,
    ];
    let word = words::slug(label);
    concepts.iter().any(|concept| concept.has(&word))
        || label.split(|c: char| !c.is_alphabetic()).any(|word| {
            words::is_one_of(
                &word.to_lowercase(),
                "no nr number mean average avg median sd stdev cut total range actual \
                 observed p facility spread variance agreement difficulty diff difference",
            )
        })
}

pub(crate) fn read(table: Table, items: &[Item], is_pooled: bool) -> Result<Panel, Diagnostic> {
    let headed = HeadedTable::find(table, &headings(), |columns| columns.contains(&"item"))
        .map_err(|table| table.place.has(CompanionProblem::StandardUnheaded))?;
    let table = &headed.table;
    let names = ItemNames::new(
        items
            .iter()
            .map(|item| (item.id.as_str(), item.text.as_deref())),
        !is_pooled,
    );
    let mut rows = vec![None; items.len()];
    for row in headed.rows() {
        let name = headed.text(row, "item");
        let refuse = |problem| Err(headed.place(row, "item").has(problem).found(name));
        match names.find(name) {
            Some(item) if rows[item].replace(row).is_some() => {
                return refuse(CompanionProblem::RatedTwice);
            }
            None if !name.is_empty() && !is_worked_out(name) => {
                return refuse(CompanionProblem::RatedItemUnknown);
            }
            _ => {}
        }
    }
    let heading = |column: usize| table.text(headed.header, column);
    let cells = |column: usize| {
        rows.iter()
            .flatten()
            .map(move |&row| table.text(row, column))
    };
    let is_judge = |&column: &usize| {
        headed.columns[column].is_empty()
            && !is_worked_out(heading(column))
            && cells(column).any(|text| words::share(text).is_some())
    };
    let candidates = (0..headed.columns.len()).filter(is_judge).collect_vec();
    // A judge may be called Max or Min, so such a column is passed over only if it repeats the
    // others.
    let is_extreme = |column: usize| {
        let repeats_another = |&row: &usize| {
            candidates
                .iter()
                .any(|&other| other != column && table.text(row, other) == table.text(row, column))
        };
        words::is_one_of(&words::slug(heading(column)), "min max minimum maximum")
            && rows.iter().flatten().all(repeats_another)
    };
    let judges = candidates
        .iter()
        .copied()
        .filter(|&column| !is_extreme(column))
        .collect_vec();
    if let Some(column) = rival(judges.iter().map(|&column| (column, heading(column)))) {
        return Err(table
            .place_of(headed.header, column)
            .has(CompanionProblem::RivalRatings)
            .found(heading(column)));
    }
    // Each judge may write shares in their own way.
    // Where the two are mixed, the rarer is refused. So are small numbers that may be points.
    let is_in_percent = |&column: &usize| {
        let numbers = cells(column)
            .filter_map(words::number)
            .filter(|&number| number > 0.0)
            .collect_vec();
        let fractions = numbers.iter().filter(|&&number| number < 1.0).count();
        numbers.iter().any(|&number| number > 10.0) && fractions * 2 <= numbers.len()
    };
    let in_percent = judges.iter().map(is_in_percent).collect_vec();
    let rating = |item: &Item, row: usize, column: usize, is_in_percent: bool| {
        let text = table.text(row, column);
        if crate::cell::notation::is_blank(text) {
            return Ok(Figure::NONE);
        }
        let share = match words::number(text).filter(|_| is_in_percent && !text.contains('%')) {
            // Among percentages, 0.6 was probably not meant as 0.6%, nor 6 for an essay of 10
            // points as 6%.
            Some(percent) => {
                let may_be_points =
                    item.kind == Kind::Marked && percent <= item.marking.points.min(MOST_POINTS);
                Some(percent / 100.0).filter(|_| percent == 0.0 || percent >= 1.0 && !may_be_points)
            }
            None => words::share(text),
        };
        let share = share.filter(|share| (0.0..=1.0).contains(share));
        share.map(Figure::from).ok_or_else(|| {
            table
                .place_of(row, column)
                .has(CompanionProblem::InvalidRating)
                .found(text)
        })
    };
    let rated = |(item, row): (&Item, &Option<usize>)| {
        let Some(row) = *row else {
            return Ok(Rated {
                ratings: vec![Figure::NONE; judges.len()],
                category: None,
                lacks_a_rating: true,
            });
        };
        let ratings = judges
            .iter()
            .zip(&in_percent)
            .map(|(&column, &is_in_percent)| rating(item, row, column, is_in_percent));
        let category = Some(headed.text(row, "category")).filter(|text| !text.is_empty());
        Ok::<_, Diagnostic>(Rated {
            ratings: ratings.try_collect()?,
            category: category.map(String::from),
            lacks_a_rating: judges
                .iter()
                .any(|&column| table.text(row, column).is_empty()),
        })
    };
    let items: Vec<Rated> = items.iter().zip(&rows).map(rated).try_collect()?;
    if let Some(judge) = far_below_the_others(&items, judges.len()) {
        let problem = table
            .place_of(headed.header, judges[judge])
            .has(CompanionProblem::OddJudge);
        return Err(problem.found(heading(judges[judge])));
    }
    Ok(Panel {
        judges: judges
            .iter()
            .map(|&column| heading(column).to_owned())
            .collect(),
        items,
    })
}

/// The first column that rates the items anew: an agreed rating beside the judges', or a second
/// round.
fn rival<'a>(columns: impl Iterator<Item = (usize, &'a str)>) -> Option<usize> {
    static STAGE: LazyLock<Regex> = LazyLock::new(|| {
        words::regex(r"(?i)\b(agreed|consensus|final|revised|round ?\d)\b|\S[ _-]+(r\d)\b")
    });
    let stage = |heading: &str| {
        Some(
            STAGE
                .captures(heading)?
                .iter()
                .skip(1)
                .flatten()
                .next()?
                .as_str()
                .to_lowercase(),
        )
    };
    let mut stages = columns.map(|(column, heading)| (column, stage(heading)));
    let (_, first) = stages.next()?;
    stages
        .find(|(_, stage)| *stage != first)
        .map(|(column, _)| column)
}

/// A column of spreads or differences has far lower numbers than any judge's.
fn far_below_the_others(items: &[Rated], judges: usize) -> Option<usize> {
    let mean = |judge: usize| {
        let ratings = items
            .iter()
            .filter_map(|item| item.ratings[judge].get())
            .collect_vec();
        ratings.iter().sum::<f64>() / ratings.len() as f64
    };
    let means = (0..judges).map(mean).collect_vec();
    let highest = means.iter().copied().fold(0.0, f64::max);
    means
        .iter()
        .position(|&mean| mean < 0.2 && 2.0 * mean < highest)
}
