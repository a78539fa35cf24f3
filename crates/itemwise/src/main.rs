//! The command line. The libraries hold the mechanism, and this crate the policy: which files are
//! read, which settings apply, what is redone, and how outputs reach the disk.

mod args;
mod commands;
mod console;
mod discover;
mod load;
mod logging;
mod look;
mod names;
mod pool;
mod publish;
mod run;
mod settings;
mod store;
mod students_files;

use std::process::ExitCode;

use args::{Args, Command};
use clap::Parser;
use exam::Diagnostic;

// Typesetting makes a great many small allocations, on every thread at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PROGRAM: &str = concat!("itemwise ", env!("CARGO_PKG_VERSION"));

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// Some input could not be analysed, and the rest was.
    Incomplete = 1,
    /// Nothing was written.
    Refused = 2,
    /// Another run holds the output folder.
    Busy = 75,
}

/// What ends a command early.
struct Stop {
    exit: Exit,
    problems: Vec<Diagnostic>,
}

impl Stop {
    fn incomplete(problems: Vec<Diagnostic>) -> Self {
        Self { exit: Exit::Incomplete, problems }
    }
}

impl From<Diagnostic> for Stop {
    fn from(problem: Diagnostic) -> Self {
        Self { exit: Exit::Refused, problems: vec![problem] }
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    logging::start(args.verbose, args.log_format);
    let result = match args.command {
        Command::Run(args) => run::run(&args),
        Command::Check(args) => commands::check::check(&args),
        Command::Init(args) => commands::init::init(&args),
        Command::Ckm(args) => commands::ckm::ckm(&args),
        Command::Explain(args) => commands::explain::explain(&args),
        Command::Bank(args) => commands::bank::bank(&args),
        Command::Assemble(args) => commands::assemble::assemble(&args),
        Command::Generate(args) => commands::generate::generate(&args),
    };
    let exit = result.unwrap_or_else(|stop| {
        console::problems(&stop.problems);
        stop.exit
    });
    ExitCode::from(exit as u8)
}
