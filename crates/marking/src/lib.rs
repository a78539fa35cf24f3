//! Everything that decides a mark. It does not depend on `analysis`, so no finding or model can
//! change one.
//!
//! In the order of the work:
//!
//! | Module | Decides |
//! |---|---|
//! | [`policy`], [`scale`], [`cut_rule`] | What the settings ask for |
//! | `cohort`, `scripts` | Whose sittings count |
//! | `worth`, `tally` | What one answer earns, and each sitting's sum |
//! | `as_filed`, `proof`, `unseen`, `doubts` | Whether the file's totals and the answers bear the reading out |
//! | `sections`, [`cut`] | The sections' weights and pass marks, and the points that just pass |
//! | `reckoning` | The steps from a sum to a mark |
//! | `holds` | Which marks must wait |
//! | `marker` | Which attempt gives the mark, and the pass |
//! | [`course`] | A course mark from its tests' marks |
//!
//! [`explain`], [`lines`] and `messages` only tell of what those decided.

mod as_filed;
mod class;
mod cohort;
pub mod course;
pub mod cut;
pub mod cut_rule;
mod doubts;
pub mod explain;
mod holds;
pub mod lines;
mod marker;
mod messages;
pub mod policy;
mod proof;
mod reckoning;
pub mod scale;
mod scripts;
mod sections;
mod tally;
mod unseen;
mod worth;

pub use class::{Class, Section};
pub use cohort::Cohort;
pub use marker::{Attempts, Mark, Marker, usual_out_of};
pub use messages::diagnostics;
pub use reckoning::Working;
pub use scripts::Scripts;
pub use sections::SectionMark;
pub use worth::Worth;
