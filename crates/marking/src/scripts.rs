//! A test that is ready to be marked.

use exam::Test;

use crate::Cohort;
use crate::policy::Policy;
use crate::unseen::items_with_unseen_credit;

/// A test with its sittings sorted by student, and the rules for its marks.
pub struct Scripts {
    pub test: Test,
    pub cohort: Cohort,
    pub policy: Policy,
}

impl Scripts {
    pub fn new(mut test: Test, policy: Policy) -> Self {
        let cohort = Cohort::gather(&mut test);
        for item in items_with_unseen_credit(&test) {
            test.hide(item);
        }
        Self {
            test,
            cohort,
            policy,
        }
    }

    /// Whether marks start from the platform's own totals.
    pub fn uses_totals(&self) -> bool {
        self.test.provenance.totals_stand
            && !self.policy.has_scoring()
            && !self.policy.weighs_sections()
            && self
                .test
                .items()
                .iter()
                .all(|item| item.joined_from.is_none())
    }
}
