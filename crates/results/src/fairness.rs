//! How groups of students compare.

use exam::{Figure, Quote};
use indexmap::IndexMap;
use scoring::Method;
use serde::{Deserialize, Serialize};

/// Mantel-Haenszel needs this many in each group.
pub const FEWEST_FOR_ITEMS: usize = 50;

/// One group against the largest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub id: Quote,
    pub column: String,
    pub reference: Quote,
    /// `None` for a group too small to show.
    pub focal_group: Option<Group>,
    pub reference_group: Option<Group>,
    /// Empty unless both groups are large enough.
    pub items: Vec<ItemDifference>,
}

impl Comparison {
    /// The group that finds an item harder, then the other.
    pub fn harder_first(&self, item: &ItemDifference) -> [&Quote; 2] {
        if item.delta.or_nan() < 0.0 {
            [&self.id, &self.reference]
        } else {
            [&self.reference, &self.id]
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub students: usize,
    pub omitted: Figure,
    pub means: IndexMap<Method, Figure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ItemDifference {
    pub id: String,
    pub odds_ratio: Figure,
    /// Negative where the item is harder for the focal group.
    pub delta: Figure,
    pub chi_square: Figure,
    pub p: Figure,
    pub class: Option<EtsClass>,
}

/// Negligible, moderate and large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EtsClass {
    A,
    B,
    C,
}
