//! Reads a unit's files once, so that the bytes that are hashed are the bytes that are parsed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use exam::{Diagnostic, Place, SourceKind, Test};
use ingest::{AnswerSheet, Companions, InputFile, Refusal};
use itertools::Itertools;
use tracing::debug_span;
use wording::problem::InputProblem;

use super::discover::{Plan, Rank, Unit};
use super::settings::{FileKey, Resolved};
use super::students_files::{check_name, hold_for_unread};
use crate::disk::files::{file, students_file};
use crate::disk::readers::Readers;
use crate::disk::{hash, names};
use crate::program::PROGRAM;

/// Everything that a unit's results depend on.
pub struct Inputs<'a> {
    plan: &'a Plan,
    unit: &'a Unit,
    answers: Vec<InputFile>,
    /// Returned workbooks that could not be read, each of which costs only its student.
    unread: Vec<Diagnostic>,
    companions: BTreeMap<PathBuf, (SourceKind, InputFile)>,
    /// For the file, then for each of its sheets that the settings name.
    pub settings: Vec<(String, Resolved)>,
    /// Those who may read all of it.
    pub readers: Readers,
}

/// One test of a unit, or why it is none.
pub struct Loaded {
    /// The sheet, where the file has several tests.
    pub sheet: Option<String>,
    pub name: String,
    pub settings: Resolved,
    pub test: Result<Test, Refusal>,
}

const NAMED: [(FileKey, SourceKind); 3] = [
    (FileKey::KeyFile, SourceKind::Key),
    (FileKey::Adjustments, SourceKind::Adjustments),
    (FileKey::Roster, SourceKind::Roster),
];

impl<'a> Inputs<'a> {
    pub fn read(plan: &'a Plan, unit: &'a Unit) -> Result<Self, Diagnostic> {
        let _span = debug_span!("load").entered();
        let folder = &plan.folders[unit.folder];
        let layers = folder.layers.as_ref().map_err(|problem| {
            Place::file(&unit.id)
                .has(InputProblem::BelowFaultySettings)
                .naming([problem.place().file_name()])
        })?;
        if let Some(stray) = folder.stray_changes.first() {
            return Err(Place::file(&unit.id)
                .has(InputProblem::BesideStrayChanges)
                .naming([stray]));
        }
        let of_a_sheet = |name: &&str| names::is_of_sheet(name, &unit.name);
        let mut settings = vec![(
            unit.name.clone(),
            layers.resolve(&folder.path, Some(&unit.name))?,
        )];
        for name in layers.test_names().filter(of_a_sheet) {
            settings.push((name.into(), layers.resolve(&folder.path, Some(name))?));
        }
        let mut wanted = unit
            .companions
            .iter()
            .map(|companion| (companion.path.clone(), companion.kind))
            .collect_vec();
        for ((_, resolved), (key, kind)) in settings.iter().cartesian_product(NAMED) {
            wanted.extend(resolved.file(key)?.map(|path| (path.to_owned(), kind)));
        }
        let mut companions = BTreeMap::new();
        for (path, kind) in wanted {
            // A table of adjustments that the settings name may be named after the student whom it
            // concerns.
            let is_named_freely = kind == SourceKind::Adjustments
                && unit
                    .companions
                    .iter()
                    .all(|companion| companion.path != path);
            let read = if is_named_freely { students_file } else { file };
            let file = read(&path, plan.relative(&path))?;
            companions.insert(path, (kind, file));
        }
        let (answers, unread) = match &unit.returned {
            Some(books) => {
                unit.path.read_dir().map_err(|error| {
                    Place::file(&unit.id).has(InputProblem::UnreadableEntry {
                        error: error.to_string(),
                    })
                })?;
                books
                    .iter()
                    .map(|book| students_file(book, plan.relative(book)))
                    .partition_result()
            }
            None => (vec![file(&unit.path, unit.id.clone())?], Vec::new()),
        };
        let books = unit.returned.iter().flatten().filter(|book| book.exists());
        let readers = Readers::of_all(
            books
                .chain([&unit.path])
                .chain(companions.keys())
                .map(|path| Readers::of(path)),
        );
        Ok(Self {
            plan,
            unit,
            answers,
            unread,
            companions,
            settings,
            readers,
        })
    }

    pub fn hash_of_answers(&self) -> String {
        hash::digest(self.answers.iter().map(|file| &file.sha256))
    }

    /// For each kind of input, a hash that changes when it does. A second one leaves out the names
    /// of files and tests.
    pub fn ingredients(&self) -> BTreeMap<String, String> {
        let files = self
            .answers
            .iter()
            .map(|file| (SourceKind::Answers, file))
            .chain(self.companions.values().map(|(kind, file)| (*kind, file)));
        let mut ingredients: BTreeMap<String, String> = BTreeMap::new();
        let mut contents: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (kind, file) in files {
            ingredients.entry(kind.name().into()).or_default().extend([
                &file.name,
                " ",
                &file.sha256,
                "\n",
            ]);
            contents.entry(kind.name()).or_default().push(&file.sha256);
        }
        ingredients
            .entry(SourceKind::Answers.name().into())
            .or_default()
            .extend(
                self.unread
                    .iter()
                    .filter_map(|problem| serde_json::to_string(problem).ok()),
            );
        ingredients.insert(
            "settings".into(),
            self.settings
                .iter()
                .map(|(name, resolved)| format!("{name}: {}", resolved.lines.join("; ")))
                .join("\n"),
        );
        let lines = self
            .settings
            .iter()
            .flat_map(|(_, resolved)| &resolved.lines);
        contents.insert("settings", lines.map(String::as_str).collect());
        ingredients.insert("program".into(), PROGRAM.into());
        let hashed = |(kind, text): (String, String)| {
            let content = contents
                .get(kind.as_str())
                .map(|hashes| format!(" {}", hash::digest(hashes)));
            (kind, hash::digest([text]) + &content.unwrap_or_default())
        };
        ingredients.into_iter().map(hashed).collect()
    }

    /// No tests at all means that the file is not a table.
    pub fn into_tests(mut self) -> Result<Vec<Loaded>, Diagnostic> {
        let _span = debug_span!("read").entered();
        let (unit, mut answers) = (self.unit, std::mem::take(&mut self.answers));
        if unit.returned.is_some() {
            let read = |name, settings: &Resolved, companions: &Companions<'_>| {
                ingest::read_returned(
                    name,
                    Place::file(&unit.id),
                    &answers,
                    &settings.values.reading(),
                    companions,
                )
            };
            let mut loaded = self.load(None, None, read);
            if let Ok(test) = &mut loaded.test {
                test.provenance.diagnostics.extend(self.unread.clone());
                let returned = unit
                    .returned
                    .iter()
                    .flatten()
                    .map(|book| self.plan.relative(book))
                    .collect_vec();
                hold_for_unread(test, returned.iter().map(String::as_str));
            }
            return Ok(vec![loaded]);
        }
        let is_described = |sheet: &str| {
            let own = self.settings_of(&names::of_sheet(&unit.name, sheet));
            own.is_some_and(|own| {
                own.values.reading().plan != self.settings[0].1.values.reading().plan
            })
        };
        let sheets = ingest::open(
            answers.remove(0),
            self.settings[0].1.values.fixed_width.as_ref(),
            is_described,
        )?;
        self.check_companions_have_tests(&sheets)?;
        Ok(sheets
            .into_iter()
            .map(|sheet| {
                self.load(
                    sheet.name.clone(),
                    sheet.sheet_name().map(String::from),
                    |name, settings, companions| {
                        sheet.read(name, &settings.values.reading(), companions)
                    },
                )
            })
            .collect())
    }

    fn settings_of(&self, name: &str) -> Option<&Resolved> {
        self.settings
            .iter()
            .find(|(known, _)| known.to_lowercase() == name.to_lowercase())
            .map(|(_, settings)| settings)
    }

    /// A companion named after a sheet that is not there would be lost, and a correction with it.
    fn check_companions_have_tests(&self, sheets: &[AnswerSheet]) -> Result<(), Diagnostic> {
        let own = &self.unit.name;
        let of_sheets = sheets
            .iter()
            .filter_map(AnswerSheet::sheet_name)
            .map(|sheet| names::of_sheet(own, sheet));
        let owners = of_sheets
            .chain([own.clone(), String::new()])
            .map(|owner| owner.to_lowercase())
            .collect_vec();
        match self
            .unit
            .companions
            .iter()
            .find(|companion| !owners.contains(&companion.owner))
        {
            Some(stray) if !sheets.is_empty() => Err(Place::file(self.plan.relative(&stray.path))
                .with_private_name()
                .has(InputProblem::StrayChanges { kind: stray.noun() })),
            _ => Ok(()),
        }
    }

    /// `sheet` names the test where the file has several. Settings and companions may go by
    /// `sheet_name` even if it has one.
    fn load(
        &self,
        sheet: Option<String>,
        sheet_name: Option<String>,
        read: impl FnOnce(String, &Resolved, &Companions<'_>) -> Result<Test, Refusal>,
    ) -> Loaded {
        let name = sheet.as_ref().map_or(self.unit.name.clone(), |sheet| {
            names::of_sheet(&self.unit.name, sheet)
        });
        let full_name = sheet_name.map_or(name.clone(), |sheet| {
            names::of_sheet(&self.unit.name, &sheet)
        });
        let settings = self
            .settings_of(&full_name)
            .unwrap_or(&self.settings[0].1)
            .clone();
        let test = self
            .companions_of(&name, &full_name, &settings)
            .map_err(Refusal::from)
            .and_then(|companions| read(name.clone(), &settings, &companions))
            .and_then(|test| {
                check_name(
                    &test,
                    &names::join(&self.plan.folders[self.unit.folder].id, &full_name),
                )
                .map(|()| test)
                .map_err(Refusal::from)
            });
        Loaded {
            sheet,
            name,
            settings,
            test,
        }
    }

    /// From the most general to the most particular: an export's own key, the file that a setting
    /// names, the answer file's, the sheet's.
    fn companions_of(
        &self,
        name: &str,
        full_name: &str,
        settings: &Resolved,
    ) -> Result<Companions<'_>, Diagnostic> {
        let files = |(key, kind): (FileKey, SourceKind)| -> Result<Vec<&InputFile>, Diagnostic> {
            let owned_by = |owner: &str, rank: Rank| {
                let files = self.unit.companions.iter().filter(|companion| {
                    companion.kind == kind
                        && companion.rank == rank
                        && companion.owner == owner.to_lowercase()
                });
                files
                    .at_most_one()
                    .map(|file| file.map(|file| file.path.as_path()))
                    .map_err(|files| {
                        Place::file(&self.unit.id)
                            .has(InputProblem::RivalCompanions { kind: kind.name() })
                            .naming(files.map(|file| self.plan.relative(&file.path)))
                    })
            };
            let own = &self.unit.name;
            let paths = [
                owned_by(own, Rank::Exported)?,
                owned_by("", Rank::Usual)?,
                settings.file(key)?,
                owned_by(own, Rank::Usual)?,
                owned_by(full_name, Rank::Usual)?,
                owned_by(own, Rank::Corrections)?,
                owned_by(full_name, Rank::Corrections)?,
            ];
            Ok(paths
                .into_iter()
                .flatten()
                .unique()
                .filter_map(|path| self.companions.get(path))
                .map(|(_, file)| file)
                .collect())
        };
        let [keys, adjustments, rosters] = NAMED.map(files);
        let adjustments = adjustments?.into_iter().at_most_one().map_err(|tables| {
            Place::file(&self.unit.id)
                .has(InputProblem::RivalAdjustments)
                .naming(tables.map(|table| &table.name))
        })?;
        let test_path = names::join(&self.plan.folders[self.unit.folder].id, name);
        let owned = |kind: SourceKind| {
            let owners = [self.unit.name.as_str(), full_name].map(|owner| owner.to_lowercase());
            let own = self.unit.companions.iter().filter(move |companion| {
                companion.kind == kind && owners.contains(&companion.owner)
            });
            own.filter_map(|companion| Some(&self.companions.get(&companion.path)?.1))
        };
        let standard = owned(SourceKind::Standard).at_most_one().map_err(|files| {
            let problem = InputProblem::RivalCompanions {
                kind: SourceKind::Standard.name(),
            };
            Place::file(&self.unit.id)
                .has(problem)
                .naming(files.map(|file| &file.name))
        })?;
        Ok(Companions {
            standard,
            parts: owned(SourceKind::Part).collect(),
            keys: keys?,
            adjustments,
            roster: rosters?.pop(),
            test_path,
        })
    }
}
