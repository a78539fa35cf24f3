//! A class with known marks, typed up as people do it: in their language, with titles, helper
//! columns and footers, either way round, and sometimes cut short.

mod languages;
mod style;

use itertools::Itertools;
use languages::{LANGUAGES, Language};
use rand::RngExt;
pub use style::Style;
use style::{Cells, Footer, Headings, KeyPlace, Total};

use crate::{Class, Rows, delimited, letter, random, row, xlsx};

const ESSAY_POINTS: usize = 10;
const SYLLABLES: [&str; 12] = [
    "ka", "lo", "mi", "ne", "ru", "sa", "te", "vo", "di", "pa", "zu", "be",
];
const TEXTS: [&str; 6] = [
    "granite",
    "basalt",
    "red marble",
    "slate",
    "chalk",
    "white quartz",
];

pub struct Dressed {
    pub style: Style,
    pub file_name: &'static str,
    pub answers: Vec<u8>,
    pub key_table: Option<String>,
    pub students: Vec<Student>,
}

pub struct Student {
    /// The ID, or the name where the sheet has no IDs.
    pub known_as: String,
    pub name: String,
    /// `None` for an absentee.
    pub mark: Option<f64>,
}

/// One column, with what stands in each kind of row.
#[derive(Default)]
struct Column {
    heading: String,
    key: String,
    points: String,
    cells: Vec<String>,
    footer: String,
}

struct Typist<'a> {
    class: Class,
    style: &'a Style,
    words: &'a Language,
    weights: Vec<usize>,
    essays: Vec<usize>,
    absentee: Option<usize>,
}

pub fn dressed(seed: u64) -> Dressed {
    let random = &mut random(seed);
    let style = Style::draw(random);
    let class = Class::seeded(seed, random.random_range(6..40), random.random_range(6..26));
    let typist = Typist {
        weights: class
            .items()
            .map(|_| {
                if style.has_weights {
                    random.random_range(1..4)
                } else {
                    1
                }
            })
            .collect(),
        essays: class
            .students()
            .map(|_| {
                if style.has_essay {
                    random.random_range(0..=ESSAY_POINTS)
                } else {
                    0
                }
            })
            .collect(),
        absentee: style
            .has_absentee
            .then(|| random.random_range(1..class.answers.len() - 1)),
        words: &LANGUAGES[style.language],
        style: &style,
        class,
    };
    let (rows, key_rows) = (typist.rows(), typist.key_table());
    let has_key = |place: KeyPlace| style.key == place && style.cells != Cells::ZeroOrOne;
    let mut answers = if has_key(KeyPlace::OwnSheet) {
        xlsx(&[("Sheet1", &rows), (typist.words.key, &key_rows)])
    } else if style.is_workbook {
        xlsx(&[("Sheet1", &rows)])
    } else {
        delimited(&rows, [b',', b';', b'\t'][random.random_range(0..3)])
    };
    if style.is_cut {
        answers.truncate(answers.len() - random.random_range(6..12));
    }
    let student = |student: usize| Student {
        known_as: if style.has_id {
            id(student)
        } else {
            name(student)
        },
        name: name(student),
        mark: (typist.absentee != Some(student)).then(|| typist.mark(student) as f64),
    };
    Dressed {
        file_name: if style.is_workbook {
            "quiz.xlsx"
        } else {
            "quiz.csv"
        },
        answers,
        key_table: has_key(KeyPlace::OwnFile)
            .then(|| String::from_utf8_lossy(&crate::csv(&key_rows)).into()),
        students: typist.class.students().map(student).collect(),
        style: style.clone(),
    }
}

fn id(student: usize) -> String {
    (20_250_310 + 37 * student).to_string()
}

/// An invented word.
fn word(number: usize) -> String {
    let text: String = [number % 12, number / 12 % 12, (number * 5 + 3) % 12]
        .map(|syllable| SYLLABLES[syllable])
        .concat();
    text[..1].to_uppercase() + &text[1..]
}

fn name(student: usize) -> String {
    format!("{} {}", word(student), word(student * 7 + 50))
}

impl Typist<'_> {
    fn earned(&self, student: usize, items: std::ops::Range<usize>) -> usize {
        items
            .filter(|&item| self.class.is_right(student, item))
            .map(|item| self.weights[item])
            .sum()
    }

    fn mark(&self, student: usize) -> usize {
        self.earned(student, self.class.items()) + self.essays[student]
    }

    fn heading(&self, item: usize) -> String {
        let half = self.class.keys.len() / 2;
        match self.style.headings {
            Headings::TwoFamilies if item % 3 == 2 => format!("K{:02}", item + 1),
            Headings::TwoFamilies => format!("X{:02}", item + 1),
            Headings::TwoSections if item >= half => format!("B{}", item + 1 - half),
            Headings::TwoSections => format!("A{}", item + 1),
            Headings::Topics => word(item + 100).to_lowercase(),
            Headings::OneFamily => self.words.item.replace('#', &(item + 1).to_string()),
        }
    }

    fn option(&self, item: usize, option: u8) -> String {
        match self.style.cells {
            Cells::Letters => letter(option),
            Cells::LowerCase => letter(option).to_lowercase(),
            Cells::Numbers => (option + 1).to_string(),
            Cells::OptionTexts => TEXTS[(item + usize::from(option)) % TEXTS.len()].into(),
            Cells::ZeroOrOne => u8::from(option == self.class.keys[item]).to_string(),
        }
    }

    /// A column in which an absentee has nothing.
    fn results(&self, heading: &str, cell: impl Fn(usize) -> String) -> Column {
        let cells = self.class.students().map(|student| {
            if self.absentee == Some(student) {
                String::new()
            } else {
                cell(student)
            }
        });
        Column {
            heading: heading.into(),
            cells: cells.collect(),
            ..Column::default()
        }
    }

    fn item(&self, item: usize) -> Column {
        let present = || {
            self.class
                .students()
                .filter(|&student| self.absentee != Some(student))
        };
        let right = present()
            .filter(|&student| self.class.is_right(student, item))
            .count();
        let answer = |student: usize| {
            self.class.answers[student][item]
                .map_or(String::new(), |option| self.option(item, option))
        };
        let mut column = Column {
            key: self.option(item, self.class.keys[item]),
            points: self.weights[item].to_string(),
            footer: if self.style.footer == Footer::Counts {
                right.to_string()
            } else {
                format!("{:.2}", right as f64 / present().count() as f64)
            },
            ..self.results(&self.heading(item), answer)
        };
        if let Some(absentee) = self.absentee.filter(|absentee| {
            item == 0 && absentee % 2 == 0 && self.style.cells != Cells::OptionTexts
        }) {
            column.cells[absentee] = self.words.absent.into();
        }
        column
    }

    fn people(&self) -> Vec<Column> {
        let (style, words) = (self.style, self.words);
        let column = |heading: &str, cell: &dyn Fn(usize) -> String| Column {
            heading: heading.into(),
            cells: self.class.students().map(cell).collect(),
            ..Column::default()
        };
        let columns = [
            style
                .has_counter
                .then(|| column(words.counter, &|student| (student + 1).to_string())),
            style.has_id.then(|| column(words.id, &id)),
            style.has_name.then(|| column(words.person, &name)),
            style
                .has_group
                .then(|| column(words.group, &|student| letter(student as u8 % 2))),
            style
                .has_flag
                .then(|| column("repeat", &|student| u8::from(student % 3 == 1).to_string())),
        ];
        columns.into_iter().flatten().collect()
    }

    fn columns(&self) -> Vec<Column> {
        let (style, words, class) = (self.style, self.words, &self.class);
        let possible =
            self.weights.iter().sum::<usize>() + if style.has_essay { ESSAY_POINTS } else { 0 };
        let share = |student: usize| 100.0 * self.mark(student) as f64 / possible as f64;
        let total = || self.results(words.total, |student| self.mark(student).to_string());
        let subtotal = |part: &str, items: std::ops::Range<usize>| {
            self.results(&format!("{} {part}", words.total), |student| {
                self.earned(student, items.clone()).to_string()
            })
        };
        let half = class.keys.len() / 2;
        let mut columns = self.people();
        columns.extend((style.total == Total::Leading).then(total));
        for item in class.items() {
            columns.extend(
                (style.total == Total::Subtotals && item == half).then(|| subtotal("I", 0..half)),
            );
            columns.push(self.item(item));
        }
        columns.extend(
            (style.total == Total::Subtotals).then(|| subtotal("II", half..class.keys.len())),
        );
        if style.has_essay {
            columns.push(Column {
                points: ESSAY_POINTS.to_string(),
                ..self.results(words.essay, |student| self.essays[student].to_string())
            });
        }
        let score = |item: usize| {
            self.results(&format!("S{}", item + 1), |student| {
                u8::from(class.is_right(student, item)).to_string()
            })
        };
        columns.extend(class.items().filter(|_| style.has_scores).map(score));
        columns.extend(
            matches!(
                style.total,
                Total::Sum | Total::SumAndPercent | Total::SumAndWrong | Total::Subtotals
            )
            .then(total),
        );
        columns.extend(match style.total {
            Total::SumAndPercent => {
                Some(self.results(words.percent, |student| format!("{:.1}%", share(student))))
            }
            Total::RoundedPercent => {
                Some(self.results(words.percent, |student| share(student).round().to_string()))
            }
            Total::SumAndWrong => Some(self.results(words.wrong, |student| {
                (class.keys.len() - class.total(student)).to_string()
            })),
            _ => None,
        });
        columns
    }

    fn rows(&self) -> Rows {
        let (style, words, columns) = (self.style, self.words, self.columns());
        // A label stands where the name would, or else the ID.
        let label_column =
            usize::from(style.has_counter) + usize::from(style.has_id && style.has_name);
        let labelled = |label: &str, cell: fn(&Column) -> &String| {
            let mut row = columns.iter().map(cell).cloned().collect_vec();
            row[label_column] = label.into();
            row
        };
        let key = |place: KeyPlace| {
            let label = if place == KeyPlace::UnlabelledAboveHeader {
                ""
            } else {
                words.key
            };
            (style.key == place && style.cells != Cells::ZeroOrOne)
                .then(|| labelled(label, |column| &column.key))
        };
        let mut rows: Rows = key(KeyPlace::AboveHeader)
            .or(key(KeyPlace::UnlabelledAboveHeader))
            .into_iter()
            .collect();
        rows.push(
            columns
                .iter()
                .map(|column| column.heading.clone())
                .collect(),
        );
        rows.extend(key(KeyPlace::BelowHeader));
        rows.extend(
            (style.has_weights || style.has_essay)
                .then(|| labelled(words.points, |column| &column.points)),
        );
        rows.extend(self.class.students().map(|student| {
            columns
                .iter()
                .map(|column| column.cells[student].clone())
                .collect()
        }));
        rows.extend(key(KeyPlace::Last));
        rows.extend((style.footer != Footer::None).then(|| {
            labelled(
                if style.footer == Footer::Counts {
                    words.total
                } else {
                    words.mean
                },
                |column| &column.footer,
            )
        }));
        if style.is_transposed {
            rows = (0..columns.len())
                .map(|column| rows.iter().map(|row| row[column].clone()).collect())
                .collect();
        }
        let titles = [
            row![words.title],
            row![words.group, "B", "", "2025-05-06"],
            row![""],
        ];
        let signature = [
            row![""],
            row!["", format!("{}, 6.5.2025", word(140))],
            row!["", name(120)],
        ];
        let signature = signature
            .into_iter()
            .filter(|_| style.footer == Footer::SharesAndSignature);
        let all = titles
            .into_iter()
            .take(style.title_rows)
            .chain(rows)
            .chain(signature)
            .collect_vec();
        let width = all.iter().map(Vec::len).max().unwrap_or(0);
        let padded = |row: Vec<String>| {
            std::iter::repeat_n(String::new(), style.indent)
                .chain(row.into_iter().pad_using(width, |_| String::new()))
                .collect()
        };
        all.into_iter().map(padded).collect()
    }

    fn key_table(&self) -> Rows {
        let keys = self
            .class
            .items()
            .map(|item| row![self.heading(item), self.option(item, self.class.keys[item])]);
        [row![
            self.words.item.replace('#', "").trim_matches(['.', ' ']),
            self.words.key
        ]]
        .into_iter()
        .chain(keys)
        .collect()
    }
}
