//! Which files are tests, which belong with a test, and what each test's reports are called.

mod companion;
mod units;
mod walk;

use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place};
use wording::problem::InputProblem;

use super::settings::{Layers, Resolved};
use crate::disk::files;
use crate::disk::names::{self, Namer};
pub use companion::{Companion, Rank};

pub const COURSE: &str = "_course";
pub const OVERVIEW: &str = "_overview";
/// The folder of blank answer workbooks that `assemble` writes ends in this.
pub const HANDOUT: &str = ".handout";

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
    /// Its tables of corrections or adjustments that belong to no test. Any of its marks may lack
    /// them.
    pub stray_changes: Vec<String>,
    files: Vec<PathBuf>,
    /// Its files that are not named as tables.
    other_files: Vec<PathBuf>,
}

impl Folder {
    fn new(id: String, output: String, path: PathBuf, layers: Result<Layers, Diagnostic>) -> Self {
        Self {
            id,
            output,
            path,
            layers,
            namer: Namer::reserving(&[COURSE, OVERVIEW]),
            units: 0,
            stray_changes: Vec::new(),
            files: Vec::new(),
            other_files: Vec::new(),
        }
    }

    /// The settings in force for one of its tests, or for the folder itself.
    pub fn settings(&self, test: Option<&str>) -> Result<Resolved, Diagnostic> {
        self.layers
            .as_ref()
            .map_err(Diagnostic::clone)?
            .resolve(&self.path, test)
    }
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
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

pub fn stem(path: &Path) -> String {
    let name = file_name(path);
    let name = name.strip_suffix(".zip").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// What the reports of an input go by.
pub fn name_of(input: &Path) -> String {
    if input.is_dir() {
        file_name(input)
    } else {
        stem(input)
    }
}

impl Plan {
    /// Fails only if nothing at all can be done. `out` is passed over, if it is inside the input.
    pub fn new(typed: &Path, out: Option<&Path>) -> Result<Self, Diagnostic> {
        let place = Place::file(typed.to_string_lossy());
        let unreadable = |error: std::io::Error| {
            place.has(InputProblem::InputUnopenable {
                error: error.to_string(),
            })
        };
        let input = dunce::canonicalize(typed).map_err(unreadable)?;
        // A file that is a link belongs where the link is, with its key table and settings.
        let input = match typed
            .parent()
            .zip(typed.file_name())
            .filter(|_| input.is_file())
        {
            Some((folder, name)) => dunce::canonicalize(Path::new(".").join(folder))
                .map_err(unreadable)?
                .join(name),
            None => input,
        };
        let has_key_beside = || {
            ["csv", "xlsx"].iter().any(|ending| {
                !files::is_absent(
                    &input.with_file_name(format!("{}.key.{ending}", file_name(&input))),
                )
            })
        };
        let is_single = !input.is_dir() || has_key_beside();
        let root = input
            .parent()
            .filter(|_| is_single)
            .unwrap_or(&input)
            .to_owned();
        let layers = Layers::down_to(&root, Some(root.as_path()).filter(|_| !is_single))?;
        let name = name_of(&input);
        let top = Folder::new(String::new(), String::new(), root.clone(), Ok(layers));
        let mut plan = Self {
            input,
            name,
            root,
            folders: vec![top],
            units: Vec::new(),
            problems: Vec::new(),
        };
        plan.walk(
            is_single,
            out.and_then(|out| dunce::canonicalize(out).ok()).as_deref(),
        );
        plan.find_units();
        if is_single {
            plan.units.retain(|unit| unit.path == plan.input);
            plan.problems.clear();
        }
        if plan.units.is_empty()
            && plan
                .problems
                .iter()
                .all(|problem| problem.severity() != exam::Severity::Error)
        {
            return Err(place.has(if is_single {
                InputProblem::NotAnAnswerFile
            } else {
                InputProblem::NoAnswerFiles
            }));
        }
        Ok(plan)
    }

    /// A path as messages and reports give it.
    pub fn relative(&self, path: &Path) -> String {
        names::relative(path, &self.root)
    }
}
