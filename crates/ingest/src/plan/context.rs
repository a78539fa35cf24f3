//! What is known of a table from outside it.

use exam::Reason;
use wording::reason;

use crate::draft::key_row::KeyRow;
use crate::settings::stated_plan::StatedPlan;

pub(crate) const BY_SETTINGS: Reason = Reason::stated(reason::THE_SETTINGS_SAY_SO);

/// What is known of a table from outside it.
pub(crate) struct Context<'a> {
    /// The test's name, under which its settings go.
    pub test: &'a str,
    pub stated: &'a StatedPlan,
    pub key_rows: &'a [KeyRow],
    pub is_scaled: bool,
    pub has_scoring: bool,
    pub ignore_notes: bool,
}
