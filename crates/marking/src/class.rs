//! The scripts with every answer judged.

use exam::{Hold, Item, Role, SittingId, Test};
use rustc_hash::FxHashSet;
use scoring::{JudgedItem, RawScores};

use crate::as_filed::excusals;
use crate::policy::{Policy, SectionRule};
use crate::{Cohort, Scripts};

/// Each student has a sum for each section, so their number is limited.
pub(crate) const MOST_SECTIONS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    pub name: &'a str,
    pub rule: SectionRule,
}

/// What marks and statistics both start from.
pub struct Class<'a> {
    pub test: &'a Test,
    pub policy: &'a Policy,
    pub cohort: &'a Cohort,
    /// The first this many sittings enter the statistics.
    pub size: usize,
    pub items: Vec<JudgedItem<'a>>,
    pub raw: RawScores,
    /// In the order of their first items.
    pub sections: Vec<Section<'a>>,
}

impl<'a> Class<'a> {
    pub(crate) fn new(
        Scripts {
            test,
            cohort,
            policy,
        }: &'a Scripts,
    ) -> Self {
        let items = JudgedItem::all(test, cohort.size);
        let raw = RawScores::new(&items, test.sittings().len());
        let names = Some(test.sections())
            .filter(|names| names.len() <= MOST_SECTIONS)
            .unwrap_or_default();
        Self {
            sections: names
                .into_iter()
                .map(|name| Section {
                    name,
                    rule: policy.section(name),
                })
                .collect(),
            test,
            policy,
            cohort,
            size: cohort.size,
            items,
            raw,
        }
    }

    /// The sittings that enter the statistics.
    pub fn members(&self) -> impl ExactSizeIterator<Item = SittingId> + Clone + use<> {
        SittingId::first(self.size)
    }

    /// The finished attempts that show what the test is out of, however many others lack some
    /// items.
    pub(crate) fn with_whole_papers(&self) -> impl Iterator<Item = SittingId> {
        let excused: FxHashSet<SittingId> =
            excusals(self.test).map(|(sitting, _)| sitting).collect();
        self.cohort.finished().filter(move |&sitting| {
            !excused.contains(&sitting)
                && self.test.sittings()[sitting].hold != Some(Hold::MissingPart)
        })
    }

    /// The place of an item's section among the sections.
    pub fn section_of(&self, item: &Item) -> Option<usize> {
        self.sections
            .iter()
            .position(|section| Some(section.name) == item.section.as_deref())
    }

    /// The items, with one of them marked another way.
    pub fn items_with<'b>(&'b self, replacement: &'b JudgedItem<'b>) -> Vec<&'b JudgedItem<'b>> {
        self.items
            .iter()
            .map(|item| {
                if item.id == replacement.id {
                    replacement
                } else {
                    item
                }
            })
            .collect()
    }

    /// Each answer on a finished attempt whose exported points differ from what the key gives.
    pub fn regraded(&self) -> Vec<(&JudgedItem<'a>, SittingId)> {
        let items = self.analysed().filter(|item| {
            item.judgements
                .iter()
                .any(|judgement| judgement.differs_from_key)
        });
        let answers =
            items.flat_map(|item| self.cohort.finished().map(move |sitting| (item, sitting)));
        answers
            .filter(|(item, sitting)| item.of(*sitting).differs_from_key)
            .collect()
    }

    /// Every item that adds to the mark.
    pub fn counted(&self) -> impl Iterator<Item = &JudgedItem<'a>> {
        self.items
            .iter()
            .filter(|item| !matches!(item.role, Role::Dropped | Role::Pretest))
    }

    pub fn counted_in(&self, section: &str) -> impl Iterator<Item = &JudgedItem<'a>> {
        self.counted()
            .filter(move |item| item.item.section.as_deref() == Some(section))
    }

    pub fn analysed(&self) -> impl Iterator<Item = &JudgedItem<'a>> {
        self.items.iter().filter(|item| item.role == Role::Analysed)
    }

    /// Analysed items that are right or wrong, with no partial marks.
    pub fn dichotomous(&self) -> impl Iterator<Item = &JudgedItem<'a>> {
        self.analysed().filter(|item| !item.is_partial)
    }
}
