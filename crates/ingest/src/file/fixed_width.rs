//! Scanner files in which a place on the line gives the meaning. They become plain tables.

use exam::{Diagnostic, Place};
use serde::{Deserialize, Serialize};
use wording::detail;

use crate::grid::limits::ITEMS;
use crate::grid::table::{Table, TableBuilder};

/// The first and last character of a field, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[usize; 2]", into = "[usize; 2]")]
struct Span([usize; 2]);

impl TryFrom<[usize; 2]> for Span {
    type Error = &'static str;
    fn try_from([first, last]: [usize; 2]) -> Result<Self, Self::Error> {
        let fits = first >= 1 && last >= first && last - first < ITEMS;
        fits.then_some(Self([first, last]))
            .ok_or(detail::EXPECTED_RANGE)
    }
}

impl From<Span> for [usize; 2] {
    fn from(span: Span) -> Self {
        span.0
    }
}

impl Span {
    fn of(self, line: &str) -> impl Iterator<Item = char> {
        line.chars().take(self.0[1]).skip(self.0[0] - 1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FixedWidth {
    id: Span,
    name: Option<Span>,
    version: Option<Span>,
    answers: Span,
    /// How many of the first lines are keys: one, or one for each version.
    #[serde(default)]
    key_lines: usize,
}

impl FixedWidth {
    pub(super) fn table(&self, place: Place, text: &str) -> Result<Table, Diagnostic> {
        let items = self.answers.0[1] + 1 - self.answers.0[0];
        let mut lines = Lines::new(place, text.len(), items)?;
        for (index, (number, line)) in numbered_lines(text).enumerate() {
            let field =
                |span: Option<Span>| span.map_or_else(String::new, |span| span.of(line).collect());
            let person = if index < self.key_lines {
                ["KEY".into(), String::new()]
            } else {
                [field(Some(self.id)), field(self.name)]
            };
            lines.add(
                number,
                [&person[0], &person[1], &field(self.version)],
                self.answers.of(line),
            )?;
        }
        lines.finish(|item| self.answers.0[0] - 1 + item)
    }
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    // Old scanners end the file with Ctrl-Z.
    (0..)
        .zip(text.trim_end_matches('\u{1a}').lines())
        .filter(|(_, line)| !line.trim().is_empty())
}

/// Builds the plain table. Its cells are named by line and character, as a spreadsheet would.
struct Lines(TableBuilder);

impl Lines {
    const PERSON: [&str; 3] = ["student", "name", "version"];

    fn new(place: Place, size: usize, items: usize) -> Result<Self, Diagnostic> {
        let mut builder = TableBuilder::new(place, size);
        let headings = Self::PERSON
            .map(String::from)
            .into_iter()
            .chain((1..=items).map(|number| format!("Q{number}")));
        headings
            .enumerate()
            .try_for_each(|(column, heading)| builder.set(0, column, &heading))?;
        Ok(Self(builder))
    }

    fn add(
        &mut self,
        line: u32,
        person: [&str; 3],
        answers: impl Iterator<Item = char>,
    ) -> Result<(), Diagnostic> {
        person
            .into_iter()
            .enumerate()
            .try_for_each(|(column, text)| self.0.set(line + 1, column, text))?;
        answers.enumerate().try_for_each(|(item, answer)| {
            self.0.set(
                line + 1,
                Self::PERSON.len() + item,
                answer.encode_utf8(&mut [0; 4]),
            )
        })
    }

    fn finish(self, character: impl Fn(usize) -> usize) -> Result<Table, Diagnostic> {
        let mut table = self.0.finish()?;
        table.drop_added_heading();
        table
            .columns
            .iter_mut()
            .skip(Self::PERSON.len())
            .enumerate()
            .for_each(|(item, column)| column.number = character(item) as u32);
        Ok(table)
    }
}

/// Whether the lines are alike enough in length, and dense enough in digits, to be scanner records.
pub(super) fn looks_fixed(text: &str) -> bool {
    let lines: Vec<&str> = numbered_lines(text)
        .take(20)
        .map(|(_, line)| line)
        .collect();
    let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let is_record = |line: &str| {
        line.len() * 5 >= longest * 4
            && line.bytes().filter(u8::is_ascii_digit).count() >= 3
            && line.bytes().filter(u8::is_ascii_lowercase).count() * 3 < line.len()
    };
    (lines.len() >= 3 && longest >= 10 || lines.len() == 2 && longest >= 40)
        && lines.iter().filter(|line| is_record(line)).count() * 10 >= lines.len() * 9
}

/// The first line of a file for Iteman 3.
pub(super) struct ControlLine {
    items: usize,
    /// The marks for omitted and for not reached.
    blanks: [char; 2],
    id_width: usize,
}

impl ControlLine {
    pub fn of(text: &str) -> Option<Self> {
        let &[items, omitted, not_reached, id_width] = text
            .lines()
            .next()?
            .split_whitespace()
            .take(5)
            .collect::<Vec<_>>()
            .as_slice()
        else {
            return None;
        };
        let line = Self {
            items: items.parse().ok()?,
            blanks: [omitted.parse().ok()?, not_reached.parse().ok()?],
            id_width: id_width.parse().ok()?,
        };
        (text.lines().nth(3)?.trim().len() == line.items).then_some(line)
    }
}

/// After the control line come the key, the numbers of options, and Y or N for each item.
pub(super) fn iteman(place: Place, text: &str, control: ControlLine) -> Result<Table, Diagnostic> {
    let ControlLine {
        items,
        blanks,
        id_width,
    } = control;
    let mut lines = Lines::new(place.clone(), text.len(), items)?;
    for (number, line) in numbered_lines(text) {
        match number {
            0 => {}
            1 => lines.add(number, ["KEY", "", ""], line.trim().chars())?,
            2 => lines.add(number, ["OPTIONS", "", ""], line.trim().chars())?,
            3 => lines.add(
                number,
                ["POINTS", "", ""],
                line.trim()
                    .chars()
                    .map(|include| if include == 'N' { '0' } else { '1' }),
            )?,
            _ => {
                let answers = line.chars().skip(id_width).take(items).map(|answer| {
                    if blanks.contains(&answer) {
                        ' '
                    } else {
                        answer
                    }
                });
                lines.add(
                    number,
                    [&line.chars().take(id_width).collect::<String>(), "", ""],
                    answers,
                )?;
            }
        }
    }
    lines.finish(|item| id_width.saturating_add(item))
}
