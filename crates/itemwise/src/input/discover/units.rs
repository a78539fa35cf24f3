//! Sorts each folder's tables into answer files and their companions.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use exam::{Place, SourceKind};
use itertools::{Either, Itertools};
use wording::problem::InputProblem;

use super::{Companion, HANDOUT, Plan, Rank, Unit, stem};
use crate::input::settings::{FILE_NAME, Layers};

/// A unit before it has companions and a name for its reports.
struct Found {
    path: PathBuf,
    name: String,
    returned: Option<Vec<PathBuf>>,
}

impl Plan {
    pub(crate) fn find_units(&mut self) {
        let named: HashSet<PathBuf> = self
            .folders
            .iter()
            .flat_map(|folder| &folder.layers)
            .flat_map(Layers::named_files)
            .collect();
        let is_named = |path: &Path| {
            !named.is_empty()
                && dunce::canonicalize(path)
                    .is_ok_and(|path| path.ancestors().any(|holder| named.contains(holder)))
        };
        let by_path: BTreeMap<PathBuf, usize> = self
            .folders
            .iter()
            .enumerate()
            .map(|(index, folder)| (folder.path.clone(), index))
            .collect();
        let mut tests = Vec::new();
        for folder in 0..self.folders.len() {
            let files = std::mem::take(&mut self.folders[folder].files);
            let companion =
                |path| Companion::of(path, &files).or_else(|| Companion::by_content(path, &files));
            let (companions, answers): (Vec<Companion>, Vec<&PathBuf>) = files
                .iter()
                .partition_map(|path| companion(path).map_or(Either::Right(path), Either::Left));
            let answers = answers.into_iter().filter(|path| !is_named(path));
            let mut found = answers
                .map(|path| Found {
                    path: path.clone(),
                    name: stem(path),
                    returned: None,
                })
                .collect_vec();
            let awaited = self.find_returned(folder, &companions, &by_path, &mut found);

            let is_used = |companion: &Companion| {
                companion.owner.is_empty()
                    || is_named(&companion.path)
                    || awaited
                        .iter()
                        .chain(found.iter().map(|unit| &unit.name))
                        .any(|name| companion.belongs_to(name))
            };
            for orphan in companions.iter().filter(|companion| !is_used(companion)) {
                let name = self.relative(&orphan.path);
                let (place, kind) = (Place::file(&name).with_private_name(), orphan.noun());
                if orphan.changes_marks() {
                    self.folders[folder].stray_changes.push(name);
                    self.problems
                        .push(place.has(InputProblem::StrayChanges { kind }));
                } else {
                    self.problems
                        .push(place.has(InputProblem::StrayCompanion { kind }));
                }
            }
            let names = awaited
                .into_iter()
                .chain(found.iter().map(|unit| unit.name.clone()));
            tests.extend(names.map(|name| (folder, name)));
            self.add_units(folder, found, &companions);
        }

        let tests = tests
            .iter()
            .map(|(folder, name)| (self.folders[*folder].path.as_path(), name.as_str()))
            .collect_vec();
        for folder in &self.folders {
            self.problems.extend(
                folder
                    .layers
                    .iter()
                    .flat_map(|layers| layers.unused_headings(&folder.path, &tests)),
            );
        }
    }

    /// A subfolder named after a key table holds returned workbooks. Adds those that have some, and
    /// returns the names of tests that have been handed out and have no answers yet.
    fn find_returned(
        &mut self,
        folder: usize,
        companions: &[Companion],
        by_path: &BTreeMap<PathBuf, usize>,
        found: &mut Vec<Found>,
    ) -> Vec<String> {
        let mut awaited = Vec::new();
        for key in companions
            .iter()
            .filter(|key| key.kind == SourceKind::Key && key.rank == Rank::Usual)
        {
            let name = stem(Path::new(&stem(&key.path)));
            let path = self.folders[folder].path.join(&name);
            if found
                .iter()
                .any(|other| other.name.to_lowercase() == key.owner)
            {
                continue;
            }
            let returns = by_path.get(&path).copied();
            let is_unreadable =
                returns.is_some_and(|returns| self.folders[returns].layers.is_err());
            match returns.map(|returns| self.take_returned(returns)) {
                Some(books) if !books.is_empty() || is_unreadable => found.push(Found {
                    path,
                    name,
                    returned: Some(books),
                }),
                None if !path.with_file_name(format!("{name}{HANDOUT}")).is_dir() => {}
                _ => awaited.push(name),
            }
        }
        awaited
    }

    /// Every file in a folder of returned workbooks, or below it, as platforms give each student a
    /// folder. Whatever else a student has returned must not pass for an absence, so once there is
    /// a table it is all taken.
    fn take_returned(&mut self, returns: usize) -> Vec<PathBuf> {
        let top = self.folders[returns].path.clone();
        let (mut books, mut others) = (Vec::new(), Vec::new());
        for folder in self
            .folders
            .iter_mut()
            .filter(|folder| folder.path.starts_with(&top))
        {
            books.append(&mut folder.files);
            others.extend(
                folder
                    .other_files
                    .drain(..)
                    .filter(|path| !path.ends_with(FILE_NAME)),
            );
            if folder.path != top && folder.layers.is_err() {
                books.push(folder.path.clone());
                self.problems.retain(|problem| {
                    !Path::new(&problem.place().file_name()).starts_with(&folder.id)
                });
            }
        }
        if !books.is_empty() {
            books.extend(others);
        }
        books
    }

    fn add_units(&mut self, folder: usize, found: Vec<Found>, companions: &[Companion]) {
        self.folders[folder].units = found.len();
        let stems = found.iter().map(|unit| unit.name.to_lowercase()).counts();
        for Found {
            path,
            name,
            returned,
        } in found
        {
            let ending = path.extension().unwrap_or_default().to_string_lossy();
            let wanted = if stems[&name.to_lowercase()] > 1 {
                format!("{name} ({ending})")
            } else {
                name.clone()
            };
            let output_name = self.folders[folder].namer.take(&wanted);
            // "quiz - resit.key.csv" is the key of a file of that name, if there is one, and not of
            // a sheet of "quiz".
            let is_own = |companion: &&Companion| {
                companion.belongs_to(&name)
                    && (companion.owner == name.to_lowercase()
                        || !stems.contains_key(&companion.owner))
            };
            let companions = companions.iter().filter(is_own).cloned().collect();
            self.units.push(Unit {
                id: self.relative(&path),
                path,
                name,
                output_name,
                folder,
                companions,
                returned,
            });
        }
    }
}
