//! Which columns say who a student is. An ID beats a name, and a name beats a row number.

use itertools::Itertools;

use super::{People, is_nobody};
use crate::cell::series::Numbered;
use crate::cell::vocabulary::{self, Concept, asks_for_id};
use crate::cell::words::{self, slug};
use crate::grid::content::{Content, Holding};
use crate::grid::table::Table;

struct Candidate<'a> {
    index: usize,
    slug: String,
    /// What a part of its heading suggests.
    meaning: Option<Concept>,
    content: Content<'a>,
}

impl Candidate<'_> {
    fn holds_codes(&self) -> bool {
        let is_code = |text: &str| {
            let is_fraction = text.contains(['.', ','])
                && words::number(text).is_some_and(|number| number.fract() != 0.0);
            text.contains(|c: char| c.is_ascii_digit())
                && text.len() <= 40
                && !is_fraction
                && text.split(' ').count() < 3
        };
        let is_picture = |text: &str| {
            [".jpg", ".png", ".tif", ".pdf"]
                .iter()
                .any(|ending| text.to_lowercase().ends_with(ending))
        };
        self.content.tells_rows_apart()
            && !self.content.is_counter
            && matches!(self.content.holding, Holding::Text | Holding::Numbers)
            && self.content.share(is_code) > 0.8
            && self.content.share(is_picture) < 0.5
    }

    fn holds_names(&self) -> bool {
        let is_name = |text: &str| {
            !text.contains(|c: char| c.is_ascii_digit()) && text.split(' ').count() <= 7
        };
        matches!(self.content.holding, Holding::Text | Holding::Letters)
            && self.content.share(is_name) > 0.8
    }

    fn width(&self) -> usize {
        self.content
            .values
            .iter()
            .map(|(text, _)| text.len())
            .min()
            .unwrap_or(0)
    }
}

impl People {
    /// Looks among `columns`, by the `rows` given. What stands after `first_item` needs its heading
    /// to speak for it.
    pub fn find(
        table: &Table,
        headings: &[&str],
        rows: &[usize],
        columns: impl IntoIterator<Item = usize>,
        first_item: Option<usize>,
    ) -> Self {
        const MEANINGS: [Concept; 8] = [
            Concept::Total,
            Concept::Result,
            Concept::StudentNumber,
            Concept::Name,
            Concept::FirstName,
            Concept::LastName,
            Concept::Group,
            Concept::Person,
        ];
        let columns = columns.into_iter().collect_vec();
        let digits = id_digits(headings, columns.iter().copied());
        let has_values = |&column: &usize| {
            !digits.contains(&column) && rows.iter().any(|&row| !is_nobody(table.text(row, column)))
        };
        let candidate = |index: usize| Candidate {
            index,
            slug: slug(headings[index]),
            meaning: Concept::among(&MEANINGS, headings[index]),
            content: Content::of(table, index, rows),
        };
        let candidates = columns
            .iter()
            .copied()
            .filter(has_values)
            .map(candidate)
            .collect_vec();
        let headed = |concept: Concept| {
            let ranked = candidates
                .iter()
                .filter_map(|column| Some((concept.rank(&column.slug)?, column)));
            ranked
                .sorted_by_key(|&(rank, _)| rank)
                .map(|(_, column)| column)
                .collect_vec()
        };
        let first = |concept: Concept| headed(concept).first().map(|column| column.index);
        let is_leading =
            |column: &Candidate<'_>| first_item.is_none_or(|first| column.index < first);
        let unknown = || {
            candidates
                .iter()
                .filter(|column| !vocabulary::is_person_heading(&column.slug))
        };
        let may_be_person = |column: &&Candidate<'_>| {
            column
                .meaning
                .is_none_or(|meaning| Concept::PEOPLE.contains(&meaning))
        };

        let by_content = || {
            candidates.iter().find(|column| {
                column.content.holding == Holding::Emails
                    && column.content.values.len() * 2 > column.content.filled.min(5)
            })
        };
        let (email, username) = (
            first(Concept::Email).or_else(|| Some(by_content()?.index)),
            first(Concept::Username),
        );
        let mut names = match (
            first(Concept::FirstName),
            first(Concept::LastName),
            first(Concept::Name),
        ) {
            (Some(given), family, whole) => [Some(given), family.or(whole)]
                .into_iter()
                .flatten()
                .dedup()
                .collect_vec(),
            (None, family, whole) => whole.or(family).into_iter().collect(),
        };

        let mut ids = headed(Concept::StudentNumber);
        if ids.is_empty() {
            let says_id = |column: &&Candidate<'_>| {
                asks_for_id(&column.slug)
                    || column.meaning == Some(Concept::StudentNumber)
                        && column.content.tells_rows_apart()
                        && column.content.values.len() > 1
            };
            ids.extend(
                unknown()
                    .filter(says_id)
                    .min_by_key(|column| (!asks_for_id(&column.slug), column.content.is_counter)),
            );
        }
        let people = headed(Concept::Person);
        ids.extend(people.iter().filter(|column| !column.holds_names()));
        // Long codes are more likely IDs than short ones, which may be seats.
        let codes = unknown().filter(may_be_person).filter(|column| {
            column.holds_codes()
                && (is_leading(column) || column.width() >= 5 || column.meaning.is_some())
        });
        let code = codes.min_by_key(|column| {
            (
                column.width() < 4,
                column.meaning == Some(Concept::Name),
                !is_leading(column),
            )
        });
        let is_row_number =
            |column: &Candidate<'_>| column.content.is_counter && column.slug == "id";
        if ids.iter().all(|column| is_row_number(column))
            && email.or(username).is_none()
            && digits.is_empty()
        {
            ids.extend(code);
        }
        let is_counted = ids.first().is_some_and(|column| is_row_number(column));
        let mut ids = ids.into_iter().map(|column| column.index).collect_vec();
        // A column headed "student" that holds names is the ID only where nothing else is.
        for column in people.iter().filter(|column| column.holds_names()) {
            if ids.is_empty() && digits.is_empty() {
                ids.push(column.index)
            } else if names.is_empty() {
                names.push(column.index)
            }
        }
        ids = ids
            .into_iter()
            .chain(username)
            .chain(email)
            .unique()
            .collect();
        if is_counted {
            ids.rotate_left(1);
        }

        if names.is_empty() {
            let is_name = |column: &&Candidate<'_>| {
                let is_part = column.meaning.is_some()
                    || is_leading(column)
                        && column.content.holding == Holding::Text
                        && column.content.values.len() * 2 > column.content.filled;
                column.holds_names()
                    && is_part
                    && !ids.contains(&column.index)
                    && (first_item.is_some() || ids.is_empty())
            };
            let parts = unknown()
                .filter(may_be_person)
                .filter(is_name)
                .collect_vec();
            // Given and family names stand side by side, each mostly one word.
            let is_whole =
                |column: &Candidate<'_>| column.content.share(|text| text.contains(' ')) > 0.5;
            names = match parts.as_slice() {
                [a, b, ..] if a.index + 1 == b.index && !is_whole(a) => vec![a.index, b.index],
                parts => parts.iter().take(1).map(|column| column.index).collect(),
            };
        }
        if ids.is_empty() && names.is_empty() && digits.is_empty() {
            let leading = || {
                unknown()
                    .find(|column| {
                        is_leading(column)
                            && column.meaning != Some(Concept::Group)
                            && column.content.tells_rows_apart()
                            && column.content.holding != Holding::Times
                    })
                    .map(|column| column.index)
            };
            ids.extend(first(Concept::Image).or_else(leading));
        }
        Self {
            ids,
            digits,
            names,
            email,
            username,
            ..Self::default()
        }
        .with_heading(headings)
    }
}

/// The columns such as `id.d1` or `[student_id] Question001`, in which a scanner wrote an ID digit
/// by digit.
pub(crate) fn id_digits(headings: &[&str], columns: impl Iterator<Item = usize>) -> Vec<usize> {
    let place = |column: usize| {
        let heading = Numbered::of(headings[column]).filter(|heading| heading.rest.is_empty())?;
        let stems =
            ["", "question", "digit", "d", "id", "q"].map(|field| heading.stem.strip_suffix(field));
        stems
            .into_iter()
            .flatten()
            .any(|stem| Concept::StudentNumber.has(stem))
            .then_some((heading.number, column))
    };
    let digits = columns
        .filter_map(place)
        .sorted()
        .map(|(_, column)| column)
        .collect_vec();
    // Where nearly every column is so headed, they are items that go by their IDs.
    if digits.len() > 1 && digits.len() <= 20 && digits.len() + 2 < headings.len() {
        digits
    } else {
        Vec::new()
    }
}
