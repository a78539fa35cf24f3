//! The command line. It parses the arguments, calls the library, and prints what comes back.

mod args;
mod check;
mod ckm;
mod console;
mod generate;
mod logging;
mod run;
mod status;

use std::process::ExitCode;

use args::{Args, Command};
use clap::Parser;
use itemwise::{Assembly, Blueprint, Error};
use status::Status;

// Typesetting makes a great many small allocations, on every thread at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = Args::parse();
    logging::start(args.verbose, args.log_format);
    let status = execute(args.command).unwrap_or_else(|error| {
        console::problems(error.problems());
        Status::from(&error)
    });
    status.into()
}

fn execute(command: Command) -> Result<Status, Error> {
    let observer = &console::show;
    match command {
        Command::Run(args) => return run::run(args),
        Command::Check(args) => return Ok(check::print(&itemwise::check(&args.input)?)),
        Command::Explain(args) => {
            let explanation = itemwise::explain(&args.file, &args.student)?;
            console::lines(explanation.lines);
            if !explanation.problems.is_empty() {
                return Err(Error::Incomplete(explanation.problems));
            }
        }
        Command::Init(args) if args.templates => itemwise::init_templates(&args.dir, observer)?,
        Command::Init(args) if args.panel => itemwise::init_panel(&args.dir, observer)?,
        Command::Init(args) => itemwise::init(&args.dir, observer)?,
        Command::Ckm(args) => console::lines(ckm::lines(&args)?),
        Command::Bank(args) => {
            itemwise::history(&args.bank, &args.reports, args.out.as_deref(), observer)?
        }
        Command::Assemble(args) => itemwise::assemble(&assembly(args), observer)?,
        Command::Generate(args) => generate::generate(&args.dir)?,
    }
    Ok(Status::Done)
}

fn assembly(args: args::Assemble) -> Assembly {
    let blueprint = Blueprint {
        named: args.questions,
        topics: args.topic,
        count: args.count,
        difficulty: args.difficulty.map(|target| (target, args.tolerance)),
        versions: args.versions.into(),
        seed: args.seed.unwrap_or_else(|| Assembly::seed_for(&args.name)),
    };
    Assembly {
        bank: args.bank,
        name: args.name,
        out: args.out,
        blueprint,
        scoring: args.scoring,
        roster: args.roster,
    }
}
