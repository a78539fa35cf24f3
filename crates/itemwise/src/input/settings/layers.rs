//! The settings files that apply to a folder, from the outermost to the nearest, which wins.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use exam::{Diagnostic, Place};
use globset::{GlobBuilder, GlobSet};
use toml::{Table, Value};
use wording::detail;
use wording::problem::SettingsProblem;
use wording::text::quoted;

use super::mistakes::explain;
use super::named_file::{FileKey, NamedFile};
use super::{FILE_NAME, Settings};
use crate::disk::{files, names};

#[derive(Debug)]
struct Layer {
    folder: PathBuf,
    place: Place,
    general: Table,
    /// By the test's name, or its path from this folder.
    tests: Vec<(String, Table)>,
    ignore: Option<GlobSet>,
    /// The files that it may name are inside this.
    boundary: PathBuf,
}

#[derive(Clone, Debug, Default)]
pub struct Layers(Vec<Arc<Layer>>);

/// The settings in force for one folder or test.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub values: Settings,
    /// Each as `key = value`, for reports and for telling when they change.
    pub lines: Vec<String>,
    /// The last for each key is in force.
    files: Vec<(FileKey, NamedFile)>,
}

impl Resolved {
    pub fn file(&self, wanted: FileKey) -> Result<Option<&Path>, Diagnostic> {
        self.files
            .iter()
            .rfind(|(key, _)| *key == wanted)
            .map(|(_, file)| file.path())
            .transpose()
    }
}

impl Layers {
    /// The settings of `folder` and of the folders above it, so that a test has the same marks
    /// whether it is run alone or with its term. Files named must lie within `boundary`, or for a
    /// settings file further up, within its own folder. With no boundary, the outermost sets it.
    pub fn down_to(folder: &Path, boundary: Option<&Path>) -> Result<Self, Diagnostic> {
        let holders: Vec<&Path> = folder
            .ancestors()
            .filter(|holder| !files::is_absent(&holder.join(FILE_NAME)))
            .collect();
        let boundary = boundary.or(holders.last().copied()).unwrap_or(folder);
        holders
            .into_iter()
            .rev()
            .try_fold(Self::default(), |layers, holder| {
                let name = names::relative(&holder.join(FILE_NAME), folder);
                layers.entering(
                    holder,
                    &name,
                    if holder.starts_with(boundary) {
                        boundary
                    } else {
                        holder
                    },
                )
            })
    }

    /// These layers and `folder`'s own, if it has a settings file. `name` is for messages.
    pub fn entering(&self, folder: &Path, name: &str, boundary: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        if files::is_absent(&path) {
            return Ok(self.clone());
        }
        let file = files::file(&path, name.into())?;
        self.with(&ingest::text(&file)?, folder, name, boundary)
    }

    /// The settings that `text` gives a test that is in no folder, and so can name no file.
    pub fn in_memory(text: &str, test: &str) -> Result<Resolved, Diagnostic> {
        // No path lies within a boundary that cannot be one.
        let (folder, boundary) = (Path::new(""), Path::new("\0"));
        Self::default()
            .with(text, folder, FILE_NAME, boundary)?
            .resolve(folder, Some(test))
    }

    fn with(
        &self,
        text: &str,
        folder: &Path,
        name: &str,
        boundary: &Path,
    ) -> Result<Self, Diagnostic> {
        let place = Place::file(name);
        let settings: Settings =
            toml::from_str(text).map_err(|error| explain(&place, text, &error))?;
        settings.check().map_err(|problem| place.has(problem))?;
        let mut general: Table =
            toml::from_str(text).map_err(|error| explain(&place, text, &error))?;
        let tests = match general.remove("tests") {
            Some(Value::Table(tests)) => tests
                .into_iter()
                .filter_map(|(name, table)| Some((name, table.as_table()?.clone())))
                .collect(),
            _ => Vec::new(),
        };
        let globs = settings.ignore.iter().map(|pattern| {
            GlobBuilder::new(pattern.trim_end_matches('/'))
                .case_insensitive(true)
                .build()
        });
        let ignore = globs
            .collect::<Result<Vec<_>, _>>()
            .and_then(GlobSet::new)
            .map_err(|error| {
                place
                    .has(SettingsProblem::InvalidPattern)
                    .with_detail(detail::reader_says(&error))
            })?;
        let layer = Arc::new(Layer {
            folder: folder.into(),
            place,
            ignore: general.contains_key("ignore").then_some(ignore),
            general,
            tests,
            boundary: boundary.into(),
        });
        let layers = Self(self.0.iter().cloned().chain([layer.clone()]).collect());
        for test in layer
            .tests
            .iter()
            .map(|(name, _)| Some(name.as_str()))
            .chain([None])
        {
            for (_, file) in layers.resolve(folder, test)?.files {
                if let NamedFile::Outside(problem) = file {
                    return Err(problem);
                }
            }
        }
        Ok(layers)
    }

    /// For the test of this name in `folder`, or for the folder itself.
    pub fn resolve(&self, folder: &Path, test: Option<&str>) -> Result<Resolved, Diagnostic> {
        let (mut merged, mut files) = (Table::new(), Vec::new());
        for layer in &self.0 {
            let own = layer
                .tests
                .iter()
                .filter(|(name, _)| test.is_some_and(|test| layer.names(name, folder, test)))
                .map(|(_, table)| table);
            for table in [&layer.general].into_iter().chain(own) {
                merged.extend(table.clone());
                files.extend(layer.files(table));
            }
        }
        let place = self
            .0
            .last()
            .map_or_else(Place::default, |layer| layer.place.clone());
        let lines = merged
            .iter()
            .filter(|(key, _)| *key != "ignore")
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        let settings: Settings = merged
            .try_into()
            .map_err(|error| explain(&place, "", &error))?;
        settings.check().map_err(|problem| place.has(problem))?;
        if test.is_some() {
            settings
                .check_scaling()
                .map_err(|problem| place.has(problem))?;
        }
        Ok(Resolved {
            values: settings,
            lines,
            files,
        })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        let nearest = self
            .0
            .iter()
            .rev()
            .find_map(|layer| Some((layer.ignore.as_ref()?, &layer.folder)));
        nearest.is_some_and(|(patterns, folder)| {
            path.file_name().is_some_and(|name| patterns.is_match(name))
                || path
                    .strip_prefix(folder)
                    .is_ok_and(|relative| patterns.is_match(relative))
        })
    }

    /// The names under `[tests]`, without their folders.
    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .flat_map(|layer| &layer.tests)
            .filter_map(|(name, _)| name.rsplit('/').next())
    }

    /// Every file that a setting names, which is therefore no test.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let files = self.0.iter().flat_map(|layer| {
            let tables = [&layer.general]
                .into_iter()
                .chain(layer.tests.iter().map(|(_, table)| table));
            tables.flat_map(|table| layer.files(table))
        });
        files
            .filter_map(|(_, file)| file.path().ok().map(PathBuf::from))
            .collect()
    }

    /// A warning for each `[tests]` heading of the nearest file, if it is `folder`'s own, that
    /// names none of the `tests`, given by folder and name. A misspelt one would change marks.
    pub fn unused_headings(&self, folder: &Path, tests: &[(&Path, &str)]) -> Vec<Diagnostic> {
        let Some(layer) = self.0.last().filter(|layer| layer.folder == folder) else {
            return Vec::new();
        };
        let is_used = |name: &str| {
            tests.iter().any(|(folder, test)| {
                folder.starts_with(&layer.folder)
                    && (layer.names(name, folder, test)
                        || names::is_of_sheet(name.rsplit('/').next().unwrap_or(name), test))
            })
        };
        let unused = layer.tests.iter().filter(|(name, _)| !is_used(name));
        unused
            .map(|(name, _)| {
                layer
                    .place
                    .has(SettingsProblem::UnusedTestSettings)
                    .with_detail(detail::table_is(quoted(name)))
            })
            .collect()
    }
}

impl Layer {
    /// The files that one of its tables names.
    fn files<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = (FileKey, NamedFile)> + 'a {
        FileKey::ALL.into_iter().filter_map(|key| {
            let name = table.get(key.name())?.as_str()?;
            Some((
                key,
                NamedFile::find(key, name, &self.place, &self.folder, &self.boundary),
            ))
        })
    }

    fn names(&self, heading: &str, folder: &Path, test: &str) -> bool {
        let (within, name) = heading
            .rsplit_once('/')
            .map_or((None, heading), |(within, name)| (Some(within), name));
        name.to_lowercase() == test.to_lowercase()
            && within.is_none_or(|within| self.folder.join(within) == folder)
    }
}
