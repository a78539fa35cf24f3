//! The commands other than a run.

pub mod assemble;
pub mod check;
pub mod explain;
pub mod history;
pub mod init;
pub mod panel;
mod writing;

use std::path::Path;
