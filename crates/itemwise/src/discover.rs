//! Which files are tests, which belong with a test, and what each test's reports are called.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place, SourceKind};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::names::{self, Namer, join};
use crate::settings::{self, Layers};
use crate::store;

pub const COURSE: &str = "_course";
pub const OVERVIEW: &str = "_overview";
/// The folder of blank answer workbooks that `assemble` writes ends in this.
pub const HANDOUT: &str = ".handout";

/// Among key tables, each overrides the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rank {
    /// A platform's own.
    Exported,
    Usual,
    Corrections,
}

/// A file that belongs with a test.
#[derive(Clone, Debug)]
pub struct Companion {
    pub kind: SourceKind,
    /// The test's name, in lower case; empty for a whole folder's roster.
    pub owner: String,
    pub rank: Rank,
    pub path: PathBuf,
}

/// An answer file, which may hold several tests, or a folder of returned workbooks.
#[derive(Debug)]
pub struct Unit {
    /// Its path in the input.
    pub id: String,
    pub path: PathBuf,
    /// The file's name without its ending.
    pub name: String,
    /// Its reports' name, which differs from `name` where that would clash.
    pub output_name: String,
    pub folder: usize,
    pub companions: Vec<Companion>,
    /// For a folder of returned workbooks, those files.
    pub returned: Option<Vec<PathBuf>>,
}

#[derive(Debug)]
pub struct Folder {
    /// Its path in the input, and in the output.
    pub id: String,
    pub output: String,
    pub path: PathBuf,
    /// Or why they cannot be read, which fails every test in and below it.
    pub layers: Result<Layers, Diagnostic>,
    /// The names that its files' reports have taken.
    pub namer: Namer,
    /// How many answer files it has.
    pub units: usize,
    files: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Plan {
    /// The input, with links resolved.
    pub input: PathBuf,
    pub name: String,
    /// The input folder, or the one that holds the input file.
    pub root: PathBuf,
    pub folders: Vec<Folder>,
    pub units: Vec<Unit>,
    pub problems: Vec<Diagnostic>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn stem(path: &Path) -> String {
    let name = file_name(path);
    let name = name.strip_suffix(".zip").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// Hidden files, and the lock files of Office and LibreOffice.
fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~']) || file_name(path) == "__MACOSX"
}

fn companion(path: &Path, siblings: &[PathBuf]) -> Option<Companion> {
    let stem = stem(path).to_lowercase();
    let has_sibling = |wanted: &String| siblings.iter().any(|sibling| self::stem(sibling).to_lowercase() == *wanted);
    let by_ending = [
        (".key", SourceKind::Key),
        (".corrections", SourceKind::Key),
        (".adjustments", SourceKind::Adjustments),
        (".roster", SourceKind::Roster),
    ]
    .into_iter()
    .find_map(|(ending, kind)| {
        Some((
            kind,
            stem.strip_suffix(ending)?.to_owned(),
            if ending == ".corrections" { Rank::Corrections } else { Rank::Usual },
        ))
    });
    // Brightspace's and open-mcr's own names for a key.
    let exported = [("question details", "attempt details"), ("keys", "results")]
        .into_iter()
        .filter(|(key, _)| stem.contains(key))
        .map(|(key, answers)| stem.replace(key, answers))
        .find(has_sibling);
    let (kind, owner, rank) = by_ending
        .or(exported.map(|owner| (SourceKind::Key, owner, Rank::Exported)))
        .or((stem == "roster").then(|| (SourceKind::Roster, String::new(), Rank::Usual)))?;
    Some(Companion { kind, owner, rank, path: path.into() })
}

impl Plan {
    /// Fails only if nothing at all can be done. `out` is passed over, if it is inside the input.
    pub fn new(typed: &Path, out: Option<&Path>) -> Result<Self, Diagnostic> {
        let place = Place::file(typed.to_string_lossy());
        let unreadable = |error: std::io::Error| {
            place.error(
                format!("The input cannot be opened: {error}."),
                "Check the path, and that its drive is mounted.",
            )
        };
        let input = dunce::canonicalize(typed).map_err(unreadable)?;
        // A file that is a link belongs where the link is, with its key table and settings.
        let input = match typed.parent().zip(typed.file_name()).filter(|_| input.is_file()) {
            Some((folder, name)) => dunce::canonicalize(Path::new(".").join(folder)).map_err(unreadable)?.join(name),
            None => input,
        };
        let has_key_beside = || {
            ["csv", "xlsx"]
                .iter()
                .any(|ending| input.with_file_name(format!("{}.key.{ending}", file_name(&input))).exists())
        };
        let is_single = !input.is_dir() || has_key_beside();
        let root = input.parent().filter(|_| is_single).unwrap_or(&input).to_owned();
        let layers = Layers::down_to(&root, Some(root.as_path()).filter(|_| !is_single))?;
        let name = if input.is_dir() { file_name(&input) } else { stem(&input) };
        let top = Folder {
            id: String::new(),
            output: String::new(),
            path: root.clone(),
            layers: Ok(layers),
            namer: Namer::reserving(&[COURSE, OVERVIEW]),
            units: 0,
            files: Vec::new(),
        };
        let mut plan = Self { input, name, root, folders: vec![top], units: Vec::new(), problems: Vec::new() };
        plan.walk(is_single, out.and_then(|out| dunce::canonicalize(out).ok()).as_deref());
        plan.find_units();
        if is_single {
            plan.units.retain(|unit| unit.path == plan.input);
            plan.problems.clear();
        }
        if plan.units.is_empty() && plan.problems.iter().all(|problem| problem.severity != exam::Severity::Error) {
            let remedy = if is_single {
                "Give an xlsx, xls, ods or csv file of answers, not its key table, and check that ignore does not name it."
            } else {
                "Check the path, and that its drive is mounted. `itemwise init` makes an example."
            };
            return Err(place.error("There are no answer files here.", remedy));
        }
        Ok(plan)
    }

    /// A path as messages and reports give it.
    pub fn relative(&self, path: &Path) -> String {
        names::relative(path, &self.root)
    }

    fn walk(&mut self, is_single: bool, out: Option<&Path>) {
        let mut walker = WalkDir::new(&self.root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
        // The folder at each depth of the path being walked, and the names that its subfolders have.
        let mut open = vec![(0, Namer::default())];
        while let Some(entry) = walker.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&self.root);
                    let is_wanted = !is_hidden(path)
                        && (path.is_dir()
                            || path.extension().is_none()
                            || ingest::is_table_extension(&file_name(path)));
                    let is_ignored = open.get(error.depth().saturating_sub(1)).is_some_and(|(folder, _)| {
                        self.folders[*folder].layers.as_ref().is_ok_and(|layers| layers.ignores(path))
                    });
                    let place = Place::file(self.relative(path));
                    self.problems.extend((is_wanted && !is_ignored).then(|| match error.io_error() {
                        Some(error) => place.error(
                            format!("This cannot be read: {error}."),
                            "Check its permissions or its link, or name it under ignore in itemwise.toml.",
                        ),
                        None => place.note("This link leads back to a folder above it, and is passed over.", ""),
                    }));
                    continue;
                }
            };
            open.truncate(entry.depth());
            let (path, (parent, namer)) = (entry.path(), open.last_mut().expect("the root stays open"));
            let parent = &mut self.folders[*parent];
            let is_passed_over = is_hidden(path) || parent.layers.as_ref().is_ok_and(|layers| layers.ignores(path));
            if !entry.file_type().is_dir() {
                parent.files.extend(
                    (!is_passed_over && entry.file_type().is_file() && ingest::is_table_extension(&file_name(path)))
                        .then(|| path.to_owned()),
                );
                continue;
            }
            let is_output = path.join(store::STATE).exists()
                || out.is_some_and(|out| dunce::canonicalize(path).is_ok_and(|path| path == out));
            if is_passed_over || is_output || file_name(path).ends_with(HANDOUT) || is_single && path != self.input {
                walker.skip_current_dir();
                continue;
            }
            let id = join(&parent.id, &file_name(path));
            let layers = parent
                .layers
                .clone()
                .and_then(|layers| layers.entering(path, &join(&id, settings::FILE_NAME), &self.root));
            self.problems.extend(layers.as_ref().err().filter(|_| parent.layers.is_ok()).cloned());
            let folder = Folder {
                output: join(&parent.output, &namer.take(&file_name(path))),
                id,
                path: path.into(),
                layers,
                namer: Namer::reserving(&[COURSE, OVERVIEW]),
                units: 0,
                files: Vec::new(),
            };
            open.push((self.folders.len(), Namer::default()));
            self.folders.push(folder);
        }
    }

    fn find_units(&mut self) {
        let named: HashSet<PathBuf> =
            self.folders.iter().flat_map(|folder| &folder.layers).flat_map(Layers::named_files).collect();
        let is_named = |path: &PathBuf| {
            !named.is_empty()
                && dunce::canonicalize(path).is_ok_and(|path| path.ancestors().any(|holder| named.contains(holder)))
        };
        let by_path: BTreeMap<PathBuf, usize> =
            self.folders.iter().enumerate().map(|(index, folder)| (folder.path.clone(), index)).collect();
        for index in 0..self.folders.len() {
            let files = std::mem::take(&mut self.folders[index].files);
            let (companions, tests): (Vec<Companion>, Vec<&PathBuf>) = files.iter().partition_map(|path| {
                companion(path, &files).map_or(itertools::Either::Right(path), itertools::Either::Left)
            });
            let mut found = tests
                .into_iter()
                .filter(|path| !is_named(path))
                .map(|path| (path.clone(), stem(path), None))
                .collect_vec();
            let mut awaited = Vec::new();
            for key in
                companions.iter().filter(|companion| companion.kind == SourceKind::Key && companion.rank == Rank::Usual)
            {
                let name = stem(Path::new(&stem(&key.path)));
                let path = self.folders[index].path.join(&name);
                if let Some(&returns) =
                    by_path.get(&path).filter(|_| found.iter().all(|(_, other, _)| other.to_lowercase() != key.owner))
                {
                    match std::mem::take(&mut self.folders[returns].files) {
                        books if books.is_empty() => awaited.push(key.owner.clone()),
                        books => found.push((path, name, Some(books))),
                    }
                }
            }
            let belongs = |companion: &Companion, name: &str| {
                companion.owner.is_empty()
                    || companion.owner == name.to_lowercase()
                    || companion.owner.starts_with(&format!("{} - ", name.to_lowercase()))
            };
            for orphan in companions.iter().filter(|companion| {
                !companion.owner.is_empty()
                    && !awaited.contains(&companion.owner)
                    && !is_named(&companion.path)
                    && !found.iter().any(|(_, name, _)| belongs(companion, name))
            }) {
                let cause = format!(
                    "This {} belongs to no answer file, so it is not used.",
                    if orphan.kind == SourceKind::Adjustments { "adjustments table" } else { orphan.kind.name() }
                );
                self.problems.push(
                    Place::file(self.relative(&orphan.path))
                        .warning(cause, "Name it after the answer file: topic-1.xlsx has topic-1.key.csv."),
                );
            }
            self.folders[index].units = found.len();
            let stems = found.iter().map(|(_, name, _)| name.to_lowercase()).counts();
            for (path, name, returned) in found {
                let ending = path.extension().unwrap_or_default().to_string_lossy();
                let output_name = self.folders[index].namer.take(&if stems[&name.to_lowercase()] > 1 {
                    format!("{name} ({ending})")
                } else {
                    name.clone()
                });
                let companions = companions.iter().filter(|companion| belongs(companion, &name)).cloned().collect();
                self.units.push(Unit {
                    id: self.relative(&path),
                    path,
                    name,
                    output_name,
                    folder: index,
                    companions,
                    returned,
                });
            }
        }
        let tests =
            self.units.iter().map(|unit| (self.folders[unit.folder].path.as_path(), unit.name.as_str())).collect_vec();
        let unused = self
            .folders
            .iter()
            .flat_map(|folder| folder.layers.iter().flat_map(|layers| layers.unused_headings(&folder.path, &tests)))
            .collect_vec();
        self.problems.extend(unused);
    }
}
