//! A test as read: nothing in it has been scored.

use std::fmt;

use crate::{
    Adjustment, Answers, Cell, Hold, Item, ItemId, Paper, Place, Provenance, Responses, Sitting,
    SittingId, Visibility,
};

/// A paper with the responses to it, which are known to fit each other.
#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub provenance: Provenance,
    paper: Paper,
    responses: Responses,
}

/// How a paper and its responses fail to fit each other. It shows a fault in a reader, and not in a
/// file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inconsistency {
    ItemsAndAnswersDiffer,
    AnswersDoNotFitSittings(ItemId),
    AttributeDoesNotFitSittings,
    UnknownVersion(SittingId),
    UnknownSittingOrItem,
}

impl fmt::Display for Inconsistency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Inconsistency {}

impl Test {
    /// # Errors
    ///
    /// If anything refers to a sitting, an item, a version or a response that is not there.
    pub fn new(
        name: String,
        paper: Paper,
        responses: Responses,
        provenance: Provenance,
    ) -> Result<Self, Inconsistency> {
        let test = Self {
            name,
            provenance,
            paper,
            responses,
        };
        test.check().map(|()| test)
    }

    fn check(&self) -> Result<(), Inconsistency> {
        let (responses, sittings) = (&self.responses, self.sittings().len());
        if responses.answers.len() != self.items().len() {
            return Err(Inconsistency::ItemsAndAnswersDiffer);
        }
        let fits = |codes: &[u16], values: usize| {
            codes.len() == sittings
                && codes
                    .iter()
                    .copied()
                    .max()
                    .is_none_or(|highest| usize::from(highest) < values)
        };
        for (item, answers) in self.item_ids().zip(&responses.answers) {
            let has_its_rows = answers.rows.is_empty() || answers.rows.len() == sittings;
            if !fits(&answers.codes, answers.distinct.len()) || !has_its_rows {
                return Err(Inconsistency::AnswersDoNotFitSittings(item));
            }
        }
        if !responses
            .attributes
            .iter()
            .all(|attribute| fits(&attribute.codes, attribute.values.len()))
        {
            return Err(Inconsistency::AttributeDoesNotFitSittings);
        }
        let has_unknown_version = |&sitting: &SittingId| {
            self.sittings()[sitting]
                .version
                .is_some_and(|version| usize::from(version) >= self.paper.versions.len())
        };
        if let Some(sitting) = self.sitting_ids().find(has_unknown_version) {
            return Err(Inconsistency::UnknownVersion(sitting));
        }
        let is_known = |adjustment: &Adjustment| {
            adjustment.sitting.index() < sittings
                && adjustment
                    .replaced
                    .is_none_or(|replaced| replaced.item.index() < self.items().len())
        };
        if !responses.adjustments.iter().all(is_known)
            || responses
                .version_fits
                .iter()
                .any(|fit| fit.sitting.index() >= sittings)
        {
            return Err(Inconsistency::UnknownSittingOrItem);
        }
        Ok(())
    }

    pub fn paper(&self) -> &Paper {
        &self.paper
    }

    pub fn responses(&self) -> &Responses {
        &self.responses
    }

    pub fn items(&self) -> &[Item] {
        &self.paper.items
    }

    pub fn sittings(&self) -> &[Sitting] {
        &self.responses.sittings
    }

    pub fn answers(&self, item: ItemId) -> &Answers {
        &self.responses.answers[item]
    }

    pub fn item_ids(&self) -> impl DoubleEndedIterator<Item = ItemId> + Clone + use<> {
        ItemId::first(self.items().len())
    }

    pub fn sitting_ids(&self) -> impl Iterator<Item = SittingId> + Clone + use<> {
        SittingId::first(self.sittings().len())
    }

    /// The label of the version that a sitting had.
    pub fn version_of(&self, sitting: SittingId) -> Option<&str> {
        self.sittings()[sitting]
            .version
            .map(|version| self.paper.versions[usize::from(version)].as_str())
    }

    /// Where a sitting's response to an item was read.
    pub fn place_of(&self, item: ItemId, sitting: SittingId) -> Place {
        let (answers, owner) = (self.answers(item), &self.sittings()[sitting]);
        let row = answers
            .rows
            .get(sitting.index())
            .copied()
            .unwrap_or(owner.row);
        let cell = Cell {
            row,
            column: answers.of(sitting).column,
        };
        match &self.items()[item].joined_from {
            Some(file) => file.at(cell),
            None => self.provenance.place_in(owner, cell),
        }
    }

    /// The names of the sections, in the order of their first items.
    pub fn sections(&self) -> Vec<&str> {
        let mut sections = Vec::new();
        for section in self
            .items()
            .iter()
            .filter_map(|item| item.section.as_deref())
        {
            if !sections.contains(&section) {
                sections.push(section);
            }
        }
        sections
    }

    /// For what is added once the answers are read. [`Test::new`] puts it together again.
    pub fn into_parts(self) -> (String, Paper, Responses, Provenance) {
        (self.name, self.paper, self.responses, self.provenance)
    }

    /// Sets why a sitting's mark must wait.
    pub fn withhold(&mut self, sitting: SittingId, hold: Hold) {
        self.responses.sittings[sitting].hold = Some(hold);
    }

    /// For an item whose credit turns out not to show in the export.
    pub fn hide(&mut self, item: ItemId) {
        self.paper.items[item].visibility = Visibility::Hidden;
    }

    /// Puts the sittings in this order, and returns where each has gone.
    pub fn reorder(&mut self, order: &[SittingId]) -> Vec<SittingId> {
        self.responses.reorder(order)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Response;

    #[test]
    fn answers_must_fit_the_items_and_the_sittings() {
        let with_codes = |codes: Vec<u16>| {
            let paper = Paper {
                items: vec![Item::default()],
                ..Paper::default()
            };
            let answers = Answers {
                distinct: vec![Response::NOT_SHOWN],
                codes,
                rows: Vec::new(),
            };
            let responses = Responses {
                sittings: vec![Sitting::default(); 2],
                answers: vec![answers],
                ..Responses::default()
            };
            Test::new("quiz".into(), paper, responses, Provenance::default()).err()
        };
        let misfit = Some(Inconsistency::AnswersDoNotFitSittings(ItemId::new(0)));
        assert_eq!(
            [vec![0, 0], vec![0], vec![0, 1]].map(with_codes),
            [None, misfit, misfit]
        );
    }
}
