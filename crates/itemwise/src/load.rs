//! Reads a unit's files once, so that the bytes that are hashed are the bytes that are parsed.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place, SourceKind, Test};
use ingest::{AnswerSheet, Companions, InputFile, Refusal, limits};
use itertools::Itertools;
use tracing::debug_span;

use crate::discover::{Plan, Rank, Unit};
use crate::names;
use crate::settings::{FileKey, Resolved};

/// A whole file, unless it changed while it was being read. `name` is for messages.
pub fn file(path: &Path, name: String) -> Result<InputFile, Diagnostic> {
    let place = Place::file(&name);
    let unreadable = |error: std::io::Error| {
        place.error(
            format!("The file cannot be read: {error}."),
            "Check that it exists, and that this user may read it.",
        )
    };
    let state = |metadata: std::fs::Metadata| (metadata.is_file(), metadata.len(), metadata.modified().ok());
    let before = path.metadata().map(state).map_err(unreadable)?;
    if !before.0 {
        return Err(place.error("This is not a file.", "Name a file."));
    }
    let size = usize::try_from(before.1).unwrap_or(usize::MAX);
    limits::check(&place, "bytes in a file", size, limits::TEXT_FILE_BYTES)?;
    let (file, mut bytes) = (std::fs::File::open(path).map_err(unreadable)?, Vec::with_capacity(size + 1));
    (&file).take(before.1 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if file.metadata().map(state).map_err(unreadable)? != before || bytes.len() != size {
        return Err(place.error("The file changed while it was being read.", "Run again once it has been saved."));
    }
    Ok(InputFile::new(name, bytes))
}

/// A file named on the command line.
pub fn argument(path: &Path) -> Result<InputFile, Diagnostic> {
    file(path, path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into())
}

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
                .error(format!("This was not read, as {} has an error.", problem.place.file), "Correct that file.")
        })?;
        if let Some(stray) = folder.stray_changes.first() {
            let cause = format!("This was not read, as {stray} belongs to no test and may be meant for this one.");
            return Err(Place::file(&unit.id)
                .error(cause, "Name that file after its test, or name it under ignore in itemwise.toml."));
        }
        let of_a_sheet = |name: &&str| names::is_of_sheet(name, &unit.name);
        let mut settings = vec![(unit.name.clone(), layers.resolve(&folder.path, Some(&unit.name))?)];
        for name in layers.test_names().filter(of_a_sheet) {
            settings.push((name.into(), layers.resolve(&folder.path, Some(name))?));
        }
        let mut wanted = unit.companions.iter().map(|companion| (companion.path.clone(), companion.kind)).collect_vec();
        for ((_, resolved), (key, kind)) in settings.iter().cartesian_product(NAMED) {
            wanted.extend(resolved.file(key)?.map(|path| (path.to_owned(), kind)));
        }
        let read = |path: &PathBuf| file(path, plan.relative(path));
        let companions =
            wanted.into_iter().map(|(path, kind)| read(&path).map(|file| (path, (kind, file)))).try_collect()?;
        let (answers, unread) = match &unit.returned {
            Some(books) => books.iter().map(read).partition_result(),
            None => (vec![read(&unit.path)?], Vec::new()),
        };
        Ok(Self { plan, unit, answers, unread, companions, settings })
    }

    /// For each kind of input, a text that changes when it does.
    pub fn ingredients(&self) -> BTreeMap<String, String> {
        let files = self
            .answers
            .iter()
            .map(|file| (SourceKind::Answers, file))
            .chain(self.companions.values().map(|(kind, file)| (*kind, file)));
        let mut ingredients: BTreeMap<String, String> = BTreeMap::new();
        for (kind, file) in files {
            ingredients.entry(kind.name().into()).or_default().extend([&file.name, " ", &file.sha256, "\n"]);
        }
        ingredients
            .entry(SourceKind::Answers.name().into())
            .or_default()
            .extend(self.unread.iter().map(|problem| problem.place.file.as_str()));
        ingredients.insert(
            "settings".into(),
            self.settings.iter().map(|(name, resolved)| format!("{name}: {}", resolved.lines.join("; "))).join("\n"),
        );
        ingredients.insert("program".into(), crate::PROGRAM.into());
        ingredients.into_iter().map(|(kind, text)| (kind, crate::store::digest([text]))).collect()
    }

    /// No tests at all means that the file is not a table.
    pub fn into_tests(mut self) -> Result<Vec<Loaded>, Diagnostic> {
        let _span = debug_span!("read").entered();
        let (unit, mut answers) = (self.unit, std::mem::take(&mut self.answers));
        if unit.returned.is_some() {
            let read = |name, settings: &Resolved, companions: &Companions<'_>| {
                ingest::read_returned(name, Place::file(&unit.id), &answers, &settings.values.reading(), companions)
            };
            let mut loaded = self.load(None, None, read);
            loaded.test.iter_mut().for_each(|test| test.diagnostics.extend(self.unread.clone()));
            return Ok(vec![loaded]);
        }
        let is_described = |sheet: &str| {
            let own = self.settings_of(&names::of_sheet(&unit.name, sheet));
            own.is_some_and(|own| own.values.reading().plan != self.settings[0].1.values.reading().plan)
        };
        let sheets = ingest::open(answers.remove(0), self.settings[0].1.values.fixed_width.as_ref(), is_described)?;
        self.check_companions_have_tests(&sheets)?;
        Ok(sheets
            .into_iter()
            .map(|sheet| {
                self.load(sheet.name.clone(), sheet.sheet_name().map(String::from), |name, settings, companions| {
                    sheet.read(name, &settings.values.reading(), companions)
                })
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
        let of_sheets = sheets.iter().filter_map(AnswerSheet::sheet_name).map(|sheet| names::of_sheet(own, sheet));
        let owners = of_sheets.chain([own.clone(), String::new()]).map(|owner| owner.to_lowercase()).collect_vec();
        match self.unit.companions.iter().find(|companion| !owners.contains(&companion.owner)) {
            Some(stray) if !sheets.is_empty() => Err(stray.unowned(self.plan.relative(&stray.path))),
            _ => Ok(()),
        }
    }

    /// `sheet` names the test where the file has several. Settings and companions may go by `sheet_name` even if it has
    /// one.
    fn load(
        &self,
        sheet: Option<String>,
        sheet_name: Option<String>,
        read: impl FnOnce(String, &Resolved, &Companions<'_>) -> Result<Test, Refusal>,
    ) -> Loaded {
        let name = sheet.as_ref().map_or(self.unit.name.clone(), |sheet| names::of_sheet(&self.unit.name, sheet));
        let full_name = sheet_name.map_or(name.clone(), |sheet| names::of_sheet(&self.unit.name, &sheet));
        let settings = self.settings_of(&full_name).unwrap_or(&self.settings[0].1).clone();
        let test = self
            .companions_of(&name, &full_name, &settings)
            .map_err(Refusal::from)
            .and_then(|companions| read(name.clone(), &settings, &companions));
        Loaded { sheet, name, settings, test }
    }

    /// From the most general to the most particular: an export's own key, the file that a setting
    /// names, the answer file's, the sheet's.
    fn companions_of(&self, name: &str, full_name: &str, settings: &Resolved) -> Result<Companions<'_>, Diagnostic> {
        let files = |(key, kind): (FileKey, SourceKind)| -> Result<Vec<&InputFile>, Diagnostic> {
            let owned_by = |owner: &str, rank: Rank| {
                let files = self.unit.companions.iter().filter(|companion| {
                    companion.kind == kind && companion.rank == rank && companion.owner == owner.to_lowercase()
                });
                files.at_most_one().map(|file| file.map(|file| file.path.as_path())).map_err(|files| {
                    let cause = format!(
                        "There is more than one {} for this test: {}.",
                        kind.name(),
                        files.map(|file| self.plan.relative(&file.path)).join(" and ")
                    );
                    Place::file(&self.unit.id).error(cause, "Keep one.")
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
            let cause = format!(
                "There is more than one adjustments table for this test: {}.",
                tables.map(|table| &table.name).join(" and ")
            );
            Place::file(&self.unit.id).error(cause, "Put their rows in one.")
        })?;
        let test_path = names::join(&self.plan.folders[self.unit.folder].id, name);
        Ok(Companions { keys: keys?, adjustments, roster: rosters?.pop(), test_path })
    }
}
