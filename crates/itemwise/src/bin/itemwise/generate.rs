//! `itemwise generate`: manual pages and shell completions, for packaging.

use std::path::Path;

use clap::{CommandFactory, ValueEnum};
use exam::{Diagnostic, Place};
use wording::problem::CommandProblem;

use crate::args::Args;

pub fn generate(folder: &Path) -> Result<(), Diagnostic> {
    let [man, completions] = ["man", "completions"].map(|name| folder.join(name));
    let write = || {
        [&man, &completions]
            .into_iter()
            .try_for_each(std::fs::create_dir_all)?;
        clap_mangen::generate_to(Args::command(), &man)?;
        clap_complete::Shell::value_variants()
            .iter()
            .try_for_each(|&shell| {
                clap_complete::generate_to(shell, &mut Args::command(), "itemwise", &completions)
                    .map(drop)
            })
    };
    write().map_err(|error| {
        Place::file(folder.to_string_lossy()).has(CommandProblem::Unwritable {
            error: error.to_string(),
        })
    })
}
