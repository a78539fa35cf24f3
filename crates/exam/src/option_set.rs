use std::ops::{BitAnd, BitOr, Sub};

/// Some of an item's options, by their index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OptionSet(u32);

impl OptionSet {
    /// The most options that an item can have: A to Z.
    pub const CAPACITY: usize = 26;
    pub const EMPTY: Self = Self(0);

    pub fn one(option: usize) -> Self {
        assert!(option < Self::CAPACITY, "option {option} is past Z");
        Self(1 << option)
    }

    /// The first `count` options.
    pub fn all(count: usize) -> Self {
        (0..count).collect()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, option: usize) -> bool {
        option < Self::CAPACITY && self.0 >> option & 1 == 1
    }

    pub fn is_subset_of(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The option, if there is exactly one.
    pub fn only(self) -> Option<usize> {
        (self.len() == 1).then_some(self.0.trailing_zeros() as usize)
    }

    /// How many options an item needs to hold this set.
    pub fn span(self) -> usize {
        (u32::BITS - self.0.leading_zeros()) as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.span()).filter(move |&option| self.contains(option))
    }
}

impl FromIterator<usize> for OptionSet {
    fn from_iter<I: IntoIterator<Item = usize>>(options: I) -> Self {
        options
            .into_iter()
            .fold(Self::EMPTY, |set, option| set | Self::one(option))
    }
}

impl BitOr for OptionSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for OptionSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for OptionSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
