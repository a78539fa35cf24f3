//! The settings files that apply to a folder, from the outermost to the nearest, which wins.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use exam::{Diagnostic, Place};
use globset::{GlobBuilder, GlobSet};
use toml::{Table, Value};

use super::{FILE_NAME, Settings};
use crate::{load, names};

const FILE_KEYS: [&str; 5] = ["key_file", "roster", "adjustments", "logo", "templates"];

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
    pub settings: Settings,
    /// Each as `key = value`, for reports and for telling when they change.
    pub lines: Vec<String>,
    /// By key: the file that it names, or why that cannot be used.
    files: Vec<(&'static str, Result<PathBuf, Diagnostic>)>,
}

impl Resolved {
    pub fn file(&self, key: &str) -> Result<Option<&Path>, Diagnostic> {
        self.files
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, file)| file.as_deref().map_err(Diagnostic::clone))
            .transpose()
    }
}

impl Layers {
    /// The settings of `folder` and of the folders above it, so that a test has the same marks
    /// whether it is run alone or with its term. Files named must lie within `boundary`, or for a
    /// settings file further up, within its own folder. With no boundary, the outermost sets it.
    pub fn down_to(folder: &Path, boundary: Option<&Path>) -> Result<Self, Diagnostic> {
        let holders: Vec<&Path> = folder.ancestors().filter(|holder| holder.join(FILE_NAME).exists()).collect();
        let boundary = boundary.or(holders.last().copied()).unwrap_or(folder);
        holders.into_iter().rev().try_fold(Self::default(), |layers, holder| {
            let name = names::relative(&holder.join(FILE_NAME), folder);
            layers.entering(holder, &name, if holder.starts_with(boundary) { boundary } else { holder })
        })
    }

    /// These layers and `folder`'s own, if it has a settings file. `name` is for messages.
    pub fn entering(&self, folder: &Path, name: &str, boundary: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(self.clone());
        }
        let (file, place) = (load::file(&path, name.into())?, Place::file(name));
        let text = ingest::text(&file)?;
        let settings: Settings = toml::from_str(&text).map_err(|error| explain(&place, &text, &error))?;
        settings.check().map_err(|(cause, remedy)| place.error(cause, remedy))?;
        let mut general: Table = toml::from_str(&text).map_err(|error| explain(&place, &text, &error))?;
        let tests = match general.remove("tests") {
            Some(Value::Table(tests)) => {
                tests.into_iter().filter_map(|(name, table)| Some((name, table.as_table()?.clone()))).collect()
            }
            _ => Vec::new(),
        };
        let globs = settings
            .ignore
            .iter()
            .map(|pattern| GlobBuilder::new(pattern.trim_end_matches('/')).case_insensitive(true).build());
        let ignore = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).map_err(|error| {
            place.error(
                format!("A pattern under ignore is not understood: {error}."),
                "Write it as in \"grades*.xlsx\".",
            )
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
        for test in layer.tests.iter().map(|(name, _)| Some(name.as_str())).chain([None]) {
            let resolved = layers.resolve(folder, test)?;
            // A file that is missing fails only the tests that need it.
            resolved
                .files
                .iter()
                .filter_map(|(_, file)| file.as_ref().err())
                .find(|problem| problem.cause.contains("outside"))
                .map_or(Ok(()), |problem| Err(problem.clone()))?;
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
            for (key, value) in [&layer.general].into_iter().chain(own).flatten() {
                merged.insert(key.clone(), value.clone());
                if let Some((key, name)) = FILE_KEYS.into_iter().find(|known| known == key).zip(value.as_str()) {
                    files.insert(0, (key, layer.file(key, name)));
                }
            }
        }
        let place = self.0.last().map_or_else(Place::default, |layer| layer.place.clone());
        let lines =
            merged.iter().filter(|(key, _)| *key != "ignore").map(|(key, value)| format!("{key} = {value}")).collect();
        let settings: Settings = merged.try_into().map_err(|error| explain(&place, "", &error))?;
        settings.check().map_err(|(cause, remedy)| place.error(cause, remedy))?;
        Ok(Resolved { settings, lines, files })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        let nearest = self.0.iter().rev().find_map(|layer| Some((layer.ignore.as_ref()?, &layer.folder)));
        nearest.is_some_and(|(patterns, folder)| {
            path.file_name().is_some_and(|name| patterns.is_match(name))
                || path.strip_prefix(folder).is_ok_and(|relative| patterns.is_match(relative))
        })
    }

    /// The names under `[tests]`, without their folders.
    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|layer| &layer.tests).filter_map(|(name, _)| name.rsplit('/').next())
    }

    /// Every file that a setting names, which is therefore no test.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let of_layer = |layer: &Arc<Layer>| {
            let tables = [&layer.general].into_iter().chain(layer.tests.iter().map(|(_, table)| table));
            tables
                .flat_map(|table| {
                    FILE_KEYS.into_iter().filter_map(move |key| layer.file(key, table.get(key)?.as_str()?).ok())
                })
                .collect::<Vec<_>>()
        };
        self.0.iter().flat_map(of_layer).collect()
    }

    /// A warning for each `[tests]` heading of the nearest file, if it is `folder`'s own, that
    /// names none of the `tests`, given by folder and name. A misspelt one would change marks.
    pub fn unused_headings(&self, folder: &Path, tests: &[(&Path, &str)]) -> Vec<Diagnostic> {
        let Some(layer) = self.0.last().filter(|layer| layer.folder == folder) else { return Vec::new() };
        let is_used = |name: &str| {
            tests.iter().any(|(folder, test)| {
                folder.starts_with(&layer.folder)
                    && (layer.names(name, folder, test)
                        || name.to_lowercase().contains(&format!("{} - ", test.to_lowercase())))
            })
        };
        let unused = layer.tests.iter().filter(|(name, _)| !is_used(name));
        unused
            .map(|(name, _)| {
                layer.place.warning(
                    format!("[tests.\"{name}\"] names no test, so its settings are not used."),
                    "Give the answer file's name without its ending.",
                )
            })
            .collect()
    }
}

impl Layer {
    fn names(&self, heading: &str, folder: &Path, test: &str) -> bool {
        let (within, name) = heading.rsplit_once('/').map_or((None, heading), |(within, name)| (Some(within), name));
        name.to_lowercase() == test.to_lowercase() && within.is_none_or(|within| self.folder.join(within) == folder)
    }

    fn file(&self, key: &str, name: &str) -> Result<PathBuf, Diagnostic> {
        let outside = || {
            self.place
                .error(
                    format!("{key} names a file outside the input folder."),
                    "Copy the file into the input folder, and name it from this settings file's folder.",
                )
                .found(name)
        };
        // Judged by its spelling first, so that a message never tells whether a file outside exists.
        if !path_clean::clean(self.folder.join(name)).starts_with(&self.boundary) {
            return Err(outside());
        }
        let path = dunce::canonicalize(self.folder.join(name)).map_err(|error| {
            self.place
                .error(
                    format!("The file that {key} names cannot be found: {error}."),
                    "Name it from this settings file's folder.",
                )
                .found(name)
        })?;
        if path.starts_with(&self.boundary) { Ok(path) } else { Err(outside()) }
    }
}

/// Says where a settings file is wrong, and suggests the nearest word for one that is not known.
fn explain(place: &Place, text: &str, error: &toml::de::Error) -> Diagnostic {
    let line = error.span().and_then(|span| text.get(..span.start)).map(|before| before.matches('\n').count());
    let at = line.map_or(String::new(), |line| format!(" on line {}", line + 1));
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    if let Some(word) = quoted.next().filter(|_| error.message().starts_with("unknown")) {
        let nearest = quoted.max_by(|a, b| strsim::jaro_winkler(word, a).total_cmp(&strsim::jaro_winkler(word, b)));
        let kind = if error.message().starts_with("unknown field") { "setting" } else { "value" };
        return place.error(
            format!("There is no {kind} \"{word}\"{at}."),
            nearest.map_or("Remove it.".into(), |nearest| format!("Did you mean \"{nearest}\"?")),
        );
    }
    let problem = place.error(
        format!("The setting{at} is not understood: {}.", error.message().trim()),
        "Correct it. Text goes in quotes, as in pass_mark = \"50%\", and lists in brackets.",
    );
    line.and_then(|line| text.lines().nth(line)).map_or(problem.clone(), |line| problem.found(line))
}
