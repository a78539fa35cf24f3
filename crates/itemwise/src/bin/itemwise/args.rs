//! The arguments as typed.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ArgGroup, Parser, Subcommand, ValueEnum};
use itemwise::OutputFormat;
use scoring::Method;

/// Scores, item statistics and reports for multiple-choice exams, a folder at a time.
#[derive(Parser)]
#[command(
    name = "itemwise",
    version,
    after_help = "\
Examples:
  itemwise init term            Make a starter workbook and settings
  itemwise check term           See how each file is understood
  itemwise run term             Write the reports to reports/term
  itemwise explain term/example.xlsx 0017

Exit status: 0 all done; 1 some input failed, the rest was done; 2 wrong
arguments or settings, nothing written; 75 another run holds the output folder."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Log each file (-v) and each stage (-vv); RUST_LOG overrides this
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
    /// How logs are written to standard error
    #[arg(long, global = true, value_enum, default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

const RUN_EXAMPLES: &str = "Examples:
  itemwise run term
  itemwise run term/maths/topic-1.xlsx --formats xlsx
  itemwise run /srv/exams --out /srv/reports --quiet";

const INIT_EXAMPLES: &str = "Examples:
  itemwise init term
  itemwise init house-style --templates";

const CKM_EXAMPLES: &str = "Examples:
  itemwise ckm --options 4 --correct 24 --incorrect 3 --omitted 3
  itemwise ckm --table
  itemwise ckm --table --options 5 --omit-rate 15%";

const ASSEMBLE_EXAMPLES: &str = r"Examples:
  itemwise assemble bank.csv --name quiz-1 --out term/maths --count 20 --versions 3
  itemwise assemble bank.csv --name quiz-2 --out term/maths --topic matrices=6 --topic series=4 \
      --difficulty 2.5 --scoring elimination --roster roster.csv";

#[derive(Subcommand)]
pub enum Command {
    /// Analyse every test in a folder, and write its reports and marks
    #[command(after_help = RUN_EXAMPLES)]
    Run(Run),
    /// Say how each file is understood, and list every problem; writes nothing
    #[command(after_help = "Example:\n  itemwise check term")]
    Check(Check),
    /// Make a starter workbook and a commented itemwise.toml
    #[command(after_help = INIT_EXAMPLES)]
    Init(Init),
    /// Score one student by the Conditional Knowledge Model, or print its tables
    #[command(after_help = CKM_EXAMPLES)]
    Ckm(Ckm),
    /// Show how one student's mark came about, cell by cell
    #[command(after_help = "Example:\n  itemwise explain term/example.xlsx 0017")]
    Explain(Explain),
    /// Report each bank question's history, and whether to keep, revise or retire it
    #[command(after_help = "Example:\n  itemwise bank bank.csv reports/2025 reports/2026")]
    Bank(Bank),
    /// Draw a test from a bank: papers, key table and answer workbooks
    #[command(after_help = ASSEMBLE_EXAMPLES)]
    Assemble(Assemble),
    /// Write the manual pages and shell completions into a folder
    #[command(after_help = "Example:\n  itemwise generate share")]
    Generate(Generate),
}

#[derive(clap::Args)]
pub struct Run {
    /// A folder of answer files, or one file
    pub input: PathBuf,
    /// Where the reports go [default: reports/<name of INPUT>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Which reports to write; the marks file is always written
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "pdf,xlsx,json"
    )]
    pub formats: Vec<OutputFormat>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Also write a feedback page for every student
    #[arg(long)]
    pub feedback: bool,
    /// Redo everything, changed or not
    #[arg(long)]
    pub force: bool,
    /// Exit with 1 on a warning too, such as a withheld mark
    #[arg(long)]
    pub strict: bool,
    /// Print nothing unless something needs a person
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(clap::Args)]
pub struct Check {
    /// A folder of answer files, or one file
    pub input: PathBuf,
}

#[derive(clap::Args)]
pub struct Init {
    /// The folder to make or to add to; it must not have these files already
    pub dir: PathBuf,
    /// Write a copy of the PDF templates instead, to edit
    #[arg(long)]
    pub templates: bool,
    /// Write a standard-setting panel's workbook instead; DIR is then a test's answers or key table
    #[arg(long, conflicts_with = "templates")]
    pub panel: bool,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["correct", "table"]).required(true))]
pub struct Ckm {
    /// Options per item; "text" for short answers. A table takes several
    #[arg(long, value_delimiter = ',', value_parser = options, required_unless_present = "table")]
    pub options: Vec<f64>,
    /// How many items were answered rightly
    #[arg(long)]
    pub correct: Option<u32>,
    /// How many were answered wrongly
    #[arg(long, default_value_t = 0, conflicts_with = "table")]
    pub incorrect: u32,
    /// How many were left blank
    #[arg(long, default_value_t = 0, conflicts_with = "table")]
    pub omitted: u32,
    /// Print Strashny's tables, test quality and the cost of guessing
    #[arg(long)]
    pub table: bool,
    /// The tables' shares omitted, as 15% or 0.15
    #[arg(long, value_delimiter = ',', value_parser = share, default_value = "0%,5%,10%,20%")]
    #[arg(conflicts_with = "correct")]
    pub omit_rate: Vec<f64>,
}

fn options(text: &str) -> Result<f64, &'static str> {
    let number = if text == "text" {
        Some(f64::INFINITY)
    } else {
        text.parse().ok()
    };
    number
        .filter(|&options| options > 1.0)
        .ok_or("give a number above 1, or text")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or(text.parse::<f64>(), |percent| {
            percent.parse().map(|percent: f64| percent / 100.0)
        });
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0% to 100%")
}

#[derive(clap::Args)]
pub struct Explain {
    /// The answer file, or the folder of returned workbooks
    pub file: PathBuf,
    /// The student's ID, email or full name
    pub student: String,
}

#[derive(clap::Args)]
pub struct Bank {
    /// The spreadsheet of questions; it is never written to
    pub bank: PathBuf,
    /// Folders of earlier reports, with their JSON, oldest first; with none, the bank is only
    /// checked
    pub reports: Vec<PathBuf>,
    /// Where the history goes [default: reports/<name of BANK>-history]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("blueprint").args(["count", "topic", "questions"]).required(true).multiple(true))]
pub struct Assemble {
    /// The spreadsheet of questions; it is never written to
    pub bank: PathBuf,
    /// The test's name
    #[arg(long)]
    pub name: String,
    /// The course's folder, which `run` will read
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    /// How many questions in all
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// How many questions on a topic; repeat for each
    #[arg(long, value_name = "TOPIC=N", value_parser = topic)]
    pub topic: Vec<(String, usize)>,
    /// Questions that must be in, by ID
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    pub questions: Vec<String>,
    /// The mean of the questions' weights to aim at
    #[arg(long, value_name = "WEIGHT")]
    pub difficulty: Option<f64>,
    /// How far off that mean may be
    #[arg(long, default_value_t = 0.1, requires = "difficulty")]
    pub tolerance: f64,
    /// How many scrambled versions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=2000))]
    pub versions: u16,
    /// The same seed and bank give the same test [default: made from the name]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The method that the paper's scoring guide describes
    #[arg(long, default_value = "dichotomous", value_parser = method())]
    pub scoring: Method,
    /// Write an answer workbook for each student on this roster
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(Method::name))
        .try_map(|name| Method::from_name(&name).ok_or("no such method"))
}

fn topic(text: &str) -> Result<(String, usize), &'static str> {
    text.rsplit_once('=')
        .and_then(|(topic, count)| Some((topic.trim().into(), count.trim().parse().ok()?)))
        .ok_or("write it as limits=5")
}

#[derive(clap::Args)]
pub struct Generate {
    /// The folder to write them into
    pub dir: PathBuf,
}
