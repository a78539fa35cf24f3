use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use wording::label;

/// A way to turn answers into a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Dichotomous,
    Formula,
    Elimination,
    Coombs,
    Arnold,
    Ckm,
    CkmNoPartial,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::Dichotomous,
        Self::Formula,
        Self::Elimination,
        Self::Coombs,
        Self::Arnold,
        Self::Ckm,
        Self::CkmNoPartial,
    ];

    /// As in settings and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dichotomous => "dichotomous",
            Self::Formula => "formula",
            Self::Elimination => "elimination",
            Self::Coombs => "coombs",
            Self::Arnold => "arnold",
            Self::Ckm => "ckm",
            Self::CkmNoPartial => "ckm_no_partial",
        }
    }

    /// As in reports.
    pub fn title(self) -> &'static str {
        match self {
            Self::Dichotomous => label::DICHOTOMOUS,
            Self::Formula => label::FORMULA,
            Self::Elimination => label::ELIMINATION,
            Self::Coombs => label::COOMBS,
            Self::Arnold => label::ARNOLD,
            Self::Ckm => label::CKM,
            Self::CkmNoPartial => label::CKM_NO_PARTIAL,
        }
    }

    fn position(self) -> usize {
        match self {
            Self::Dichotomous => 0,
            Self::Formula => 1,
            Self::Elimination => 2,
            Self::Coombs => 3,
            Self::Arnold => 4,
            Self::Ckm => 5,
            Self::CkmNoPartial => 6,
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }

    pub fn is_ckm(self) -> bool {
        matches!(self, Self::Ckm | Self::CkmNoPartial)
    }

    pub fn is_elimination(self) -> bool {
        matches!(self, Self::Elimination | Self::Coombs | Self::Arnold)
    }
}

/// A value for each method, in the order of [`Method::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerMethod<T>(pub [T; Method::ALL.len()]);

impl<T> PerMethod<T> {
    pub fn from_fn(value: impl FnMut(Method) -> T) -> Self {
        Self(Method::ALL.map(value))
    }
}

impl<T> Index<Method> for PerMethod<T> {
    type Output = T;
    fn index(&self, method: Method) -> &T {
        &self.0[method.position()]
    }
}

impl<T> IndexMut<Method> for PerMethod<T> {
    fn index_mut(&mut self, method: Method) -> &mut T {
        &mut self.0[method.position()]
    }
}
