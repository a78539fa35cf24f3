//! The lecturer's spreadsheet of questions. It is only ever read.

use exam::{Diagnostic, Key, OptionSet, Place};
use ingest::words::{self, slug};
use ingest::{HeadedTable, Heading, InputFile, damage};
use itertools::Itertools;
use wording::problem::BankProblem;
use wording::text::letter;

const OPTION_COLUMNS: [Heading; 26] = [
    ("a", "a optiona option1"),
    ("b", "b optionb option2"),
    ("c", "c optionc option3"),
    ("d", "d optiond option4"),
    ("e", "e optione option5"),
    ("f", "f optionf option6"),
    ("g", "g optiong option7"),
    ("h", "h optionh option8"),
    ("i", "i optioni option9"),
    ("j", "j optionj option10"),
    ("k", "k optionk option11"),
    ("l", "l optionl option12"),
    ("m", "m optionm option13"),
    ("n", "n optionn option14"),
    ("o", "o optiono option15"),
    ("p", "p optionp option16"),
    ("q", "q optionq option17"),
    ("r", "r optionr option18"),
    ("s", "s options option19"),
    ("t", "t optiont option20"),
    ("u", "u optionu option21"),
    ("v", "v optionv option22"),
    ("w", "w optionw option23"),
    ("x", "x optionx option24"),
    ("y", "y optiony option25"),
    ("z", "z optionz option26"),
];
const COLUMNS: [Heading; 8] = [
    ("id", "id questionid itemid item"),
    ("text", "text questiontext question stem"),
    ("options", "options"),
    ("key", "key answer correct correctanswer"),
    ("topic", "topic category"),
    ("points", "points marks"),
    ("weight", "weight difficulty difficultyweight"),
    ("status", "status"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub id: String,
    pub text: String,
    /// Empty for a short answer.
    pub options: Vec<String>,
    pub key: Key,
    pub topic: String,
    pub points: f64,
    /// How hard the lecturer judges it, on any scale where more is harder.
    pub weight: Option<f64>,
    pub is_retired: bool,
    pub place: Place,
}

impl Question {
    /// The key as a key table writes it, for options printed in this order.
    pub fn key_text(&self, order: &[usize]) -> String {
        let letters = |set: OptionSet, separator| {
            order
                .iter()
                .positions(|&option| set.contains(option))
                .map(letter)
                .join(separator)
        };
        match &self.key {
            Key::AnyOf(set) => letters(*set, "|"),
            Key::Exactly(set) => letters(*set, "+"),
            Key::Written(answers) => answers.join("|"),
            _ => String::new(),
        }
    }

    pub fn master_key(&self) -> String {
        self.key_text(&(0..self.options.len()).collect_vec())
    }
}

pub struct Bank {
    pub name: String,
    pub questions: Vec<Question>,
}

impl Bank {
    /// Reads the first sheet that has the columns id, text and key. Refuses with every problem.
    pub fn read(file: &InputFile) -> Result<Self, Vec<Diagnostic>> {
        let headings = [COLUMNS.as_slice(), &OPTION_COLUMNS].concat();
        let tables = ingest::tables(file, None).map_err(|problem| vec![problem])?;
        let table = tables.into_iter().find_map(|table| {
            HeadedTable::find(table, &headings, |found| {
                ["id", "text", "key"]
                    .iter()
                    .all(|name| found.contains(name))
            })
            .ok()
        });
        let table = table.ok_or_else(|| vec![file.place().has(BankProblem::Unheaded)])?;
        // A line with one cell in it is a heading or a remark.
        let rows = table.rows().filter(|&row| {
            ["id", "text", "key"]
                .iter()
                .filter(|name| !table.text(row, name).is_empty())
                .count()
                > 1
        });
        let (questions, mut problems): (Vec<Question>, Vec<Diagnostic>) =
            rows.map(|row| question(&table, row)).partition_result();
        let repeated = questions
            .iter()
            .duplicates_by(|question| question.id.to_lowercase());
        problems.extend(repeated.map(|question| {
            question.place.has(BankProblem::RepeatedId {
                question: question.id.clone(),
            })
        }));
        if problems.is_empty() {
            Ok(Self {
                name: file.name.clone(),
                questions,
            })
        } else {
            Err(problems)
        }
    }
}

fn question(table: &HeadedTable, row: usize) -> Result<Question, Diagnostic> {
    for name in table.columns.iter().filter(|name| !name.is_empty()) {
        damage::check(table.text(row, name), || table.place(row, name))?;
    }
    let refuse = |name: &str, problem: BankProblem| table.place(row, name).has(problem);
    let required = |name: &'static str| {
        Some(table.text(row, name))
            .filter(|text| !text.is_empty())
            .ok_or_else(|| refuse(name, BankProblem::MissingField { field: name }))
    };
    let (id, text, key) = (required("id")?, required("text")?, required("key")?);
    let number = |name: &'static str| {
        let parse = |text| {
            words::number(text)
                .filter(|&number| number > 0.0)
                .ok_or_else(|| refuse(name, BankProblem::InvalidNumber { field: name }).found(text))
        };
        Some(table.text(row, name))
            .filter(|text| !text.is_empty())
            .map(parse)
            .transpose()
    };

    let mut options: Vec<String> = OPTION_COLUMNS
        .iter()
        .map(|(name, _)| table.text(row, name).into())
        .collect();
    if options.iter().all(String::is_empty) {
        options = table
            .text(row, "options")
            .split('|')
            .map(|option| option.trim().into())
            .collect();
    }
    while options.pop_if(|option| option.is_empty()).is_some() {}
    if options.is_empty() && matches!(slug(key).as_str(), "true" | "false") {
        options = vec!["True".into(), "False".into()];
    }
    if options.len() == 1
        || options.len() > OPTION_COLUMNS.len()
        || options.iter().any(String::is_empty)
    {
        return Err(refuse(
            "text",
            BankProblem::InvalidOptions {
                question: id.into(),
            },
        ));
    }
    let key = parse_key(key, &options).ok_or_else(|| {
        refuse(
            "key",
            BankProblem::KeyIsNoOption {
                question: id.into(),
            },
        )
        .found(key)
    })?;
    Ok(Question {
        id: id.into(),
        text: text.into(),
        options,
        key,
        topic: table.text(row, "topic").into(),
        points: number("points")?.unwrap_or(1.0),
        weight: number("weight")?,
        is_retired: slug(table.text(row, "status")).starts_with("retire"),
        place: table.place(row, "id"),
    })
}

fn parse_key(key: &str, options: &[String]) -> Option<Key> {
    if options.is_empty() {
        return Some(Key::Written(
            words::alternatives(key)
                .into_iter()
                .map(Into::into)
                .collect(),
        ));
    }
    let by_letters = ingest::notation::letters(key).filter(|set| set.span() <= options.len());
    let set = by_letters.or_else(|| {
        options
            .iter()
            .position(|option| option.to_lowercase() == key.to_lowercase())
            .map(OptionSet::one)
    })?;
    match (set.len(), key.contains('|')) {
        (1, _) => Some(Key::AnyOf(set)),
        (accepted, true) => (accepted < options.len()).then_some(Key::AnyOf(set)),
        _ => Some(Key::Exactly(set)),
    }
}
