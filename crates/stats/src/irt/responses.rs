use std::hash::BuildHasher;

/// One person's result on one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Score {
    Wrong,
    Right,
    Missing,
}

/// Scores with a row for each person.
#[derive(Clone, Debug)]
pub struct Responses {
    scores: Vec<Score>,
    items: usize,
    has_missing: bool,
    shares_right: Vec<f64>,
}

impl Responses {
    /// `scores` holds each person's `items` scores in turn.
    pub fn new(scores: Vec<Score>, items: usize) -> Self {
        assert!(
            items > 0 && scores.len().is_multiple_of(items),
            "the scores do not fill their rows"
        );
        let (mut right, mut missing) = (vec![0u32; items], vec![0u32; items]);
        for row in scores.chunks_exact(items) {
            for ((right, missing), &score) in right.iter_mut().zip(&mut missing).zip(row) {
                *right += u32::from(score == Score::Right);
                *missing += u32::from(score == Score::Missing);
            }
        }
        let people = (scores.len() / items) as f64;
        let shares_right = right
            .iter()
            .zip(&missing)
            .map(|(&right, &missing)| f64::from(right) / (people - f64::from(missing)))
            .collect();
        Self {
            scores,
            items,
            has_missing: missing.iter().any(|&count| count > 0),
            shares_right,
        }
    }

    pub fn people(&self) -> usize {
        self.scores.len() / self.items
    }

    pub fn items(&self) -> usize {
        self.items
    }

    pub fn row(&self, person: usize) -> &[Score] {
        &self.scores[person * self.items..][..self.items]
    }

    pub(super) fn has_missing(&self) -> bool {
        self.has_missing
    }

    pub(super) fn shares_right(&self) -> &[f64] {
        &self.shares_right
    }

    pub(super) fn number_right(&self, person: usize) -> usize {
        self.row(person)
            .iter()
            .map(|&score| u32::from(score == Score::Right))
            .sum::<u32>() as usize
    }

    /// `people` rows spread evenly over the range of scores, whatever the order of the rows;
    /// `None` if there are no more than that.
    pub fn sample(&self, people: usize) -> Option<Self> {
        if self.people() <= people {
            return None;
        }
        let key = |person| {
            (self.number_right(person) as u64) << 48
                | rustc_hash::FxBuildHasher.hash_one(self.row(person)) >> 16
        };
        let mut ranked: Vec<(u64, usize)> = (0..self.people())
            .map(|person| (key(person), person))
            .collect();
        ranked.sort_unstable();
        let picked = (0..people).map(|pick| ranked[(2 * pick + 1) * ranked.len() / (2 * people)].1);
        Some(Self::new(
            picked
                .flat_map(|person| self.row(person))
                .copied()
                .collect(),
            self.items,
        ))
    }
}

impl Score {
    /// One of two values, or 0 where the item was not seen. It does not branch, as scores cannot be
    /// predicted.
    pub(super) fn select(self, if_wrong: f64, if_right: f64) -> f64 {
        let mut values = [0.0; 3];
        values[Self::Wrong as usize] = if_wrong;
        values[Self::Right as usize] = if_right;
        values[self as usize]
    }
}
