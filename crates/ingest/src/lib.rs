//! Files in, [`exam::Test`]s out, or a refusal that names the cell, the cause and the remedy.
//!
//! Each stage uses only those before it.
//!
//! 1. `cell` and `grid` say what text means and hold it. `file` turns bytes into [`Table`]s,
//!    whatever the format.
//! 2. `companions` reads the key tables, adjustments and roster.
//! 3. `plan` gives each row and column of a plain table a purpose.
//! 4. A `layout` maps a table's cells onto a `draft`: who sat, and what each wrote for each item.
//! 5. `resolve` applies the companions, pools versions, and has `items` read the text as answers
//!    and keys.
//! 6. `read` has `join` add the exam's other files, and adds a panel's ratings.

mod cell;
mod companions;
mod draft;
mod file;
mod grid;
mod items;
mod join;
mod layout;
mod people;
mod plan;
mod read;
mod refusal;
mod remarks;
mod resolve;
mod settings;
mod sheets;

pub use cell::{headings, notation, words};
pub use companions::Companions;
pub use companions::change_sheets::kind_of_changes;
pub use companions::roster::Roster;
pub use file::headed_table::{HeadedTable, Heading};
pub use file::input_file::InputFile;
pub use file::{FixedWidth, is_table_extension, tables, text};
pub use grid::table::Table;
pub use grid::{damage, limits};
pub use layout::{answer_book, layout_names};
pub use read::read_returned;
pub use refusal::Refusal;
pub use settings::stated_plan::{Lines, StatedPlan, StudentsIn};
pub use settings::{Cells, Reading};
pub use sheets::{AnswerSheet, open};
