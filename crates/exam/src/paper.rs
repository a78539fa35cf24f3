//! What was set: the items, their keys and points, and the versions.

use crate::{Figure, Item, Panel};

#[derive(Clone, Debug, Default)]
pub struct Paper {
    pub items: Vec<Item>,
    pub versions: Vec<String>,
    /// Whether everyone met the items in their order here.
    pub in_order: bool,
    /// Whether an "item" is only a position, holding a different question for each student.
    pub by_position_only: bool,
    pub points_from: PointsFrom,
    /// The points that the export says the test is out of.
    pub stated_maximum: Figure,
    pub panel: Option<Panel>,
}

/// How it is known what the items are worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointsFrom {
    /// The file or a key table says, or each item has the usual one point.
    #[default]
    Statement,
    /// An export gave only the test's points, which were shared equally among the items.
    EqualShares,
    /// An export gave only the test's points, which were shared as a key table says.
    StatedShares,
    /// The cells are points, and each item is taken to be worth the most that anyone earned.
    HighestEarned,
}
