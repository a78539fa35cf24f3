//! `itemwise assemble`: a new test in a course's folder, ready for `run` once it has been sat.

use exam::problem::BankProblem;
use std::path::Path;

use analysis::policy::Scoring;
use bank::Bank;
use bank::draw::{self, Blueprint};
use bank::paper::{self, Conduct};
use exam::text::counted;
use ingest::Roster;
use report::workbook::Properties;
use scoring::Method;

use super::{cannot_write, create, require_absent};
use crate::discover::HANDOUT;
use crate::look::Looks;
use crate::names::{self, Namer};
use crate::settings::{self, Layers};
use crate::store::Readers;
use crate::{Exit, Stop, args, console, load, pool, publish, store};

pub fn assemble(args: &args::Assemble) -> Result<Exit, Stop> {
    let bank = Bank::read(&load::argument(&args.bank)?).map_err(Stop::incomplete)?;
    let roster_file = args.roster.as_deref().map(load::argument).transpose()?;
    let roster = roster_file.as_ref().map(Roster::read).transpose()?;
    let seed = args.seed.unwrap_or_else(|| u64::from_str_radix(&store::digest([&args.name])[..6], 16).unwrap_or(0));
    let blueprint = Blueprint {
        named: args.questions.clone(),
        topics: args.topic.clone(),
        count: args.count,
        difficulty: args.difficulty.map(|target| (target, args.tolerance)),
        versions: args.versions.into(),
        seed,
    };
    let versions = draw::draw(&bank, &blueprint).map_err(Stop::incomplete)?;

    let name = names::safe(&args.name);
    let roster_ending = roster_file.as_ref().and_then(|file| file.name.rsplit('.').next()).unwrap_or("csv");
    let [key, handout, returns, roster_copy] = [".key.csv", HANDOUT, "", &format!(".roster.{roster_ending}")]
        .map(|ending| args.out.join(format!("{name}{ending}")));
    require_absent([&key, &handout, &returns, &roster_copy], BankProblem::TestExists)?;
    std::fs::create_dir_all(&args.out).map_err(|error| cannot_write(&args.out, error))?;
    let folder = dunce::canonicalize(&args.out).map_err(|error| cannot_write(&args.out, error))?;
    let resolved = Layers::down_to(&folder, None)?.resolve(&folder, Some(&name))?;
    let mut promised = resolved.values.clone();
    let needs_setting =
        promised.scoring.replace(Scoring::Method(args.scoring)).unwrap_or(Scoring::Method(Method::Dichotomous))
            != Scoring::Method(args.scoring);
    promised.check().map_err(|problem| exam::Place::file("--scoring").has(problem))?;
    let (look, time) = (Looks::default().get(&resolved), publish::time()?.timestamp());
    let conduct = Conduct { method: args.scoring, in_workbooks: roster.is_some() };
    let (threads, of_bank) = (pool::cores(), Readers::of(&args.bank));
    let of_roster = args.roster.as_deref().map_or(Readers::Everyone, Readers::of);

    let papers = pool::map(threads, &versions, |version| {
        let path = handout.join(format!("{name} - paper {}.pdf", version.label));
        let document = paper::document(&args.name, version, versions.len() == 1, conduct);
        create(&path, &publish::typeset(&document, &look, time, &path.to_string_lossy())?, of_bank)
    });
    papers.into_iter().collect::<Result<(), Stop>>()?;
    console::line(format!(
        "Drew {} with seed {seed}, and wrote {} to {}",
        counted(versions[0].questions.len(), "question"),
        counted(versions.len(), "paper"),
        handout.display()
    ));
    if let Some((roster, file)) = roster.zip(roster_file) {
        let (mut namer, properties) =
            (Namer::default(), Properties { title: args.name.clone(), time, letter_paper: look.letter_paper });
        let books: Vec<_> = roster
            .people
            .iter()
            .zip(versions.iter().cycle())
            .map(|(student, version)| {
                (handout.join(namer.take(&format!("{name} - {}", student.id)) + ".xlsx"), student, version)
            })
            .collect();
        let written = pool::map(threads, &books, |(path, student, version)| {
            create(
                path,
                &bank::answer_book::write(version, student, conduct, &properties)
                    .map_err(|error| cannot_write(path, error))?,
                of_bank.and(of_roster),
            )
        });
        written.into_iter().collect::<Result<(), Stop>>()?;
        create(&roster_copy, &file.bytes, of_roster)?;
        std::fs::create_dir(&returns).map_err(|error| cannot_write(&returns, error))?;
        console::line(format!(
            "Wrote {} there too. Put those that come back in {}",
            counted(books.len(), "answer workbook"),
            returns.display()
        ));
    } else {
        console::line(format!(
            "Save the answers as {}.xlsx or .csv, with the columns student, version, 1, 2 and so on.",
            returns.display()
        ));
    }
    create(&key, bank::versions::key_table(&versions).as_bytes(), of_bank)?;
    console::line(format!("Wrote the key to {}. Keep it from students.", key.display()));
    if needs_setting {
        promise_scoring(&args.out.join(settings::FILE_NAME), &name, args.scoring)?;
    }
    Ok(Exit::Done)
}

/// The marks must follow the method that the paper promises, so it goes into the folder's settings.
fn promise_scoring(path: &Path, name: &str, method: Method) -> Result<(), Stop> {
    use std::io::Write;
    let addition = format!("\n[tests.{}]\nscoring = \"{}\"\n", toml::Value::from(name), method.name());
    let before = if path.exists() { std::fs::read_to_string(path).ok() } else { Some(String::new()) };
    if before.is_none_or(|before| toml::from_str::<toml::Table>(&(before + &addition)).is_err()) {
        return Err(Stop::incomplete(vec![
            exam::Place::file(path.to_string_lossy())
                .has(BankProblem::ScoringNotSet { test: name.into(), method: method.name() }),
        ]));
    }
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(addition.as_bytes()))
        .map_err(|error| cannot_write(path, error))?;
    console::line(format!("Added scoring = \"{}\" for this test to {}", method.name(), path.display()));
    Ok(())
}
