//! A new test in a course's folder, ready for `run` once it has been sat.

use std::path::{Path, PathBuf};

use bank::Bank;
use bank::draw::{self, Blueprint};
use bank::paper::{self, Administration};
use ingest::Roster;
use marking::policy::Scoring;
use scoring::Method;
use wording::problem::BankProblem;
use wording::{count, terminal as say};
use workbook::Properties;

use super::writing::{cannot_write, create, require_absent, say};
use crate::disk::files;
use crate::disk::hash::digest;
use crate::disk::names::{self, Namer};
use crate::disk::readers::Readers;
use crate::input::discover::HANDOUT;
use crate::input::settings::{self, Layers};
use crate::output::house_style::HouseStyles;
use crate::output::publish;
use crate::{Error, Observer, pool};

/// A test to draw from a bank.
#[derive(Debug)]
pub struct Assembly {
    /// The spreadsheet of questions, which is never written to.
    pub bank: PathBuf,
    pub name: String,
    /// The course's folder.
    pub out: PathBuf,
    pub blueprint: Blueprint,
    /// The method that the paper's scoring guide describes.
    pub scoring: Method,
    /// Each student on it gets an answer workbook.
    pub roster: Option<PathBuf>,
}

impl Assembly {
    /// The seed to use where none is chosen, so that one name always gives the same test.
    pub fn seed_for(name: &str) -> u64 {
        u64::from_str_radix(&digest([name])[..6], 16).unwrap_or(0)
    }
}

/// Writes the papers, the key table and any answer workbooks.
///
/// # Errors
///
/// [`Error::Refused`] if the test exists already, or the settings are wrong. [`Error::Incomplete`]
/// if the bank is faulty or cannot meet the blueprint, or a file cannot be written.
pub fn assemble(assembly: &Assembly, observer: Observer<'_>) -> Result<(), Error> {
    let bank = Bank::read(&files::argument(&assembly.bank)?).map_err(Error::Incomplete)?;
    let roster_file = assembly
        .roster
        .as_deref()
        .map(files::argument)
        .transpose()?;
    let roster = roster_file.as_ref().map(Roster::read).transpose()?;
    let seed = assembly.blueprint.seed;
    let versions = draw::draw(&bank, &assembly.blueprint).map_err(Error::Incomplete)?;

    let name = names::safe(&assembly.name);
    let roster_ending = roster_file
        .as_ref()
        .and_then(|file| file.name.rsplit('.').next())
        .unwrap_or("csv");
    let [key, handout, returns, roster_copy] =
        [".key.csv", HANDOUT, "", &format!(".roster.{roster_ending}")]
            .map(|ending| assembly.out.join(format!("{name}{ending}")));
    require_absent(
        [&key, &handout, &returns, &roster_copy],
        BankProblem::TestExists,
    )?;
    std::fs::create_dir_all(&assembly.out).map_err(|error| cannot_write(&assembly.out, error))?;
    let folder =
        dunce::canonicalize(&assembly.out).map_err(|error| cannot_write(&assembly.out, error))?;
    let resolved = Layers::down_to(&folder, None)?.resolve(&folder, Some(&name))?;
    let mut promised = resolved.values.clone();
    let needs_setting = promised
        .scoring
        .replace(Scoring::Method(assembly.scoring))
        .unwrap_or(Scoring::Method(Method::Dichotomous))
        != Scoring::Method(assembly.scoring);
    promised
        .check()
        .map_err(|problem| exam::Place::file("--scoring").has(problem))?;
    let (house_style, time) = (
        HouseStyles::default().get(&resolved),
        publish::time()?.timestamp(),
    );
    let administration = Administration {
        method: assembly.scoring,
        in_workbooks: roster.is_some(),
    };
    let (threads, of_bank) = (pool::threads(None), Readers::of(&assembly.bank));
    let of_roster = assembly
        .roster
        .as_deref()
        .map_or(Readers::Everyone, Readers::of);

    let papers = pool::map(threads, &versions, |version| {
        let path = handout.join(format!("{name} - paper {}.pdf", version.label));
        let document =
            paper::document(&assembly.name, version, versions.len() == 1, administration);
        create(
            &path,
            &publish::typeset(
                &document,
                &house_style,
                time,
                &path.to_string_lossy(),
                observer,
            )?,
            of_bank,
        )
    });
    papers.into_iter().collect::<Result<(), Error>>()?;
    say(
        observer,
        say::drew(
            count::questions(versions[0].questions.len()),
            seed,
            count::papers(versions.len()),
            handout.display(),
        ),
    );
    if let Some((roster, file)) = roster.zip(roster_file) {
        let (mut namer, properties) = (
            Namer::default(),
            Properties {
                title: assembly.name.clone(),
                time,
                letter_paper: house_style.letter_paper,
            },
        );
        let books: Vec<_> = roster
            .people
            .iter()
            .zip(versions.iter().cycle())
            .map(|(student, version)| {
                (
                    handout.join(namer.take(&format!("{name} - {}", student.id)) + ".xlsx"),
                    student,
                    version,
                )
            })
            .collect();
        let written = pool::map(threads, &books, |(path, student, version)| {
            create(
                path,
                &bank::answer_book::write(version, student, administration, &properties)
                    .map_err(|error| cannot_write(path, error))?,
                of_bank.and(of_roster),
            )
        });
        written.into_iter().collect::<Result<(), Error>>()?;
        create(&roster_copy, &file.bytes, of_roster)?;
        std::fs::create_dir(&returns).map_err(|error| cannot_write(&returns, error))?;
        say(
            observer,
            say::wrote_workbooks(count::answer_workbooks(books.len()), returns.display()),
        );
    } else {
        say(observer, say::save_answers(returns.display()));
    }
    create(
        &key,
        bank::versions::key_table(&versions).as_bytes(),
        of_bank,
    )?;
    say(observer, say::wrote_key(key.display()));
    if needs_setting {
        promise_scoring(
            &assembly.out.join(settings::FILE_NAME),
            &name,
            assembly.scoring,
            observer,
        )?;
    }
    Ok(())
}

/// The marks must follow the method that the paper promises, so it goes into the folder's settings.
fn promise_scoring(
    path: &Path,
    name: &str,
    method: Method,
    observer: Observer<'_>,
) -> Result<(), Error> {
    use std::io::Write;
    let addition = format!(
        "\n[tests.{}]\nscoring = \"{}\"\n",
        toml::Value::from(name),
        method.name()
    );
    let before = if path.exists() {
        std::fs::read_to_string(path).ok()
    } else {
        Some(String::new())
    };
    if before.is_none_or(|before| toml::from_str::<toml::Table>(&(before + &addition)).is_err()) {
        return Err(Error::Incomplete(vec![
            exam::Place::file(path.to_string_lossy()).has(BankProblem::ScoringNotSet {
                test: name.into(),
                method: method.name(),
            }),
        ]));
    }
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(addition.as_bytes()))
        .map_err(|error| cannot_write(path, error))?;
    say(observer, say::added_scoring(method.name(), path.display()));
    Ok(())
}
