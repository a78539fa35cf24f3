//! A department's name, logo, paper and templates.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use exam::{Diagnostic, Place};
use pdf::Templates;
use walkdir::WalkDir;
use wording::limit;
use wording::problem::{InputProblem, OutputProblem};

use crate::disk::files;
use crate::disk::hash::digest;
use crate::input::settings::{FileKey, Paper, Resolved};

const MOST_TEMPLATE_FILES: usize = 200;

pub struct HouseStyle {
    /// Or why they cannot be had, which costs only the PDFs.
    pub templates: Result<Templates, Diagnostic>,
    pub letter_paper: bool,
    /// Changes when anything that the look is made from does.
    pub fingerprint: String,
}

/// Each distinct look is loaded once in a run.
#[derive(Default)]
pub struct HouseStyles(Mutex<HashMap<String, Arc<HouseStyle>>>);

impl HouseStyles {
    pub fn get(&self, resolved: &Resolved) -> Arc<HouseStyle> {
        let settings = &resolved.values;
        let key = format!(
            "{:?}",
            (
                &settings.department,
                settings.paper,
                resolved.file(FileKey::Logo),
                resolved.file(FileKey::Templates)
            )
        );
        let mut house_styles = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let load = || {
            Arc::new(
                HouseStyle::load(resolved)
                    .unwrap_or_else(|problem| HouseStyle::failed(problem, settings.paper)),
            )
        };
        house_styles.entry(key).or_insert_with(load).clone()
    }

    pub fn of(&self, resolved: Result<Resolved, Diagnostic>) -> Arc<HouseStyle> {
        resolved.map_or_else(
            |problem| Arc::new(HouseStyle::failed(problem, Paper::default())),
            |resolved| self.get(&resolved),
        )
    }
}

impl HouseStyle {
    fn failed(problem: Diagnostic, paper: Paper) -> Self {
        Self {
            fingerprint: problem.cause().into(),
            templates: Err(problem),
            letter_paper: paper == Paper::Letter,
        }
    }

    fn load(resolved: &Resolved) -> Result<Self, Diagnostic> {
        let (settings, mut files) = (&resolved.values, Vec::new());
        if let Some(folder) = resolved.file(FileKey::Templates)? {
            let place = Place::file(settings.templates.as_deref().unwrap_or_default());
            for entry in WalkDir::new(folder)
                .min_depth(1)
                .max_depth(1)
                .sort_by_file_name()
            {
                let entry = entry.map_err(|error| {
                    place.has(InputProblem::UnreadableEntry {
                        error: std::io::Error::from(error).to_string(),
                    })
                })?;
                if entry.file_type().is_dir()
                    || entry.file_name().to_string_lossy().starts_with('.')
                {
                    continue;
                }
                // A link could lead out of the input folder.
                if entry.path_is_symlink() {
                    return Err(Place::file(entry.file_name().to_string_lossy())
                        .has(InputProblem::NotAFile));
                }
                ingest::limits::check(
                    &place,
                    limit::TEMPLATE_FILES,
                    files.len() + 1,
                    MOST_TEMPLATE_FILES,
                )?;
                let file = files::argument(entry.path())?;
                files.push((file.name, file.bytes));
            }
            if !files.iter().any(|(name, _)| name.ends_with(".typ")) {
                return Err(place.has(OutputProblem::NoTemplates));
            }
        }
        let logo = resolved
            .file(FileKey::Logo)?
            .map(files::argument)
            .transpose()?
            .map(|logo| {
                (
                    format!(
                        "/logo.{}",
                        logo.name
                            .rsplit('.')
                            .next()
                            .unwrap_or_default()
                            .to_lowercase()
                    ),
                    logo.bytes,
                )
            });
        let letter_paper = settings.paper == Paper::Letter;
        let house = serde_json::json!({
            "name": settings.department.as_ref().map(|name| pdf::Words::new(name)),
            "logo": logo.as_ref().map(|(name, _)| name),
            "letter": letter_paper,
        });
        files.extend(logo);
        files.push(("house.json".into(), house.to_string().into_bytes()));
        let built_in = templates::SOURCES.map(|(_, text)| text.as_bytes());
        let fingerprint = digest(
            files
                .iter()
                .flat_map(|(name, bytes)| [name.as_bytes(), bytes])
                .chain(built_in),
        );
        Ok(Self {
            templates: Ok(Templates::new(files)),
            letter_paper,
            fingerprint,
        })
    }
}
