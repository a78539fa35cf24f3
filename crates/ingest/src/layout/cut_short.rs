//! A download or a copy that stopped early, and so lost part of its last student's answers.

use exam::Hold;
use itertools::Itertools;

use crate::draft::Draft;
use crate::grid::table::Table;

/// Withholds the last student's mark if the file visibly stops before their answers do.
pub(super) fn check(draft: &mut Draft, table: &Table) {
    let Some(last_row) = table
        .height()
        .checked_sub(1)
        .map(|row| table.row_number(row))
    else {
        return;
    };
    draft.provenance.unterminated_row = table.is_unterminated.then_some(last_row);
    let has_row_per_answer = draft.items.iter().any(|item| !item.rows.is_empty());
    let last = if has_row_per_answer {
        let rows = draft
            .items
            .iter()
            .flat_map(|item| item.rows.iter().enumerate());
        rows.max_by_key(|&(_, row)| row).map(|(sitting, _)| sitting)
    } else {
        draft
            .responses
            .sittings
            .iter()
            .rposition(|sitting| sitting.row == last_row)
    };
    let Some(last) = last else { return };
    let has_fewer_answers = || {
        let answers = |sitting: usize| draft.items.iter().filter(|item| item.has(sitting)).count();
        let others = (0..draft.responses.sittings.len()).filter(|&sitting| sitting != last);
        others
            .map(answers)
            .all_equal_value()
            .is_ok_and(|usual| answers(last) < usual)
    };
    if table.is_cut_short
        || has_row_per_answer && draft.responses.sittings.len() > 2 && has_fewer_answers()
    {
        draft.responses.sittings[last].hold = Some(Hold::CutShort);
    }
}
