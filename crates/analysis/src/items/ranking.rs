//! Where each student stands in the class: in the top or bottom group, and in which band of
//! ability.

use marking::Class;
use results::items::EXTREME_SHARE;
use stats::describe::lowest_share;

const MOST_BANDS: usize = 5;

/// A band and the two groups in one small number, by which students are counted.
#[derive(Clone, Copy)]
pub(crate) struct Rank(u8);

impl Rank {
    pub const COUNT: usize = 4 * MOST_BANDS;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_upper(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_lower(self) -> bool {
        self.0 & 2 != 0
    }

    /// From 0, the weakest.
    pub fn band(self) -> usize {
        self.index() / 4
    }
}

pub(crate) struct Ranking {
    /// One for each student of the class.
    pub ranks: Vec<Rank>,
    pub bands: usize,
    /// Whether ties put somebody in both groups.
    pub groups_overlap: bool,
}

impl Ranking {
    pub fn new(class: &Class<'_>) -> Self {
        let proportions = || class.members().map(|sitting| class.raw.proportion(sitting));
        let lower = lowest_share(proportions(), EXTREME_SHARE);
        let upper = lowest_share(proportions().map(|value| -value), EXTREME_SHARE);
        let mut ranks: Vec<Rank> = lower
            .iter()
            .zip(&upper)
            .map(|(&lower, &upper)| Rank(u8::from(upper) + 2 * u8::from(lower)))
            .collect();
        let bands = (class.size / 15).clamp(if class.size < 6 { 1 } else { 2 }, MOST_BANDS);
        for cut in 1..bands {
            let below = lowest_share(proportions(), cut as f64 / bands as f64);
            ranks
                .iter_mut()
                .zip(below)
                .for_each(|(rank, below)| rank.0 += 4 * u8::from(!below));
        }
        Self {
            groups_overlap: ranks.iter().any(|rank| rank.is_upper() && rank.is_lower()),
            ranks,
            bands,
        }
    }
}
